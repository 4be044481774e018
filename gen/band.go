package main

import (
	"math/bits"
	"slices"
)

// A band is up to bandRows rows of a strip, with a byte a column and a bit a row.
type band struct {
	tiles, holes vec // the tiles on the floor, and the empty cells
	rows         int
}

const bandRows = 8

// restingPlaces takes merged columns, and gives their bands as if the holes were closed.
func (l lanes) restingPlaces(merged []vec, floor vec) (bands []band) {
	// place is the row in which the next tile would rest, less 16. With all its
	// bits flipped it is an index; unflipped, it looks up zero.
	place, bit := l.bytes(-16), l.table(func(index int) int { return 1 << ((15 - index) % bandRows) })
	topBits := l.table(func(count int) int { return 0xFF00 >> count })
	for rows := range slices.Chunk(merged, bandRows) {
		var tiles, fullBands vec
		if len(bands) > 1 { // place could reach 0, so leave these rows out for now
			fullBands = l.and(l.add(place, l.bytes(16)), l.bytes(-bandRows))
			place = l.combine(opSub, place, fullBands)
		}
		for _, v := range rows {
			tiles = l.or(tiles, l.lookup(bit, l.xor(place, l.equal(v, floor))))
			place = l.count(place, l.greater(vec{}, v))
		}
		// These tiles rest in a row each, one after another, and so share no bit.
		// Each belongs to the first band that has a hole there.
		for i, b := range bands {
			bands[i].tiles, tiles = l.or(b.tiles, l.and(tiles, b.holes)), l.andNot(tiles, b.holes)
		}
		bands, place = append(bands, band{tiles: tiles, rows: len(rows)}), l.add(place, fullBands)

		height := l.add(place, l.bytes(16))
		for i := range bands {
			bands[i].holes = l.lookup(topBits, l.subFloor(l.bytes(bandRows), height))
			height = l.subFloor(height, l.bytes(bandRows))
		}
	}
	return bands
}

// strandedAcross counts, in each column, the tiles that a horizontal move strands
// there. waiting marks the cells after which a tile is waiting for its partner,
// and before is the same for the wide strip to the left, if there is one.
//
// A tile flips that state, a hole keeps it, and anything else clears it. Such steps
// compose, so the state after every column comes from spans of 1, 2, 4, … columns.
func (l lanes) strandedAcross(s strip, endsAtWall bool, b band, before vec) (count, waiting vec) {
	var stranded vec
	waiting, keeps := b.tiles, l.or(b.tiles, b.holes)
	nextKeeps := l.lookup(keeps, l.table(func(at int) int {
		switch column := at % int(s.second()); {
		case column < s.columns-1:
			return at + 1
		case column == s.columns-1 && endsAtWall:
			return -1
		}
		return at // which strands nothing
	}))
	if s.narrow() { // each board starts afresh, or from its last column in the strip before
		laterColumns := l.table(func(column int) int { return -min(column%wordBytes, 1) })
		if before != (vec{}) {
			lastWords := l.zip(before, l.swap(before), wordBytes, 1)
			lastColumns := l.andNot(l.slideIn(lastWords, lastWords, halfBytes-wordBytes+1), laterColumns)
			stranded, waiting = l.andNot(lastColumns, keeps), l.xor(waiting, l.and(keeps, lastColumns))
		}
		keeps = l.and(keeps, laterColumns)
	}
	for span := 1; span < s.columns; span *= 2 {
		waiting = l.xor(waiting, l.and(keeps, l.slideIn(waiting, l.bytes(0), span)))
		keeps = l.and(keeps, l.slideIn(keeps, l.bytes(0), span))
	}
	return l.countBits(l.or(stranded, l.andNot(waiting, nextKeeps)), b.rows), waiting
}

// strandedAlong counts, in each column, the tiles that a vertical move strands:
// one for each run of odd length.
//
// A borrow goes through just the runs that start on an even row. So one subtraction
// marks the first, third, … tile of every run, and the cell after each odd run.
// simdjson finds escaped characters in the same way.
func (l lanes) strandedAlong(bands []band) (count vec) {
	var waiting vec // a mask, at the end of the band above
	for _, b := range bands {
		first := l.and(waiting, l.bytes(1))
		stranded, tiles := l.andNot(first, b.tiles), l.andNot(b.tiles, first)
		if b.rows <= 4 {
			return l.add(l.add(count, stranded), l.lookup(l.table(oddRunsIn), tiles))
		}
		oddRows := l.bytes(0xAA)
		marks := l.xor(l.combine(opSub, l.or(l.add(tiles, tiles), oddRows), tiles), oddRows)
		count = l.add(count, l.countBits(l.or(stranded, l.andNot(marks, tiles)), b.rows))
		if b.rows < bandRows {
			return count
		}
		waiting = l.greater(vec{}, l.and(marks, tiles))
	}
	return l.count(count, waiting)
}

// oddRunsIn counts the runs of set bits that have an odd length.
func oddRunsIn(tiles int) (runs int) {
	for tiles != 0 {
		tiles >>= bits.TrailingZeros(uint(tiles))
		length := bits.TrailingZeros(uint(^tiles))
		tiles, runs = tiles>>length, runs+length%2
	}
	return runs
}

// countBits counts the set bits of each byte, in a band of so many rows.
func (l lanes) countBits(v vec, rows int) vec {
	bitsIn := l.table(func(nibble int) int { return bits.OnesCount(uint(nibble)) })
	if rows <= 4 {
		return l.lookup(bitsIn, v)
	}
	nibble := func(v vec) vec { return l.lookup(bitsIn, l.and(v, l.bytes(15))) }
	return l.add(nibble(v), nibble(l.shiftRight32(v, 4)))
}
