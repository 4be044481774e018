// Package packed is the kernel on nibble words and the table of package lut, in plain Go.
package packed

import (
	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/planes"
)

// Kernel implements kernel.Kernel. Its zero value is ready to use.
type Kernel struct {
	kernel.Kernel // Load chooses one of the next two.
	nibbles       nibbles
	planes        planes.Kernel
}

// Load implements kernel.Kernel. It hands a grid over to bit planes if the size or the
// tiles outgrow nibbles.
func (k *Kernel) Load(grid [][]int, summary kernel.Summary, depth int) {
	if len(grid) <= form.MaxNibbleSize && summary.Span(depth) <= form.MaxNibble {
		k.Kernel = &k.nibbles
	} else {
		k.Kernel = &k.planes
	}
	k.Kernel.Load(grid, summary, depth)
}
