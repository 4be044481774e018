package solver

import (
	"fmt"

	"github.com/max2048/max2048/internal/search"
)

// A Kernel names the code that moves the boards. All give the same answers.
type Kernel string

// The kernels. Only Planes and Packed run on every CPU, and under the build tag purego.
const (
	Planes Kernel = "planes" // plain Go, on bit planes
	Packed Kernel = "packed" // plain Go, on nibble words and tables
	AVX2   Kernel = "avx2"   // x86-64 assembly
	NEON   Kernel = "neon"   // arm64 assembly
)

// Kernels lists the kernels that run here, fastest first. The first is the default.
func Kernels() []Kernel {
	names := make([]Kernel, len(search.Engines))
	for i, e := range search.Engines {
		names[i] = Kernel(e.Name)
	}
	return names
}

var defaultEngine = search.Engines[0]

func engineFor(name Kernel) (*search.Engine, error) {
	for _, e := range search.Engines {
		if name == Kernel(e.Name) || name == "" {
			return e, nil
		}
	}
	return nil, fmt.Errorf("%w: kernel %q is not among those that run here, %v", ErrOption, name, Kernels())
}
