// Package packed is the kernel in plain Go, for every CPU. It works on nibble words
// and the table, and on bit planes where the size or the tiles outgrow those.
package packed

import (
	"math/bits"

	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// Kernel implements kernel.Kernel. Its zero value is ready to use.
type Kernel struct {
	boards  boards // one of the next two
	nibbles nibbles
	planes  planes
	// smallest is the grid's smallest tile. Cells count exponents from it, as 1; 0 is empty.
	smallest puzzle.Exponent
	nodes    [puzzle.MaxDepth + 1]kernel.Node
	lines    lines
}

// A cell is a tile as the boards hold it. No tile has a cell below 1.
type cell = puzzle.Exponent

// boards holds the boards of every level, in one form.
type boards interface {
	load(grid [][]int, smallest puzzle.Exponent, depth int)
	// strandedAtRoot counts the tiles that each first move strands, if it is across and along.
	strandedAtRoot(floor cell) (across, along int)
	// slide makes both moves of a slot, and counts the tiles that each slot of the next level strands.
	slide(level int, slot kernel.Slot, floor cell) (stranded counts)
	// probe is slide, but may leave the next level spoilt.
	probe(level int, slot kernel.Slot, floor cell) (stranded counts)
	// closed applies the rules to the level that the last slide made. It does not look
	// for alike boards, which buys this kernel nothing measurable.
	closed(level int) kernel.Slots
	// count counts the tiles of one kind on either board of a level.
	count(level int, c cell) int
	// lines makes the near move of a slot, and describes each line.
	lines(level int, slot kernel.Slot, marked cell, into *lines)
	appendKey(key []uint64, level int, slot kernel.Slot) []uint64
	// grid returns a slot's cells, turned so that the near wall is on the left.
	grid(level int, slot kernel.Slot) [][]cell
}

// counts has a number for each slot.
type counts struct{ nearAcross, farAcross, nearAlong, farAlong int }

func (k *Kernel) cellOf(e puzzle.Exponent) cell { return e - k.smallest + 1 }

// Load implements kernel.Kernel.
func (k *Kernel) Load(grid [][]int, summary kernel.Summary, depth int) {
	k.nodes[0].Largest, k.smallest = summary.Largest(), puzzle.Exponent(bits.TrailingZeros64(summary.Seen))
	if k.boards = &k.nibbles; len(grid) > form.MaxNibbleSize || k.cellOf(summary.UpperBound(depth)) > form.MaxNibble {
		k.boards = &k.planes
	}
	k.boards.load(grid, k.smallest, depth)
}

// Mass implements kernel.Kernel.
func (k *Kernel) Mass(floor puzzle.Exponent) (sum int) {
	for e := max(floor, k.smallest); e <= k.nodes[0].Largest; e++ {
		sum += k.boards.count(0, k.cellOf(e)) * e.Tile()
	}
	return sum
}

// Start implements kernel.Kernel.
func (k *Kernel) Start(floor puzzle.Exponent, spare int32) *kernel.Node {
	var stranded counts
	if floor >= k.smallest {
		stranded.nearAcross, stranded.nearAlong = k.boards.strandedAtRoot(k.cellOf(floor))
	}
	root := &k.nodes[0]
	root.Open = bound(root, floor, spare, stranded) & kernel.RootSlots
	return root
}

// bound sets a node's Floor and Spare, and returns the slots that the mass bound leaves open.
func bound(n *kernel.Node, floor puzzle.Exponent, spare int32, stranded counts) kernel.Slots {
	set := func(slot kernel.Slot, stranded int) kernel.Slots {
		n.Spare[slot] = spare - int32(stranded)<<(floor&31)
		return slot.Alone().If(n.Spare[slot] >= 0)
	}
	n.Floor = floor
	return set(kernel.NearAcross, stranded.nearAcross) | set(kernel.FarAcross, stranded.farAcross) |
		set(kernel.NearAlong, stranded.nearAlong) | set(kernel.FarAlong, stranded.farAlong)
}

// Expand implements kernel.Kernel.
func (k *Kernel) Expand(level int, slots kernel.Slots) *kernel.Node {
	n, next, slot := &k.nodes[level], &k.nodes[level+1], slots.First()
	stranded := k.boards.slide(level, slot, k.cellOf(n.Floor+1))
	next.Open = bound(next, n.Floor+1, n.Spare[slot], stranded) &^ k.boards.closed(level+1)
	if next.Largest = n.Largest; k.boards.count(level+1, k.cellOf(n.Largest+1)) > 0 {
		next.Largest++
	}
	next.Ahead = next.Largest
	return next
}

// Probe implements kernel.Kernel.
func (k *Kernel) Probe(level int, slots kernel.Slots) kernel.Probed {
	n, slot := &k.nodes[level], slots.First()
	s := k.boards.probe(level, slot, k.cellOf(n.Floor+1))
	return kernel.Probed{First: n.Spare[slot] - int32(min(s.nearAcross, s.farAcross, s.nearAlong, s.farAlong))<<((n.Floor+1)&31)}
}

// Outline implements kernel.Kernel.
func (k *Kernel) Outline(level int, slots kernel.Slots, marked puzzle.Exponent, into *[2]kernel.Outline) int {
	k.lines = lines{}
	k.boards.lines(level, slots.First(), k.cellOf(marked), &k.lines)
	into[0] = k.lines.outline()
	return 1
}

// AppendKey implements kernel.Kernel.
func (k *Kernel) AppendKey(key []uint64, level int, slot kernel.Slot) []uint64 {
	return k.boards.appendKey(key, level, slot)
}

// Weigh implements kernel.Kernel.
func (k *Kernel) Weigh(level int, _ kernel.Slot, weights *kernel.Weights) (sum uint64) {
	for e := k.smallest; e <= k.nodes[level].Largest; e++ {
		sum += uint64(k.boards.count(level, k.cellOf(e))) * uint64(weights[e])
	}
	return sum
}

// Grid implements kernel.Kernel.
func (k *Kernel) Grid(level int, slot kernel.Slot) (grid [][]int) {
	for _, cells := range k.boards.grid(level, slot) {
		row := make([]int, len(cells))
		for i, c := range cells {
			row[i] = (c - 1).Tile() << k.smallest
		}
		grid = append(grid, row)
	}
	return grid
}
