// Package packed is the kernel in plain Go, for every CPU. It works on nibble
// words, and on bytes only where the size or the tiles demand it.
package packed

import (
	"encoding/binary"

	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// Kernel implements kernel.Kernel. Its zero value is ready to use.
type Kernel struct {
	nodes     [puzzle.MaxDepth + 1]kernel.Node
	nibbles   boards[uint64, form.Nibbles]
	bytes     boards[byte, form.Bytes]
	inNibbles bool
	tiles     []int32 // of the loaded grid
}

// Load implements kernel.Kernel.
func (k *Kernel) Load(grid [][]int, summary kernel.Summary, depth int) {
	k.tiles = k.tiles[:0]
	for _, row := range grid {
		for _, tile := range row {
			k.tiles = append(k.tiles, int32(tile))
		}
	}
	k.nodes[0].Largest = summary.Largest()
	doublings := puzzle.Exponent(summary.Seen & 1)
	k.inNibbles = len(grid) <= form.MaxNibbleSize && summary.UpperBound(depth)+doublings <= form.MaxNibble
	if k.inNibbles {
		k.nibbles.load(grid, depth, doublings)
	} else {
		k.bytes.load(grid, depth, doublings)
	}
}

// Mass implements kernel.Kernel.
func (k *Kernel) Mass(floor puzzle.Exponent) (sum int) {
	fromFloor := -int32(1) << max(floor, 0)
	for _, tile := range k.tiles {
		sum += int(tile & fromFloor)
	}
	return sum
}

// Start implements kernel.Kernel.
func (k *Kernel) Start(floor puzzle.Exponent, spare int32) *kernel.Node {
	var across, along int
	if k.inNibbles {
		across, along = k.nibbles.strandedAtRoot(floor)
	} else {
		across, along = k.bytes.strandedAtRoot(floor)
	}
	root := &k.nodes[0]
	root.Spare[kernel.NearAcross] = kernel.SpareAfter(spare, across, floor)
	root.Spare[kernel.NearAlong] = kernel.SpareAfter(spare, along, floor)
	root.Floor, root.Open = floor, root.WithinBound()&kernel.RootSlots
	return root
}

// Expand implements kernel.Kernel.
func (k *Kernel) Expand(level int, slots kernel.Slots) *kernel.Node {
	n, next, slot := &k.nodes[level], &k.nodes[level+1], slots.First()
	if k.inNibbles {
		k.nibbles.expand(n, next, level, slot)
	} else {
		k.bytes.expand(n, next, level, slot)
	}
	return next
}

// Probe implements kernel.Kernel. It builds the boards, and so saves little.
func (k *Kernel) Probe(level int, slots kernel.Slots) kernel.Probed {
	n, next, slot := &k.nodes[level], &k.nodes[level+1], slots.First()
	if k.inNibbles {
		k.nibbles.slide(n, next, level, slot)
	} else {
		k.bytes.slide(n, next, level, slot)
	}
	return kernel.Probed{First: max(next.Spare[0], next.Spare[1], next.Spare[2], next.Spare[3])}
}

// AppendKey implements kernel.Kernel: the axis, and the board as it slid.
func (k *Kernel) AppendKey(key []uint64, level int, slot kernel.Slot) []uint64 {
	key = append(key, uint64(slot&kernel.Along))
	if k.inNibbles {
		return append(key, k.nibbles.storage(level, slot|kernel.Along)...)
	}
	cells := k.bytes.storage(level, slot|kernel.Along)
	for ; len(cells) > 8; cells = cells[8:] {
		key = append(key, binary.LittleEndian.Uint64(cells))
	}
	var last [8]byte
	copy(last[:], cells)
	return append(key, binary.LittleEndian.Uint64(last[:]))
}

// Weigh implements kernel.Kernel.
func (k *Kernel) Weigh(level int, slot kernel.Slot, weights *kernel.Weights) uint64 {
	if k.inNibbles {
		return k.nibbles.weigh(level, slot, weights)
	}
	return k.bytes.weigh(level, slot, weights)
}

// Grid implements kernel.Kernel.
func (k *Kernel) Grid(level int, slot kernel.Slot) [][]int {
	if k.inNibbles {
		return k.nibbles.grid(level, slot)
	}
	return k.bytes.grid(level, slot)
}
