package main

import "slices"

// chunkCells is the number of ints that are read at once. A small grid would not
// repay the use of both halves.
func chunkCells(grid shape) int {
	if grid.columns <= 6 {
		return 2
	}
	return 4
}

// readChunks reads the columns from first up to end of every row. Cells beyond
// the grid are empty.
func (l lanes) readChunks(grid shape, first, end int) (chunks []vec) {
	for row := range grid.rows {
		for column := first; column < end; column += chunkCells(grid) {
			switch count := min(grid.columns-column, chunkCells(grid)); {
			case count <= 0:
				chunks = append(chunks, vec{})
			case count == 3:
				chunks = append(chunks, l.lowHalves(l.loadInts(row, column, 2), l.loadInts(row, column+2, 1)))
			default:
				chunks = append(chunks, l.loadInts(row, column, count))
			}
		}
	}
	return chunks
}

// narrowAll halves the lanes of some vectors from size bytes, and so their number.
func (l lanes) narrowAll(vectors []vec, size int) (narrowed []vec) {
	for two := range slices.Chunk(vectors, 2) {
		two = append(two, vec{})
		narrowed = append(narrowed, l.narrow(two[0], two[1], size))
	}
	return narrowed
}

// reduce joins the two words of each half that is in use into the first word.
func (l lanes) reduce(op operation, v vec, grid shape) vec {
	if chunkCells(grid) > 2 {
		v = l.combine(op, v, l.swap(v))
	}
	return l.combine(op, v, l.swapWords(v))
}

// summarize gives the fields of a kernel.Summary. As a float, a cell has no
// mantissa just if it is 0 or a power of two.
func (l lanes) summarize(grid shape) {
	var seen, floats, sum vec
	l.requireRowsOf(grid, argument("seen"))
	chunks := l.readChunks(grid, 0, grid.columns)
	for _, v := range chunks {
		seen = l.or(seen, v)
	}
	for _, v := range l.narrowAll(chunks, intBytes) {
		sum, floats = l.join(opAdd32, sum, v), l.or(floats, l.toFloat32(v))
	}
	mantissas := l.and(floats, l.table(func(i int) int { return 0x7FFFFF >> (i % 4 * 8) }))
	stray := l.andNot(l.bytes(0xFF), l.combine(opEqual64, mantissas, l.bytes(0)))
	sum = l.reduce(opAdd32, sum, grid)
	sum = l.zip(sum, vec{}, 4, 0)
	l.store(argument("seen"), l.reduce(opOr, l.or(seen, stray), grid), wordBytes)
	l.store(argument("sum"), l.combine(opAdd32, sum, l.swapWords(sum)), wordBytes)
}

// loadGrid packs a grid into the root's two near slots.
func (l lanes) loadGrid(grid shape) {
	l.store(node.plus(nodeOpen), l.constant(half{atPlaces + 2: vectorBytes}, half{}), wordBytes)
	l.store(node.plus(nodeProbed), l.shapesField(grid), wordBytes)
	cells := newPair(grid.padded()) // of which only the first halves are used
	for i, strip := range cells {
		copy(strip.rows, l.packRows(grid, i*halfBytes, strip.columns)[:grid.rows])
		for row, v := range strip.rows {
			l.store(slidIn(node).row(i, row), l.real(v), halfBytes)
		}
	}
	for i, strip := range cells {
		for j, to := range cells {
			columns := l.weave(strip.rows[j*halfBytes:][:to.columns], to.width())
			for column, v := range l.separate(columns, to.width())[:strip.columns] {
				l.store(turnedIn(node).row(j, i*halfBytes+column), l.real(v), halfBytes)
			}
		}
	}
}

// packRows turns so many columns of a grid, from first on, into cells.
func (l lanes) packRows(grid shape, first, columns int) (rows []vec) {
	width := strip{columns: columns}.width()
	var exponents []vec
	for _, v := range l.narrowAll(l.readChunks(grid, first, first+width), intBytes) {
		if v != (vec{}) {
			v = l.shiftRight32(l.toFloat32(v), 23)
		}
		exponents = append(exponents, v)
	}
	for _, v := range l.narrowAll(l.narrowAll(exponents, 4), 2) {
		const exponentOfOne = 127
		v = l.add(v, l.combine(opMin, v, l.bytes(tileFlag+1-exponentOfOne)))
		if chunkCells(grid) == 2 {
			rows = append(rows, v)
		} else { // the second half has the last two cells of each chunk
			second := l.swap(v)
			rows = append(rows, l.zip(v, second, 2, 0), l.zip(v, second, 2, 1))
		}
	}
	return l.separate(rows, width)
}

// mass adds up the loaded board's tiles of massRanks ranks, in tiles of the
// argument from. It takes the upper rows beside the lower ones.
func (l lanes) mass(s shape) {
	below := l.add(l.splat(argument("from"), 1), l.bytes(tileFlag-1))
	weights := l.table(func(above int) int { return 1 << above >> 1 & (1<<massRanks - 1) })
	var sum vec
	for _, strip := range l.loadBothWays(slidIn(node), s) {
		var inColumn vec
		for row, v := range strip.rows[:(s.rows+1)/2] {
			if 2*row+1 == s.rows { // the middle row is there twice
				v = l.zip(v, vec{}, wordBytes, 0)
			}
			inColumn = l.add(inColumn, l.lookup(weights, l.combine(opMin, l.subFloor(v, below), l.bytes(massRanks+1))))
		}
		sum = l.fold(opAdd32, sum, strip, l.sum8(inColumn))
	}
	l.store(argument("sum"), l.combine(opAdd32, sum, l.swapWords(sum)), wordBytes)
}

// survey counts the stranded tiles of the loaded board, on both axes at once.
func (l lanes) survey(s shape) {
	axes := l.loadPair(s, func(strip, row int) (address, address) {
		return turnedIn(node).row(strip, row), slidIn(node).row(strip, row)
	})
	floor := l.floorAfter(0)
	groups, tiles := l.countGroups(axes, floor.cell, true)
	tiles = l.zip(tiles, tiles, wordBytes, 0) // a strip of the transpose holds other tiles
	l.report(node, l.or(l.spareAfter(l.splat(node, 4), floor, l.sum8(groups), l.sum8(tiles)), l.farSlots()), axes, axes)
}
