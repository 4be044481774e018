package search

import (
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// unbounded is a kernel that closes no slot and looks no move ahead. A search on
// it, for a target out of reach, builds the boards of every line.
type unbounded struct {
	kernel.Kernel
	depth int
	nodes [puzzle.MaxDepth]kernel.Node
}

// outOfReach is a target that no grid makes.
const outOfReach puzzle.Exponent = 31

func (k *unbounded) Load(grid [][]int, summary kernel.Summary, depth int) {
	k.depth = depth
	k.Kernel.Load(grid, summary, depth)
}

func (k *unbounded) Expand(level int, slots kernel.Slots) *kernel.Node {
	next := &k.nodes[level]
	*next = *k.Kernel.Expand(level, slots)
	next.Foreseen, next.Open = next.Largest, kernel.AllSlots.If(level+1 < k.depth)
	return next
}
