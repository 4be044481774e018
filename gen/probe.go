package main

import "math/bits"

// probe finds the largest of the four spares that expand would report, in half
// the time, and builds no board. All that they need is where the tiles on the
// floor come to rest and how tall each column is, so it keeps a bit a cell.
func (l lanes) probe(s shape) {
	l.find(firstOpen)
	floor, spare, boards := l.floorAfter(1), l.splat(firstOpen.spare, 4), l.loadBothWays(firstOpen.board(), s)
	if s.twoAtOnce() {
		l.find(secondOpen)
		spare = l.zip(spare, l.splat(secondOpen.spare, 4), 4, 0)
		l.addSecondSlot(boards[0].rows, s)
	}
	var across, along, count vec
	var waiting [(maxSize + 7) / 8]vec // by band, after each column of the strip before
	for _, strip := range boards {
		merged, _ := l.mergeColumns(strip.rows)
		tiles, holes := l.restingPlaces(merged, floor.cell)
		groups, marked := l.countInBands(tiles, s.rows)
		along, count = l.fold(opAdd, along, strip, groups), l.foldNear(opAdd, count, strip, marked)

		var opened vec
		for band := range tiles {
			waiting[band] = l.waitingAfter(strip, tiles[band], holes[band], waiting[band])
			opened = l.add(opened, l.countBits(l.and(waiting[band], tiles[band]), s.rows-8*band))
		}
		across = l.fold(opAdd, across, strip, opened)
	}
	groups := l.combine(opMin, l.sum8(across), l.sum8(along))
	groups, tiles := l.combine(opMin, groups, l.swapWords(groups)), l.sum8(count)
	if s.twoAtOnce() {
		groups, tiles = l.zip(groups, l.swap(groups), 4, 0), l.zip(tiles, l.swap(tiles), 4, 0)
	}
	l.store(next, l.spareAfter(spare, floor, groups, tiles), wordBytes)
}

// addSecondSlot puts the second open slot, both ways up, in the idle half of a narrow strip.
func (l lanes) addSecondSlot(rows []vec, s shape) {
	second := l.loadBothWays(secondOpen.board(), s)[0].rows
	for row := range rows {
		rows[row] = l.lowHalves(rows[row], second[row])
	}
	l.reflect(rows)
}

// restingPlaces takes merged columns, and marks the cells that would equal floor,
// and those that would be empty, if the holes were closed. Each vector covers
// a band of eight rows, with a byte a column and a bit a row.
func (l lanes) restingPlaces(rows []vec, floor vec) (tiles, holes []vec) {
	tiles = make([]vec, (len(rows)+7)/8)
	// place is the row in which the next tile would rest, less 16. With all its
	// bits flipped it is an index; unflipped, it looks up zero.
	place := l.bytes(-16)
	for row, v := range rows {
		tile := l.equal(v, floor)
		indices := []vec{l.xor(place, tile)}
		if row >= 16 { // place may have reached 0, so use its low bits twice
			low, early := l.or(place, l.bytes(-16)), l.greater(vec{}, place)
			indices = []vec{l.xor(low, l.and(tile, early)), l.xor(low, l.andNot(tile, early))}
		}
		for band := range row/8 + 1 {
			bit := l.table(func(index int) int { return 1 << (15 - index) >> (band % 2 * 8) })
			tiles[band] = l.or(tiles[band], l.lookup(bit, indices[band/2]))
		}
		place = l.count(place, l.greater(vec{}, v))
	}

	height, topBits := l.add(place, l.bytes(16)), l.table(func(count int) int { return 0xFF00 >> count })
	for band := range tiles {
		holes = append(holes, l.lookup(topBits, l.subFloor(l.bytes(8), l.subFloor(height, l.bytes(8*band)))))
	}
	return tiles, holes
}

// waitingAfter follows a horizontal move through a band, and marks the cells
// after which a tile is waiting for its partner. A tile flips that state, a hole
// keeps it, and anything else clears it. Such steps compose, so the state after
// every column comes from spans of 1, 2, 4, … columns. before is the result for
// the wide strip to the left, if there is one.
func (l lanes) waitingAfter(s strip, tiles, holes, before vec) vec {
	waiting, keeps := tiles, l.or(tiles, holes)
	if s.narrow() { // each board starts afresh, or from its last column in the strip before
		laterColumns := l.table(func(column int) int { return -min(column%wordBytes, 1) })
		if before != (vec{}) {
			lastWords := l.zip(before, l.swap(before), wordBytes, 1)
			lastColumns := l.andNot(l.slideIn(lastWords, lastWords, halfBytes-wordBytes+1), laterColumns)
			waiting = l.xor(waiting, l.and(keeps, lastColumns))
		}
		keeps = l.and(keeps, laterColumns)
	}
	for span := 1; span < s.columns; span *= 2 {
		waiting = l.xor(waiting, l.and(keeps, l.slideIn(waiting, l.bytes(0), span)))
		keeps = l.and(keeps, l.slideIn(keeps, l.bytes(0), span))
	}
	return waiting
}

// countInBands counts, in each column, the marked tiles and the groups that a
// vertical move sorts them into. One opens at the first, third, … tile of a run.
// Adding its first bit to a run clears it, which tells the runs that start on an
// even row from the others.
func (l lanes) countInBands(bands []vec, rows int) (groups, tiles vec) {
	var opens vec
	for band, marks := range bands {
		left := rows - 8*band
		tiles = l.add(tiles, l.countBits(marks, left))
		if opens != (vec{}) { // the first tile may complete a group of the band above
			marks = l.andNot(marks, l.and(l.greater(vec{}, opens), l.bytes(1)))
		}
		if left <= 4 {
			return l.add(groups, l.lookup(l.table(groupsIn), marks)), tiles
		}
		evenStarts := l.andNot(l.and(marks, l.bytes(0x55)), l.add(marks, marks))
		opens = l.and(marks, l.xor(l.add(marks, evenStarts), l.bytes(0x55)))
		groups = l.add(groups, l.countBits(opens, left))
	}
	return groups, tiles
}

// groupsIn counts the groups among the marks of one column.
func groupsIn(marks int) (groups int) {
	for ; marks != 0; groups++ {
		marks &^= 3 * (marks & -marks)
	}
	return groups
}

// countBits counts the set bits of each byte, in a band with at most so many rows.
func (l lanes) countBits(v vec, rows int) vec {
	bitsIn := l.table(func(nibble int) int { return bits.OnesCount(uint(nibble)) })
	if rows <= 4 {
		return l.lookup(bitsIn, v)
	}
	nibble := func(v vec) vec { return l.lookup(bitsIn, l.and(v, l.bytes(15))) }
	return l.add(nibble(v), nibble(l.shiftRight32(v, 4)))
}
