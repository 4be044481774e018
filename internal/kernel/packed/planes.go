package packed

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// planes is the boards as bit planes. Every slot slides upwards, by the method of the
// vector kernels, with a bit in place of a byte.
type planes struct {
	levels []planeLevel
	slid   slid // by the last slide
	marked [paddedSize]marked
}

// A planeLevel holds the two boards of a level.
type planeLevel struct {
	along, across pair // as they slid, and transposed
	isTurned      bool // across is made only when it is asked for
}

// boardsOf returns the pair that holds a slot, and the bit at which its board starts.
func (b *planes) boardsOf(level int, slot kernel.Slot) (p *pair, shift uint) {
	l, shift := &b.levels[level], uint(slot&kernel.Far)*farShift
	if slot&kernel.Along != 0 {
		return &l.along, shift
	}
	if !l.isTurned {
		l.across.transpose(&l.along)
		l.isTurned = true
	}
	return &l.across, shift
}

func (b *planes) load(grid [][]int, smallest puzzle.Exponent, depth int) {
	if len(b.levels) <= depth {
		b.levels = make([]planeLevel, depth+1)
	}
	root := &b.levels[0]
	root.along.height, root.along.width, root.isTurned = len(grid), len(grid), false
	for i, tiles := range grid {
		root.along.rows[i] = rowOf(tiles, smallest)
	}
}

// rowOf makes a byte of each cell, and gathers each bit of eight at a time.
func rowOf(tiles []int, smallest puzzle.Exponent) (r row) {
	var cells [paddedSize]byte
	for column, tile := range tiles {
		cells[column] = byte(form.CellOf(tile, smallest))
	}
	left, middle, right := binary.LittleEndian.Uint64(cells[0:]), binary.LittleEndian.Uint64(cells[8:]), binary.LittleEndian.Uint64(cells[16:])
	for bit := range r {
		r[bit] = lowestBits(left) | lowestBits(middle)<<8 | lowestBits(right)<<16
		left, middle, right = left>>1, middle>>1, right>>1
	}
	return r
}

func lowestBits(bytes uint64) uint64 { return bytes & 0x0101010101010101 * 0x0102040810204080 >> 56 }

func (b *planes) strandedAtRoot(floor cell) (across, along int) {
	s := stranded(b.levels[0].along.mark(floor, &b.marked))
	return s.nearAcross, s.nearAlong
}

// merge starts both moves of a slot, in the next level.
func (b *planes) merge(level int, slot kernel.Slot) (p *pair, left []marked) {
	p, b.levels[level+1].isTurned = &b.levels[level+1].along, false
	p.bothWays(b.boardsOf(level, slot))
	left = b.marked[:p.height]
	b.slid = p.merge(left)
	return p, left
}

func (b *planes) slide(level int, slot kernel.Slot, floor cell) counts {
	p, left := b.merge(level, slot)
	if p.closeHoles(left); floor < 1 {
		return counts{}
	}
	return stranded(p.mark(floor, &b.marked))
}

// slideMarked makes both moves of a slot, but gives only where one kind of tile comes to rest.
func (b *planes) slideMarked(level int, slot kernel.Slot, c cell) []marked {
	p, rows := b.merge(level, slot)
	wanted := fullOf(c)
	for i := range rows {
		rows[i].marks = rows[i].tiles &^ p.rows[i].differ(&wanted)
	}
	raiseMarked(rows)
	return rows
}

func (b *planes) probe(level int, slot kernel.Slot, floor cell) counts {
	return stranded(b.slideMarked(level, slot, max(floor, 0)))
}

func (b *planes) closed(level int) kernel.Slots {
	sameOrder := !b.slid.hasOddRun
	return kernel.IdleMove(b.slid.changed&nearBoard == 0, b.slid.changed>>farShift == 0) | kernel.Twins(sameOrder) |
		kernel.QuietTwins(sameOrder, sameOrder && b.levels[level].along.canMerge())
}

func (b *planes) count(level int, c cell) int {
	var found tally
	wanted, rows := fullOf(c), b.levels[level].along.used()
	for i := range rows {
		if marks := ^rows[i].differ(&wanted); marks != 0 {
			found += tallyOf(marks)
		}
	}
	return found.near()
}

func (b *planes) lines(level int, slot kernel.Slot, c cell, into *lines) {
	set := func(lines *[puzzle.MaxSize]uint8, columns uint64, row int) {
		for columns &= nearBoard; columns != 0; columns &= columns - 1 {
			lines[bits.TrailingZeros64(columns)] = uint8(row + 1)
		}
	}
	from, shift := b.boardsOf(level, slot)
	var before, below uint64
	for _, r := range from.mark(c, &b.marked) {
		before |= r.marks >> shift
	}
	set(&into.places, before, 0) // for tiles that merge
	for i, r := range slices.Backward(b.slideMarked(level, slot, c)) {
		set(&into.lengths, r.tiles&^below, i)
		set(&into.places, r.marks&before, i)
		below = r.tiles
	}
}

// appendKey gives the axis, and the board as it slid, in two words a row.
func (b *planes) appendKey(key []uint64, level int, slot kernel.Slot) []uint64 {
	key = append(key, uint64(slot&kernel.Along))
	p, shift := b.boardsOf(level, slot|kernel.Along)
	for i := range p.used() {
		word := func(bit int) uint64 { return p.rows[i][bit] >> (shift & farShift) & nearBoard }
		key = append(key, word(0)|word(1)<<puzzle.MaxSize|word(2)<<(2*puzzle.MaxSize), word(3)|word(4)<<puzzle.MaxSize)
	}
	return key
}

func (b *planes) grid(level int, slot kernel.Slot) [][]cell {
	p, shift := b.boardsOf(level, slot)
	grid := make([][]cell, p.width)
	for column := range grid {
		for _, r := range p.used() {
			var c cell
			for bit, word := range r {
				c |= cell(word>>shift>>column&1) << bit
			}
			grid[column] = append(grid[column], c)
		}
	}
	return grid
}
