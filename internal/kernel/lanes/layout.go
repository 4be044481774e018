package lanes

import (
	"unsafe"

	"github.com/max2048/max2048/internal/kernel"
)

// The assembly knows these types by their offsets, which gen/layout.go repeats.

// A level is a node with its boards. Each slot slides vertically. A cell is a
// byte: 0 if it is empty, and otherwise its rank with the top bit set.
//
//	             slot 0       slot 1        slot 2       slot 3
//	             near board,  far board,    near board,  far board,
//	             transposed   transposed    as it slid   as it slid
//	first[row]   columns 0 to 15 of each, from the byte that Places names
//	second[row]  columns 16 to 19 of each, if a board is that wide
//
// A far board follows its near one at once, so that one store writes a row of
// both: after 8 bytes if they were made by a narrow strip, and otherwise after 16.
//
// A routine pads its board with empty cells: to its own number of rows, and to 8
// or 16 columns in each strip. What lies beyond is left from other boards.
type level struct {
	kernel.Node
	_      [64 - unsafe.Sizeof(kernel.Node{})]byte
	first  [kernel.MaxSize][64]byte
	second [kernel.MaxSize][4][8]byte
}

// levelOf returns the level that a node is part of.
func levelOf(n *kernel.Node) *level { return (*level)(unsafe.Pointer(n)) }

// routines is one kernel's assembly. Each node that it is given must be part of a level.
type routines struct {
	bySize [kernel.MaxSize + 1]starts
	// byShape serves boards of some numbers of rows and columns. Every move packs
	// the tiles against a wall, so the empty rows behind them make no difference to
	// any later one, and a board's shape may leave them out. The next level must
	// follow the node's own in memory.
	byShape [kernel.MaxShapes]kernel.Moves
}

// starts serves the grids of N rows of N cells, for one N.
type starts struct {
	Summarize kernel.Summarizer
	// Load fills the near slots of a root, and its Places and Shapes.
	Load   func(root *kernel.Node, grid [][]int)
	Bounds kernel.Bounds
}
