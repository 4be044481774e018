// Package planes is the fastest kernel in plain Go. It keeps each bit of a cell in a word
// of its own, a plane, so that one operation serves 64 cells. Every slot slides upwards.
//
// The kernel has two forms, to keep the words full. In the form square, up to 8×8, a word
// covers a whole board; its moves are in block.go. In the form wide, for larger boards, a word
// covers one row of several boards; its moves are in slide.go. docs/design.md takes one column
// through the square form.
package planes

import "github.com/max2048/max2048/internal/kernel"

// Kernel implements kernel.Kernel. Its zero value is ready to use.
type Kernel struct {
	kernel.Kernel // Load sets this to one of the two forms below.
	square        square
	wide          wide
}

// Load implements kernel.Kernel. Only the wide form has a fifth plane.
func (k *Kernel) Load(grid [][]int, summary kernel.Summary, depth int) {
	if len(grid) <= blockSize && summary.Span(depth) <= fourPlaneSpan {
		k.Kernel = &k.square
		k.square.Load(grid, summary, depth)
	} else {
		k.Kernel = &k.wide
		k.wide.Load(grid, summary, depth)
	}
}

// closedSlots applies the rules to a node. Each argument marks the cells or columns of the
// node's boards for which a fact holds. Looking for alike boards costs 1%, and makes the search
// up to 1.8 times faster where all tiles are the same.
func closedSlots(nearChanges, farChanges, oddRuns, equalNeighbours, differences uint64) kernel.Slots {
	sameOrder := oddRuns == 0
	return kernel.IdleMove(nearChanges == 0, farChanges == 0) | kernel.Twins(sameOrder) | kernel.QuietTwins(sameOrder, equalNeighbours != 0) |
		kernel.AlikeBoards(differences == 0)
}
