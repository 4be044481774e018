package solver

import (
	"fmt"
	"sync"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/lanes"
	"github.com/max2048/max2048/internal/kernel/packed"
)

// A Kernel names the code that moves the boards. All give the same answers.
type Kernel string

// The kernels. Only Packed runs on every CPU, and under the build tag purego.
const (
	Packed Kernel = "packed" // plain Go, on nibble words and tables
	AVX2   Kernel = "avx2"   // x86-64 assembly
	NEON   Kernel = "neon"   // arm64 assembly
)

// Kernels lists the kernels that run here, fastest first. The first is the default.
func Kernels() []Kernel {
	names := make([]Kernel, len(engines))
	for i, e := range engines {
		names[i] = e.name
	}
	return names
}

// An engine is a kernel that runs here, with its idle searches.
type engine struct {
	name        Kernel
	newKernel   func() kernel.Kernel
	summarizers kernel.Summarizers
	tuning      tuning
	idle        sync.Pool
}

var (
	engines       = findEngines()
	defaultEngine = engines[0]
)

func findEngines() []*engine {
	var found []*engine
	for _, name := range lanes.Names {
		if summarizers, runs := lanes.Summarizers(name); runs {
			newKernel := func() kernel.Kernel { return lanes.New(name) }
			found = append(found, &engine{
				name: Kernel(name), newKernel: newKernel, summarizers: summarizers,
				tuning: tuning{carefulFrom: 9, memoFrom: 11, probes: true},
			})
		}
	}
	newKernel := func() kernel.Kernel { return packed.New() }
	return append(found, &engine{
		name: Packed, newKernel: newKernel, summarizers: packed.Summarizers(),
		tuning: tuning{carefulFrom: 4, memoFrom: 4},
	})
}

func engineFor(name Kernel) (*engine, error) {
	for _, e := range engines {
		if name == e.name || name == "" {
			return e, nil
		}
	}
	return nil, fmt.Errorf("%w: kernel %q is not among those that run here, %v", ErrOption, name, Kernels())
}

func (e *engine) summarize(grid [][]int) (s kernel.Summary) {
	s.Seen, s.Sum = e.summarizers[len(grid)](grid)
	return s
}

func (e *engine) borrow() *call {
	if c, ok := e.idle.Get().(*call); ok {
		return c
	}
	c := &call{engine: e}
	c.kernel, c.poll = e.newKernel(), c.shouldStop
	c.stack = c.kernel.Stack()
	return c
}

func (e *engine) giveBack(c *call) {
	if c.grownMemo != nil {
		c.grownMemo, c.memo = nil, nil
	}
	e.idle.Put(c)
}
