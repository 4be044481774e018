package main

import (
	"math/bits"
	"slices"
)

// narrowColumns is the width up to which a half has room for a board both ways up.
const narrowColumns = halfBytes / 2

// probe finds the least of the four counts that expand would report, in half
// the time, and builds no board. All that the counts need is where the tiles of
// rank floor come to rest and how tall each column is, so it keeps a bit a cell.
// A narrow board leaves room to probe the next slot at the same time.
func (l lanes) probe(s shape) {
	floor, narrow := l.splat("floor"), s.columns <= narrowColumns
	merged := make(pair, strips(s.columns))
	var tiles, holes [(maxSize + 7) / 8][]vec // by band and strip
	for strip := range merged {
		var rows []vec
		if narrow {
			rows = l.loadPairBothWays(s.rows)
		} else {
			rows = l.loadBothWays(strip, s.rows)
		}
		merged[strip] = l.mergeColumns(rows, &slideFacts{})
		t, h := l.restingPlaces(merged[strip], floor)
		for band := range t {
			tiles[band], holes[band] = append(tiles[band], t[band]), append(holes[band], h[band])
		}
	}
	var across vec
	for band := range tiles {
		for _, opens := range l.openGroups(tiles[band], holes[band], s.columns) {
			across = l.add(across, l.countBits(opens))
		}
	}
	along, count := l.countGroups(merged, floor, l.bytes(0xFF), true)

	// The least of the groups, and then the tiles, go in the first lane of each half.
	lesser := func(a, b vec) vec { return l.combine(opMin, a, b) }
	second := func(v vec) vec { return l.zip(v, vec{}, 8, 1) }
	var least vec
	if narrow { // a half has a lane for each direction
		groups := lesser(l.sum8(across), l.sum8(along))
		least = l.stranded(lesser(groups, second(groups)), l.sum8(count))
	} else { // a half is a direction
		groups := l.sums(across, along, s.columns)
		groups = lesser(groups, second(groups))
		least = l.and(l.stranded(lesser(groups, l.swap(groups)), l.sums(count, count, s.columns)), l.firstHalf())
	}
	least = l.and(least, l.table(func(i int) int { return -(1 >> i) }))
	l.store(next, l.zip(least, l.swap(least), 2, 0))
}

// loadPairBothWays is loadBothWays for two narrow slots, one in each half.
func (l lanes) loadPairBothWays(height int) []vec {
	stored, rows := make([]vec, height), make([]vec, height)
	for row := range stored {
		from := board.row(0, row)
		stored[row] = l.load(from, from.plus(halfBytes))
	}
	for row := range rows {
		rows[row] = l.zip(stored[row], stored[height-1-row], narrowColumns, 0)
	}
	return rows
}

// restingPlaces takes merged columns, and marks the cells that would hold a
// tile of rank floor, and those that would be empty, if the holes were closed.
// Each vector covers a band of eight rows, with a byte a column and a bit a row.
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
		place = l.count(place, l.greater(v, l.bytes(0)))
	}

	height, topBits := l.add(place, l.bytes(16)), l.table(func(count int) int { return 0xFF00 >> count })
	for band := range tiles {
		holes = append(holes, l.lookup(topBits, l.subFloor(l.bytes(8), l.subFloor(height, l.bytes(8*band)))))
	}
	return tiles, holes
}

// openGroups marks the tiles of a band that open a group in a horizontal move.
// Along a row, a tile flips the state "a tile is waiting", a hole keeps it, and
// anything else clears it. Such steps compose, so the state after every column
// comes from spans of 1, 2, 4, … columns.
func (l lanes) openGroups(tiles, holes []vec, columns int) []vec {
	waiting, keeps := slices.Clone(tiles), make([]vec, len(tiles))
	for strip := range tiles {
		keeps[strip] = l.or(tiles[strip], holes[strip])
		if columns <= narrowColumns { // the second board starts afresh
			keeps[strip] = l.and(keeps[strip], l.table(func(column int) int { return -min(column%narrowColumns, 1) }))
		}
	}
	earlier := func(row []vec, strip, span int) vec {
		var below vec
		if strip > 0 {
			below = row[strip-1]
		}
		if span == halfBytes {
			return below
		}
		return l.slideIn(row[strip], l.real(below), span)
	}
	for span := 1; span < columns; span *= 2 {
		for strip := len(tiles) - 1; strip >= 0; strip-- {
			waiting[strip] = l.xor(waiting[strip], l.and(keeps[strip], earlier(waiting, strip, span)))
			keeps[strip] = l.and(keeps[strip], earlier(keeps, strip, span))
		}
	}
	for strip := range waiting {
		waiting[strip] = l.and(waiting[strip], tiles[strip])
	}
	return waiting
}

// countBits counts the set bits of each byte.
func (l lanes) countBits(v vec) vec {
	bitsIn := l.table(func(nibble int) int { return bits.OnesCount(uint(nibble)) })
	low, high := l.and(v, l.bytes(15)), l.and(l.shiftRight32(v, 4), l.bytes(15))
	return l.add(l.lookup(bitsIn, low), l.lookup(bitsIn, high))
}
