package algorithm

import (
	"slices"

	"github.com/max2048/max2048/gen/vector"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/lanes/layout"
)

// chunkCells is the number of ints that are read at once. A small grid would not
// repay the use of both halves.
func chunkCells(grid Shape) int {
	if grid.Columns <= 6 {
		return 2
	}
	return 4
}

// readChunks reads the columns from first up to end of every row. Cells beyond
// the grid are empty.
func (l lanes) readChunks(grid Shape, first, end int) (chunks []vec) {
	for row := range grid.Rows {
		for column := first; column < end; column += chunkCells(grid) {
			switch count := min(grid.Columns-column, chunkCells(grid)); {
			case count <= 0:
				chunks = append(chunks, nil)
			case count == 3:
				chunks = append(chunks, l.LowHalves(l.LoadInts(row, column, 2), l.LoadInts(row, column+2, 1)))
			default:
				chunks = append(chunks, l.LoadInts(row, column, count))
			}
		}
	}
	return chunks
}

// narrowAll halves the lanes of some vectors from size bytes, and so their number.
func (l lanes) narrowAll(vectors []vec, size int) (narrowed []vec) {
	for two := range slices.Chunk(vectors, 2) {
		two = append(two, nil)
		narrowed = append(narrowed, l.Narrow(two[0], two[1], size))
	}
	return narrowed
}

// reduce joins the two words of each half that is in use into the first word.
func (l lanes) reduce(op vector.Op, v vec, grid Shape) vec {
	if chunkCells(grid) > 2 {
		v = l.Combine(op, v, l.Swap(v))
	}
	return l.Combine(op, v, l.SwapWords(v))
}

// summarize gives the fields of a kernel.Summary. As a float, a cell has no
// mantissa just if it is 0 or a power of two.
func (l lanes) summarize(grid Shape) {
	var seen, floats, sum vec
	l.RequireRows(grid.Rows, seenResult.Address())
	l.Stage("add up")
	chunks := l.readChunks(grid, 0, grid.Columns)
	for _, v := range chunks {
		seen = l.Or(seen, v)
	}
	for _, v := range l.narrowAll(chunks, vector.IntBytes) {
		sum, floats = l.Join(vector.Add32, sum, v), l.Or(floats, l.ToFloat32(v))
	}
	mantissas := l.And(floats, l.Table(func(i int) int { return 0x7FFFFF >> (i % 4 * 8) }))
	stray := l.AndNot(l.Bytes(0xFF), l.Combine(vector.Equal64, mantissas, l.Bytes(0)))
	sum = l.reduce(vector.Add32, sum, grid)
	sum = l.Zip(sum, nil, 4, 0)
	l.Store(seenResult.Address(), l.reduce(vector.Or, l.Or(seen, stray), grid), wordBytes)
	l.Store(sumResult.Address(), l.Combine(vector.Add32, sum, l.SwapWords(sum)), wordBytes)
}

// loadGrid packs a grid into the root's two near slots.
func (l lanes) loadGrid(grid Shape) {
	l.Stage("pack")
	l.reportBoards(here, grid, nil)
	cells := newPair(grid.padded()) // of which only the first halves are used
	for i, strip := range cells {
		copy(strip.rows, l.packRows(grid, i*halfBytes, strip.columns)[:grid.Rows])
		for row, v := range strip.rows {
			l.Store(slidIn(here).row(i, row), l.Real(v), halfBytes)
		}
	}
	l.Stage("transpose")
	for i, strip := range cells {
		for j, to := range cells {
			columns := l.weave(strip.rows[j*halfBytes:][:to.columns], to.width())
			for column, v := range l.separate(columns, to.width())[:strip.columns] {
				l.Store(turnedIn(here).row(j, i*halfBytes+column), l.Real(v), halfBytes)
			}
		}
	}
}

// packRows turns so many columns of a grid, from first on, into cells.
func (l lanes) packRows(grid Shape, first, columns int) (rows []vec) {
	width := strip{columns: columns}.width()
	var exponents []vec
	for _, v := range l.narrowAll(l.readChunks(grid, first, first+width), vector.IntBytes) {
		if v != nil {
			v = l.ShiftRight32(l.ToFloat32(v), 23)
		}
		exponents = append(exponents, v)
	}
	for _, v := range l.narrowAll(l.narrowAll(exponents, 4), 2) {
		const exponentOfOne = 127
		v = l.Add(v, l.Combine(vector.Min, v, l.Bytes(layout.TileFlag-exponentOfOne)))
		if chunkCells(grid) == 2 {
			rows = append(rows, v)
		} else { // the second half has the last two cells of each chunk
			second := l.Swap(v)
			rows = append(rows, l.Zip(v, second, 2, 0), l.Zip(v, second, 2, 1))
		}
	}
	return l.separate(rows, width)
}

// mass adds up the loaded board's tiles of MassExponents exponents, in units of the
// smallest. It takes the upper rows beside the lower ones.
func (l lanes) mass(s Shape) {
	l.Stage("add up")
	below := l.Add(l.Splat(fromArgument.Address(), 1), l.Bytes(layout.TileFlag-1))
	weights := l.Table(func(above int) int { return 1 << above >> 1 & (1<<layout.MassExponents - 1) })
	var sum vec
	for _, strip := range l.loadBothWays(slidIn(here), s) {
		var inColumn vec
		for row, v := range strip.rows[:(s.Rows+1)/2] {
			if 2*row+1 == s.Rows { // the middle row is there twice
				v = l.Zip(v, nil, wordBytes, 0)
			}
			inColumn = l.Add(inColumn, l.Lookup(weights, l.Combine(vector.Min, l.SubFloor(v, below), l.Bytes(layout.MassExponents+1))))
		}
		sum = l.fold(vector.Add32, sum, strip, l.Sum8(inColumn))
	}
	l.Store(sumResult.Address(), l.Combine(vector.Add32, sum, l.SwapWords(sum)), wordBytes)
}

// start counts the stranded tiles of the loaded board, on both axes at once.
func (l lanes) start(s Shape) {
	l.Stage("count")
	axes := l.loadPair(s, func(strip, row int) (address, address) {
		return turnedIn(here).row(strip, row), slidIn(here).row(strip, row)
	})
	floor := l.floorAfter(0)
	groups, tiles := l.countGroups(axes, floor.cell, true)
	tiles = l.Zip(tiles, tiles, wordBytes, 0) // a strip of the transpose holds other tiles
	spare := l.spareAfter(l.Splat(here.Plus(atSpare), 4), floor, l.Sum8(groups), l.Sum8(tiles))
	l.reportBound(here, spare, l.slotsMask(kernel.FarSlots))
}
