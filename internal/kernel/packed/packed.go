// Package packed is the kernel in plain Go, for every CPU. It works on nibble
// words, and on bytes only where the size or the tiles demand it.
package packed

import (
	"encoding/binary"

	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/kernel"
)

// Kernel implements kernel.Kernel.
type Kernel struct {
	stack     kernel.Stack
	nodes     [kernel.MaxDepth + 1]kernel.Node
	nibbles   boards[uint64, form.Nibbles]
	bytes     boards[byte, form.Bytes]
	inNibbles bool
	tiles     []int32 // a copy of the grid, which an idle kernel must not keep alive
}

// New returns a kernel.
func New() *Kernel {
	k := &Kernel{tiles: make([]int32, kernel.MaxSize*kernel.MaxSize)}
	for i := range kernel.MaxDepth {
		k.nodes[i].Link(&k.nodes[i+1])
	}
	k.stack = kernel.Stack{
		Root:   &k.nodes[0],
		Bounds: &kernel.Bounds{Mass: k.mass, Survey: k.survey},
		Moves:  &[kernel.MaxShapes]kernel.Moves{{Expand: k.expand, Probe: k.probe}},
	}
	return k
}

// Stack implements kernel.Kernel.
func (k *Kernel) Stack() *kernel.Stack { return &k.stack }

// Summarizers returns the kernel's.
func Summarizers() (all kernel.Summarizers) {
	for size := range all {
		all[size] = summarize
	}
	return all
}

func summarize(grid [][]int) (uint64, int) {
	var seen, stray, sum int
	for _, row := range grid {
		stray |= len(row) ^ len(grid)
		for _, tile := range row {
			seen, stray, sum = seen|tile, stray|tile&(tile-1), sum+tile
		}
	}
	if stray != 0 {
		seen = -1
	}
	return uint64(seen), sum
}

func (k *Kernel) mass(_ *kernel.Node, from kernel.Rank) int {
	sum, keep := 0, int32(from.Tile())*(1<<kernel.MassRanks-1)
	for _, tile := range k.tiles {
		sum += int(tile & keep)
	}
	return sum >> (from - 1)
}

// Load implements kernel.Kernel.
func (k *Kernel) Load(grid [][]int, summary kernel.Summary, depth int) {
	k.tiles = k.tiles[:len(grid)*len(grid)]
	for i, row := range grid {
		tiles := k.tiles[i*len(row):][:len(row)]
		for column, tile := range row {
			tiles[column] = int32(tile)
		}
	}
	k.stack.Root.Largest = summary.Largest()
	// Exponent 0 is an empty cell, so a grid that holds a 1 is doubled.
	offset := kernel.Rank(1 - summary.Seen&1)
	k.inNibbles = len(grid) <= form.MaxNibbleSize && int(summary.Cap(depth)-offset) <= int(form.MaxNibble)
	if k.inNibbles {
		k.nibbles.load(grid, depth, offset)
	} else {
		k.bytes.load(grid, depth, offset)
	}
}

func (k *Kernel) survey(root *kernel.Node) {
	if k.inNibbles {
		k.nibbles.survey(root)
	} else {
		k.bytes.survey(root)
	}
}

func (k *Kernel) expand(n *kernel.Node) {
	if k.inNibbles {
		k.nibbles.expand(n)
	} else {
		k.bytes.expand(n)
	}
}

func (k *Kernel) probe(n *kernel.Node) {
	if k.inNibbles {
		k.nibbles.probe(n)
	} else {
		k.bytes.probe(n)
	}
}

// AppendKey implements kernel.Kernel: the axis, and the board as it slid.
func (k *Kernel) AppendKey(key []uint64, n *kernel.Node, slot kernel.Slot) []uint64 {
	key = append(key, uint64(slot&kernel.Along))
	if k.inNibbles {
		return append(key, k.nibbles.storage(n.Level, slot|kernel.Along)...)
	}
	cells := k.bytes.storage(n.Level, slot|kernel.Along)
	for ; len(cells) > 8; cells = cells[8:] {
		key = append(key, binary.LittleEndian.Uint64(cells))
	}
	var last [8]byte
	copy(last[:], cells)
	return append(key, binary.LittleEndian.Uint64(last[:]))
}

// Weigh implements kernel.Kernel.
func (k *Kernel) Weigh(n *kernel.Node, slot kernel.Slot, weights *kernel.Weights) uint64 {
	if k.inNibbles {
		return k.nibbles.weigh(n, slot, weights)
	}
	return k.bytes.weigh(n, slot, weights)
}
