package planes

import "github.com/max2048/max2048/internal/puzzle"

// cells is 64 cells in four planes. A cell is 0 if it is empty, and otherwise counts
// exponents from the grid's smallest tile, as 1. If the smallest tile is 2:
//
//	tile   2  .  4  8  16
//	cell   1  0  2  3  4
//	a      1  0  0  1  0
//	b      0  0  1  1  0
//	c      0  0  0  0  1
//	d      0  0  0  0  0
//
// Go keeps a struct of up to four fields in registers, but no array. A single word that
// picks out some cells is called marks. Drawings have the lowest bit on the left.
type cells struct{ a, b, c, d uint64 }

// fourPlaneSpan is the number of exponents that four planes can tell apart.
const fourPlaneSpan = 15

// tiles marks the cells that are not empty.
func (p cells) tiles() uint64 { return p.a | p.b | p.c | p.d }

// differ marks the cells that are not the same in p and q.
func (p cells) differ(q cells) uint64 { return (p.a ^ q.a) | (p.b ^ q.b) | (p.c ^ q.c) | (p.d ^ q.d) }

// only empties all cells but the marked ones.
func (p cells) only(marks uint64) cells {
	return cells{p.a & marks, p.b & marks, p.c & marks, p.d & marks}
}

// beside adds other cells to p, shifted on by some bits. p must be empty where they land.
func (p cells) beside(q cells, shift int) cells {
	return cells{p.a | (q.a << shift), p.b | (q.b << shift), p.c | (q.c << shift), p.d | (q.d << shift)}
}

// doubled adds one to the marked cells. A plane flips where all lower planes carry.
func (p cells) doubled(marks uint64) cells {
	intoB := marks & p.a
	intoC := intoB & p.b
	intoD := intoC & p.c
	return cells{p.a ^ marks, p.b ^ intoB, p.c ^ intoC, p.d ^ intoD}
}

// at returns one cell.
func (p cells) at(bit int) puzzle.Exponent {
	in := func(plane uint64) puzzle.Exponent { return puzzle.Exponent((plane >> bit) & 1) }
	return in(p.a) + 2*in(p.b) + 4*in(p.c) + 8*in(p.d)
}

// everywhere holds each cell 64 times over.
var everywhere = func() (all [fourPlaneSpan + 1]cells) {
	for cell := 1; cell < len(all); cell++ {
		all[cell] = all[cell-1].doubled(^uint64(0))
	}
	return all
}()

// A scale turns tiles into cells and back.
type scale struct{ smallest puzzle.Exponent }

func (s scale) cellOf(e puzzle.Exponent) puzzle.Exponent { return e - s.smallest + 1 }
func (s scale) tileOf(cell puzzle.Exponent) int          { return (cell - 1).Tile() << s.smallest }

// A field is a quarter of a word.
const (
	fieldBits = 16
	fieldMask = 1<<fieldBits - 1
)

// deBruijn has another five bits at its top after each shift. So multiplying by deBruijn
// hashes the powers of two perfectly. A bit scan would do too, but is slow on some CPUs.
const deBruijn = 0x077CB531

// spread holds, by the deBruijn hash of 2^cell, the four bits of the cell, each at the start of a field.
var spread = func() (all [32]uint64) {
	for cell := puzzle.Exponent(1); cell <= 2*fourPlaneSpan; cell++ {
		p := everywhere[inFourPlanes(cell)].only(1)
		all[(uint32(deBruijn)<<cell)>>27] = p.a | p.b<<fieldBits | p.c<<(2*fieldBits) | p.d<<(3*fieldBits)
	}
	return all
}()

// pack turns a row of up to 16 tiles into cells.
func (s scale) pack(tiles []int) cells {
	factor := uint64(2*deBruijn<<32) >> (s.smallest & 63)
	var fields uint64
	for i := len(tiles) - 1; i >= 0; i-- {
		hash := (uint64(tiles[i]) * factor) >> 59
		fields = 2*fields + spread[hash]
	}
	return cells{fields, fields >> fieldBits, fields >> (2 * fieldBits), fields >> (3 * fieldBits)}.only(fieldMask)
}
