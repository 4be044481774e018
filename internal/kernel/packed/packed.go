// Package packed is the kernel on nibble words and the table of package lut, in plain Go.
//
// It has two forms. Up to 16×16 a row is one word, as long as the tiles fit in nibbles. Any
// other board falls back to a slice of bytes, whose rows go through the same table where they can.
package packed

import (
	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/kernel"
)

// Kernel implements kernel.Kernel. Its zero value is ready to use.
type Kernel struct {
	kernel.Kernel // Load chooses one of the next two.
	nibbles       stack[uint64, form.Nibbles]
	bytes         stack[uint8, form.Bytes]
}

// Load implements kernel.Kernel.
func (k *Kernel) Load(grid [][]int, summary kernel.Summary, depth int) {
	if len(grid) <= form.MaxNibbleSize && summary.Span(depth) <= form.MaxNibble {
		k.Kernel = &k.nibbles
	} else {
		k.Kernel = &k.bytes
	}
	k.Kernel.Load(grid, summary, depth)
}
