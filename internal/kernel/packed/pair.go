package packed

import (
	"math/bits"

	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/puzzle"
)

// A pair is two boards, cropped to their tiles. A row has a word for each bit of a
// cell, and a word has a bit for each column of each board:
//
//	[ 0 | far board's columns 19 … 0 | 0 | near board's columns 19 … 0 ]
//	                               32                                 0
type pair struct {
	rows          [paddedSize]row
	height, width int
}

type row [cellBits]uint64

const (
	cellBits   = 5
	paddedSize = (puzzle.MaxSize + 7) / 8 * 8 // whole blocks, for the transpose
	farShift   = 32
	nearBoard  = 1<<farShift - 1
)

func (p *pair) used() []row { return p.rows[:p.height] }

func (r *row) tiles() uint64 { return r[0] | r[1] | r[2] | r[3] | r[4] }

// differ marks the cells in which two rows do.
func (r *row) differ(s *row) uint64 {
	return (r[0] ^ s[0]) | (r[1] ^ s[1]) | (r[2] ^ s[2]) | (r[3] ^ s[3]) | (r[4] ^ s[4])
}

// fullOf returns a row that holds one cell everywhere.
func fullOf(c cell) row {
	bit := func(i int) uint64 { return -uint64(c >> i & 1) }
	return row{bit(0), bit(1), bit(2), bit(3), bit(4)}
}

// bothWays fills p with one board of another pair, beside the same board upside down.
// To slide every column upwards then makes both moves.
func (p *pair) bothWays(from *pair, shift uint) {
	p.height, p.width = from.height, from.width
	for i, j := 0, p.height-1; i <= j; i, j = i+1, j-1 {
		upper, lower, toUpper, toLower := &from.rows[i], &from.rows[j], &p.rows[i], &p.rows[j]
		join := func(bit int) {
			word := uint64(uint32(upper[bit]>>(shift&farShift))) | lower[bit]>>(shift&farShift)<<farShift
			toUpper[bit], toLower[bit] = word, bits.RotateLeft64(word, farShift)
		}
		join(0)
		join(1)
		join(2)
		join(3)
		join(4)
	}
}

// slid is what a merge has seen on its way.
type slid struct {
	changed   uint64 // marks the columns of each board that its move changes
	hasOddRun bool   // of three or more equal tiles
}

// merge merges every column upwards, and marks the tiles that are left in each row. Of
// two that merge, the second doubles. The first stays, but is no longer marked.
func (p *pair) merge(left []marked) (s slid) {
	var a, b, c, d, e uint64 // the tile above, unless that has merged
	rows := p.rows[:len(left)]
	for i := range rows {
		r := &rows[i]
		tiles := r.tiles()
		second := tiles &^ ((a ^ r[0]) | (b ^ r[1]) | (c ^ r[2]) | (d ^ r[3]) | (e ^ r[4]))
		left[i] = marked{second, tiles}
		carry := second
		addOne := func(above, bit uint64) (uint64, uint64) {
			above, bit, carry = (above&^tiles|bit)&^second, bit^carry, bit&carry
			return above, bit
		}
		a, r[0] = addOne(a, r[0])
		b, r[1] = addOne(b, r[1])
		c, r[2] = addOne(c, r[2])
		d, r[3] = addOne(d, r[3])
		e, r[4] = addOne(e, r[4])
	}

	var aboveASecond, aboveATile, odd uint64
	for i := len(left) - 1; i >= 0; i-- {
		second, tiles := left[i].marks, left[i].tiles
		left[i].tiles, aboveASecond = tiles&^aboveASecond, aboveASecond&^tiles|second
		s.changed, aboveATile = s.changed|second|aboveATile&^tiles, aboveATile|tiles
		// From either end, a run's second, fourth, … tiles are the same just if it is odd.
		odd |= second & (left[len(left)-1-i].marks >> farShift)
	}
	s.hasOddRun = odd != 0
	return s
}

// closeHoles raises each tile that is left by the number of holes above it, in steps
// of 1, 2, 4, 8 and 16 rows. shiftTiles in gen/algorithm shows why no hole need be
// empty, nor a tile be cleared from the row that it leaves.
func (p *pair) closeHoles(left []marked) {
	var holes [paddedSize]uint64 // in the row above, that the steps so far have not made up for
	for i, r := range left {
		holes[i+1] = ^r.tiles
	}
	rows := p.used()
	for step := 1; step < len(rows); step *= 2 {
		from, rises := rows[step:], uint64(0)
		to, holes := rows[:len(from)], holes[step:][:len(from)]
		for i := range from {
			rises ^= holes[i]
			holes[i] &^= rises
			from, to := &from[i], &to[i]
			to[0] ^= (to[0] ^ from[0]) & rises
			to[1] ^= (to[1] ^ from[1]) & rises
			to[2] ^= (to[2] ^ from[2]) & rises
			to[3] ^= (to[3] ^ from[3]) & rises
			to[4] ^= (to[4] ^ from[4]) & rises
		}
		for i := len(from); i < len(rows); i++ {
			r := &rows[i]
			r[0], r[1], r[2], r[3], r[4] = r[0]&^rises, r[1]&^rises, r[2]&^rises, r[3]&^rises, r[4]&^rises
		}
	}
	for p.height > 1 && rows[p.height-1].tiles() == 0 {
		p.height--
	}
	p.width = bits.Len32(uint32(rows[0].tiles()))
}

// mark fills some rows with the tiles of one kind, and with all tiles.
func (p *pair) mark(c cell, room *[paddedSize]marked) []marked {
	wanted, rows := fullOf(c), room[:p.height]
	for i := range p.used() {
		rows[i] = marked{^p.rows[i].differ(&wanted), p.rows[i].tiles()}
	}
	return rows
}

// canMerge reports whether the near board, which has slid, has equal neighbours in a column.
func (p *pair) canMerge() bool {
	for i := 1; i < p.height; i++ {
		if p.rows[i].tiles()&^p.rows[i].differ(&p.rows[i-1])&nearBoard != 0 {
			return true
		}
	}
	return false
}

// transpose fills p with both boards of another pair, turned. It turns each block of
// 8×8 bits, and then swaps the blocks across the diagonal.
func (p *pair) transpose(from *pair) {
	const firstBytes = 0xFF | 0xFF<<farShift
	for bit := range cellBits {
		var words [paddedSize]uint64
		var seen uint64
		for i := range from.used() {
			words[i], seen = from.rows[i][bit], seen|from.rows[i][bit]
		}
		if seen == 0 { // as the highest bits mostly are, which buys 5%
			for i := range from.width {
				p.rows[i][bit] = 0
			}
			continue
		}
		for first := 0; first < from.height; first += 8 {
			form.TransposeBits((*[8]uint64)(words[first:]))
		}
		for i := range 8 {
			upper, middle := form.SwapBlocks(words[i], words[8+i], firstBytes, 8)
			upper, lower := form.SwapBlocks(upper, words[16+i], firstBytes, 16)
			middle, lower = form.SwapBlocks(middle, lower, firstBytes<<8, 8)
			p.rows[i][bit], p.rows[8+i][bit], p.rows[16+i][bit] = upper, middle, lower
		}
	}
	p.height, p.width = from.width, from.height
}
