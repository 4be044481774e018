// Package lanes holds the vector kernels: one byte a cell and one vector a row.
// The algorithm is in gen/algorithm, and gen/ writes it out as assembly.
package lanes

import (
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/lanes/layout"
	"github.com/max2048/max2048/internal/puzzle"
)

//go:generate go run -C ../../../gen . internal/kernel/lanes

// Names lists the back ends of every CPU. Available returns those that run here.
var Names = []string{"avx2", "neon"}

// A Backend is the lane algorithm on one machine, written out for each shape of board.
type Backend struct {
	Name   string
	BySize [puzzle.MaxSize + 1]GridRoutines
	// Complete adds Expand, Probe and Outline to a stack. Each runs the routine for the slot's
	// shape, which takes a level that has the next one behind it in memory, and the
	// slots. They are a switch: a table of functions would cost 3% more.
	Complete func(Stack) kernel.Kernel
}

// New returns a kernel.
func (b *Backend) New() kernel.Kernel { return b.Complete(Stack{backend: b}) }

// GridRoutines serves the grids of N rows of N cells, for one N.
type GridRoutines struct {
	Summarize kernel.Summarizer
	// Load fills the boards of level 0, and its Places and Shapes.
	Load func(root *layout.Level, grid [][]int)
	// Mass adds up the tiles of MassExponents exponents, from one that is not
	// negative, in units of the smallest.
	Mass func(root *layout.Level, from int8) int
	// Start fills Spare and Open, from Floor and from the mass that can be spared
	// before the first move, which it finds in Spare[0].
	Start func(root *layout.Level)
}
