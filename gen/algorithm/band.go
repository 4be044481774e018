package algorithm

import (
	"math/bits"
	"slices"

	"github.com/max2048/max2048/gen/vector"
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
	place, bit := l.Bytes(-16), l.Table(func(index int) int { return 1 << ((15 - index) % bandRows) })
	topBits := l.Table(func(count int) int { return 0xFF00 >> count })
	for rows := range slices.Chunk(merged, bandRows) {
		var tiles, fullBands vec
		if len(bands) > 1 { // place could reach 0, so leave these rows out for now
			fullBands = l.And(l.Add(place, l.Bytes(16)), l.Bytes(-bandRows))
			place = l.Combine(vector.Sub, place, fullBands)
		}
		for _, v := range rows {
			tiles = l.Or(tiles, l.Lookup(bit, l.Xor(place, l.Equal(v, floor))))
			place = l.Count(place, l.Greater(nil, v))
		}
		// These tiles rest in a row each, one after another, and so share no bit.
		// Each belongs to the first band that has a hole there.
		for i, b := range bands {
			bands[i].tiles, tiles = l.Or(b.tiles, l.And(tiles, b.holes)), l.AndNot(tiles, b.holes)
		}
		bands, place = append(bands, band{tiles: tiles, rows: len(rows)}), l.Add(place, fullBands)

		height := l.Add(place, l.Bytes(16))
		for i := range bands {
			bands[i].holes = l.Lookup(topBits, l.SubFloor(l.Bytes(bandRows), height))
			height = l.SubFloor(height, l.Bytes(bandRows))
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
	waiting, keeps := b.tiles, l.Or(b.tiles, b.holes)
	nextKeeps := l.Lookup(keeps, l.Table(func(at int) int {
		switch column := at % int(s.second()); {
		case column < s.columns-1:
			return at + 1
		case column == s.columns-1 && endsAtWall:
			return -1
		}
		return at // which strands nothing
	}))
	if s.narrow() { // each board starts afresh, or from its last column in the strip before
		laterColumns := l.Table(func(column int) int { return -min(column%wordBytes, 1) })
		if before != nil {
			lastWords := l.Zip(before, l.Swap(before), wordBytes, 1)
			lastColumns := l.AndNot(l.SlideIn(lastWords, lastWords, halfBytes-wordBytes+1), laterColumns)
			stranded, waiting = l.AndNot(lastColumns, keeps), l.Xor(waiting, l.And(keeps, lastColumns))
		}
		keeps = l.And(keeps, laterColumns)
	}
	for span := 1; span < s.columns; span *= 2 {
		waiting = l.Xor(waiting, l.And(keeps, l.SlideIn(waiting, l.Bytes(0), span)))
		keeps = l.And(keeps, l.SlideIn(keeps, l.Bytes(0), span))
	}
	return l.countBits(l.Or(stranded, l.AndNot(waiting, nextKeeps)), b.rows), waiting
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
		first := l.And(waiting, l.Bytes(1))
		stranded, tiles := l.AndNot(first, b.tiles), l.AndNot(b.tiles, first)
		if b.rows <= 4 {
			return l.Add(l.Add(count, stranded), l.Lookup(l.Table(oddRunsIn), tiles))
		}
		oddRows := l.Bytes(0xAA)
		marks := l.Xor(l.Combine(vector.Sub, l.Or(l.Add(tiles, tiles), oddRows), tiles), oddRows)
		count = l.Add(count, l.countBits(l.Or(stranded, l.AndNot(marks, tiles)), b.rows))
		if b.rows < bandRows {
			return count
		}
		waiting = l.Greater(nil, l.And(marks, tiles))
	}
	return l.Count(count, waiting)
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
	bitsIn := l.Table(func(nibble int) int { return bits.OnesCount(uint(nibble)) })
	if rows <= 4 {
		return l.Lookup(bitsIn, v)
	}
	nibble := func(v vec) vec { return l.Lookup(bitsIn, l.And(v, l.Bytes(15))) }
	return l.Add(nibble(v), nibble(l.ShiftRight32(v, 4)))
}
