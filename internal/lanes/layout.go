package lanes

import (
	"unsafe"

	"github.com/max2048/max2048/internal/kernel"
)

// The assembly knows these types by their offsets, which gen/layout.go repeats.

// A level is a node with its boards. Each slot slides vertically, and holds
// ranks, one a byte. A vector is the same row of two boards, so that a slide
// treats all their columns at once:
//
//	                 <------- a vector -------> <------- a vector ------->
//	                 near board,  far board,    near board,  far board,
//	                 transposed   transposed    as it slid   as it slid
//	cells[0][row]    columns 0 to 15 of each
//	cells[1][row]    columns 16 to 19 of each, if a board is that wide
//
// A routine pads its board with empty cells, to the 16 columns of a strip and to
// its own number of rows.
type level struct {
	kernel.Node
	// extent is the number of rows in use on each axis, and so of columns on the other.
	extent [2]uint8
	shape  [2]uint8 // shapeOf those
	_      [128 - 4 - unsafe.Sizeof(kernel.Node{})]byte
	cells  [2][kernel.MaxSize][4][16]byte
}

// levelOf returns the level that a node is part of.
func levelOf(n *kernel.Node) *level { return (*level)(unsafe.Pointer(n)) }

func (l *level) setExtent(across, along uint8) {
	l.extent, l.shape = [2]uint8{across, along}, [2]uint8{shapeOf[across][along], shapeOf[along][across]}
}

// axisOf returns a slot's index into extent and shape.
func axisOf(slot kernel.Slot) kernel.Slot { return slot / kernel.Along & 1 }

func (l *level) size(slot kernel.Slot) (rows, columns uint8) {
	return l.extent[axisOf(slot)], l.extent[axisOf(slot)^1]
}

// An intake is what loading leaves beside the packed board. The first three
// fields are vectors, of which the lanes have yet to be combined.
type intake struct {
	seen   [4]uint64                               // the or of all cells
	floats [4]uint64                               // the or of all cells as float32s
	mass   [4]uint64                               // sums of 32 bits
	_      [kernel.MaxSize * kernel.MaxSize]uint32 // the tiles, which load leaves for survey
}

// routines is one kernel's assembly. Each node that it is given must be part of a level.
type routines struct {
	bySize  [kernel.MaxSize + 1]starts
	byShape []moves
}

// starts serves a grid of one size N.
type starts struct {
	// load fills the near slots of a root, and in. grid must point to N rows of N cells.
	load func(node *kernel.Node, in *intake, grid *[]int)
	// survey follows load. It sets the root's counts, and adds up in in.mass the
	// tiles that have a bit in keep.
	survey func(node *kernel.Node, in *intake, keep uint32, floor kernel.Rank)
}

// moves serves boards up to one shape, as kernel.Stack says. The next level
// must follow the node's own in memory. expand sets its Height to the number of
// rows that hold a tile, but not its extent.
type moves struct {
	expand func(node *kernel.Node, slot kernel.Slot, floor, best kernel.Rank)
	probe  func(node *kernel.Node, slot kernel.Slot, floor kernel.Rank)
}
