// Package lanes holds the vector kernels: one byte a cell and one vector a row.
// The algorithm is described in gen/, which writes it out for each board shape.
package lanes

import (
	"encoding/binary"
	"unsafe"

	"github.com/max2048/max2048/internal/kernel"
)

//go:generate go run -C ../../../gen . internal/kernel/lanes

// Kernel implements kernel.Kernel in assembly.
type Kernel struct {
	stack  kernel.Stack
	levels []level
	code   *routines
}

// leastLevels makes the stack over 32 KiB. Go puts a header of 8 bytes before a
// smaller object that holds pointers, and every other vector would then straddle
// two cache lines.
const leastLevels = int(32<<10/unsafe.Sizeof(level{})) + 1

// Names lists the vector kernels, fastest first.
var Names = []string{"avx2", "neon"}

// New returns the vector kernel of this name, or nil if this CPU or this build lacks it.
func New(name string) *Kernel {
	code := routinesFor(name)
	if code == nil {
		return nil
	}
	return &Kernel{code: code, stack: kernel.Stack{Moves: &code.byShape}}
}

// Summarizers returns those of the vector kernel of this name, and reports whether it runs here.
func Summarizers(name string) (all kernel.Summarizers, runs bool) {
	code := routinesFor(name)
	if code == nil {
		return all, false
	}
	for size := range all {
		all[size] = code.bySize[size].Summarize
	}
	return all, true
}

// Stack implements kernel.Kernel.
func (k *Kernel) Stack() *kernel.Stack { return &k.stack }

// Load implements kernel.Kernel.
func (k *Kernel) Load(grid [][]int, _ kernel.Summary, depth int) {
	if len(k.levels) <= depth {
		k.useLevels(make([]level, max(depth+1, leastLevels)))
	}
	starts := &k.code.bySize[len(grid)]
	k.stack.Bounds = &starts.Bounds
	starts.Load(k.stack.Root, grid)
}

func (k *Kernel) useLevels(levels []level) {
	for i := range levels[1:] {
		levels[i].Link(&levels[i+1].Node)
	}
	k.levels, k.stack.Root = levels, &levels[0].Node
}

// extentOf returns the size of a slot's board, which slides along its columns.
func extentOf(n *kernel.Node, slot kernel.Slot) (rows, columns uint8) {
	extent := extents[n.Shapes[slot/kernel.Along]]
	return extent[0], extent[1]
}

// AppendKey implements kernel.Kernel: eight cells a word, and then the shape.
func (k *Kernel) AppendKey(key []uint64, n *kernel.Node, slot kernel.Slot) []uint64 {
	rows, columns := extentOf(n, slot)
	cells, place := levelOf(n), n.Places[slot]
	for row := range rows {
		key = append(key, binary.LittleEndian.Uint64(cells.first[row][place:]))
		if columns > 8 {
			key = append(key, binary.LittleEndian.Uint64(cells.first[row][place+8:]))
		}
	}
	for row := uint8(0); columns > 16 && row < rows; row += 2 { // such shapes are padded to even rows
		upper, lower := cells.second[row][slot][:], cells.second[row+1][slot][:]
		key = append(key, uint64(binary.LittleEndian.Uint32(upper))|uint64(binary.LittleEndian.Uint32(lower))<<32)
	}
	return append(key, uint64(rows)<<8|uint64(columns))
}

// Weigh implements kernel.Kernel.
func (k *Kernel) Weigh(n *kernel.Node, slot kernel.Slot, weights *kernel.Weights) uint64 {
	var buffer [kernel.MaxKeyWords]uint64
	var sum uint64
	key := k.AppendKey(buffer[:0], n, slot)
	for _, cells := range key[:len(key)-1] {
		if cells != 0 {
			w := func(cell int) uint64 { return uint64(weights[cells>>(8*cell)&31]) }
			sum += w(0) + w(1) + w(2) + w(3) + w(4) + w(5) + w(6) + w(7)
		}
	}
	return sum
}
