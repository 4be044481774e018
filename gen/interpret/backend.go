package interpret

import (
	"unsafe"

	"github.com/max2048/max2048/gen/algorithm"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/lanes"
	"github.com/max2048/max2048/internal/kernel/lanes/layout"
	"github.com/max2048/max2048/internal/puzzle"
)

// Backend returns the vector kernel that needs no assembly. It expands two slots at once
// as AVX2 does, or one as NEON does.
func Backend(twoSlots bool) *lanes.Backend {
	b := &lanes.Backend{Name: "interpreted", Complete: func(s lanes.Stack) kernel.Kernel { return &interpreted{s, twoSlots} }}
	for n := 1; n < len(b.BySize); n++ {
		board := algorithm.Shape{Rows: n, Columns: n}
		b.BySize[n] = lanes.GridRoutines{
			Summarize: func(grid [][]int) (seen uint64, sum int) {
				call(algorithm.Summarize, board, grid, nil, bytesOf(&seen, 1), bytesOf(&sum, 1))
				return seen, sum
			},
			Load: func(root *layout.Level, grid [][]int) { call(algorithm.Load, board, grid, bytesOf(root, 1), nil) },
			Mass: func(root *layout.Level, from int8) (sum int) {
				call(algorithm.Mass, board, nil, bytesOf(root, 1), bytesOf(&from, 1), bytesOf(&sum, 1))
				return sum
			},
			Start: func(root *layout.Level) { call(algorithm.Start, board, nil, bytesOf(root, 1)) },
		}
	}
	return b
}

type interpreted struct {
	lanes.Stack
	twoSlots bool
}

func (k *interpreted) Expand(level int, slots kernel.Slots) *kernel.Node {
	next := k.Next(level)
	l, shape := k.Enter(level, slots)
	next.Ready = 0
	if slots == l.Ready {
		k.TakeSecond(level)
		return next
	}
	routine := algorithm.Expand
	if k.twoSlots && algorithm.Shapes[shape].Small() {
		routine, l.Ready = algorithm.ExpandTwo, lanes.Beside(l, slots)
	}
	call(routine, algorithm.Shapes[shape], nil, bytesOf(l, 2), bytesOf(&slots, 1))
	return next
}

func (k *interpreted) Probe(level int, slots kernel.Slots) (spares kernel.Probed) {
	l, shape := k.Enter(level, slots)
	board := algorithm.Shapes[shape]
	if board != board.FirstStrip() && lanes.IsBare(l, level, slots) {
		board = board.FirstStrip()
	}
	call(algorithm.Probe, board, nil, bytesOf(l, 1), bytesOf(&slots, 1), bytesOf(&spares, 1))
	return spares
}

func (k *interpreted) Outline(level int, slots kernel.Slots, marked puzzle.Exponent, into *[2]kernel.Outline) int {
	l, shape := k.Enter(level, slots)
	call(algorithm.Outline, algorithm.Shapes[shape], nil, bytesOf(l, 2), bytesOf(into, 1), bytesOf(&slots, 1), bytesOf(&marked, 1))
	return k.Outlined(level, slots)
}

// call runs a routine on the memory of its arguments and results, in their order.
func call(r algorithm.Routine, board algorithm.Shape, grid [][]int, memory ...[]byte) {
	f, byName := r.Serving(board), map[string][]byte{}
	for i, p := range f.Parameters() {
		byName[p.Name] = memory[i]
	}
	f.Body(NewMachine(byName, grid))
}

func bytesOf[T any](first *T, count uintptr) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), count*unsafe.Sizeof(*first))
}
