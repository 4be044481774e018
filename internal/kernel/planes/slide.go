package planes

import "math/bits"

// This file makes the moves on a sheet. The vector kernels have the same method, with a byte in
// place of a bit. A move has three stages: bothWays, merge, and closeHoles.

// A scratch is the planes that one pass over a sheet hands to the next.
type scratch struct {
	tiles   plane // the cells that held a tile before the merge
	doubled plane // the tiles that completed a merge
	holes   plane // the cells just below a hole, down to the last tile of each column
	marks   plane // the tiles of one kind
}

// A picker brings one board or two together, in the near half of a word. The mask keeps
// those boards. The factor has a bit for each board, which shifts the board into the far half.
//
//	word                X  -  Y  -
//	times 2^32          .  .  X  .
//	plus times 2^16     .  X  X  Y
//	result              X  Y  .  .
type picker struct{ mask, factor uint64 }

// pickerOf picks the batch whose first board starts at one bit.
func pickerOf(first uint, side int) picker {
	first &= 63
	if side > fieldBits {
		return picker{mask: nearHalf << first, factor: 1 << farShift >> first}
	}
	return picker{mask: (fieldMask | fieldMask<<farShift) << first, factor: (1<<farShift | 1<<fieldBits) >> first}
}

func (p picker) from(word uint64) uint64 { return ((word & p.mask) * p.factor) >> farShift }

func swapHalves(word uint64) uint64 { return bits.RotateLeft64(word, farShift) }

// bothWays fills the near half of a sheet with some boards of another sheet, and the far
// half with the same boards upside down. Sliding every column upwards then makes both moves.
func (s *sheet) bothWays(from *sheet, pick picker) {
	s.height, s.hasFifth = from.height, from.hasFifth
	for i, j := 0, s.height-1; i <= j; i, j = i+1, j-1 {
		join := func(p int) {
			word := pick.from(from.planes[p][i&anyRow]) | (pick.from(from.planes[p][j&anyRow]) << farShift)
			s.planes[p][i&anyRow], s.planes[p][j&anyRow] = word, swapHalves(word)
		}
		join(0)
		join(1)
		join(2)
		join(3)
		if s.hasFifth {
			join(fifth)
		}
	}
}

// merge merges every column upwards, in place, and returns the columns that the move changes.
// Of two tiles that merge, the second doubles. The first stays in the planes, but counts as a hole.
//
//	column     4 . 4 4 8 .  8 2
//	planes     4 . 8 4 8 . 16 2
//	doubled    0 0 1 0 0 0  1 0
//	holes      0 1 1 0 0 1  1 0
func (s *sheet) merge(m *scratch) (changed uint64) {
	s.markRepeats(m)
	if s.hasFifth {
		s.compareFifth(m)
	}
	s.doubleSeconds(m)
	if s.hasFifth {
		s.carryIntoFifth(m)
	}
	return m.findHoles(s.height)
}

// markRepeats notes the tiles, and marks as doubled every tile that equals the nearest one above.
// The planes are written out one by one, because Go then keeps a, b, c and d in registers.
func (s *sheet) markRepeats(into *scratch) {
	var a, b, c, d uint64 // the nearest tile above
	for i := range min(s.height, room) {
		tiles := s.planes[0][i] | s.planes[1][i] | s.planes[2][i] | s.planes[3][i]
		into.tiles[i] = tiles
		a ^= s.planes[0][i]
		b ^= s.planes[1][i]
		c ^= s.planes[2][i]
		d ^= s.planes[3][i]
		into.doubled[i] = tiles &^ (a | b | c | d)
		a = (a &^ tiles) | s.planes[0][i]
		b = (b &^ tiles) | s.planes[1][i]
		c = (c &^ tiles) | s.planes[2][i]
		d = (d &^ tiles) | s.planes[3][i]
	}
}

// doubleSeconds keeps every other mark of each run, which is on the second tile of a pair, and
// adds one to those cells.
func (s *sheet) doubleSeconds(m *scratch) {
	mayPair := ^uint64(0) // The nearest tile above is not a second itself.
	for i := range min(s.height, room) {
		carry := m.doubled[i] & mayPair
		m.doubled[i] = carry
		mayPair = (mayPair | m.tiles[i]) ^ carry
		add := func(p int) { s.planes[p][i], carry = s.planes[p][i]^carry, s.planes[p][i]&carry }
		add(0)
		add(1)
		add(2)
		add(3)
	}
}

// findHoles ends a merge, and returns the columns that have a hole above a tile.
func (m *scratch) findHoles(height int) (columns uint64) {
	var aboveSecond, aboveTile uint64 // The nearest tile below has doubled; there is any tile below.
	for i := min(height, room) - 1; i >= 0; i-- {
		tiles := m.tiles[i]
		holes := aboveSecond | (aboveTile &^ tiles)
		m.holes[(i+1)&anyRow] = holes
		columns |= holes
		aboveSecond = (aboveSecond &^ tiles) | m.doubled[i]
		aboveTile |= tiles
	}
	return columns
}

// oddRunsOf marks the near boards' columns that had a run of 3, 5, … equal tiles. From either end,
// a run's second, fourth, … tiles complete a merge. Both ends count the same tiles just if the
// run is odd.
func oddRunsOf(doubled *plane, height int) (columns uint64) {
	for i, j := 0, height-1; i <= j; i, j = i+1, j-1 {
		columns |= doubled[i&anyRow] & swapHalves(doubled[j&anyRow])
	}
	return columns | (columns >> farShift)
}

// closeHoles raises each tile that a merge has left by the number of holes above it, in
// spans of 1, 2, 4, 8 and 16 rows, and crops the sheet. shiftTiles in gen/algorithm shows
// why no hole need be empty, nor a tile be cleared from the row that it leaves.
func (s *sheet) closeHoles(holes *plane) {
	height := min(s.height, room)
	top := 1 // Nothing rises above this row.
	for span := 1; ; span *= 2 {
		for top < height && holes[top&anyRow] == 0 {
			top++
		}
		if top >= height {
			break
		}
		if s.hasFifth {
			s.raiseFifth(holes, top, span)
		}
		stays := ^s.raise(holes, uint(top), uint(span))
		for i := max(height-span, 0); i < height; i++ {
			s.planes[0][i] &= stays
			s.planes[1][i] &= stays
			s.planes[2][i] &= stays
			s.planes[3][i] &= stays
		}
	}
	s.crop()
}

// raise is one span of closeHoles. A cell rises if it has an odd number of holes above it. Every
// second hole then remains, and counts for the next span. raise returns the columns whose last row rose.
func (s *sheet) raise(holes *plane, top, span uint) (rises uint64) {
	height := min(uint(s.height), room)
	for from := top; from < height; from++ {
		to := (from - span) & anyRow
		holes[from], rises = holes[from]&rises, holes[from]^rises
		s.planes[0][to] = choose(rises, s.planes[0][from], s.planes[0][to])
		s.planes[1][to] = choose(rises, s.planes[1][from], s.planes[1][to])
		s.planes[2][to] = choose(rises, s.planes[2][from], s.planes[2][to])
		s.planes[3][to] = choose(rises, s.planes[3][from], s.planes[3][to])
	}
	return rises
}

// choose takes the marked bits from a, and the others from b.
func choose(marks, a, b uint64) uint64 { return b ^ ((a ^ b) & marks) }
