package solver_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/max2048/max2048/internal/testboards"
	"github.com/max2048/max2048/solver"
)

func BenchmarkSolve(b *testing.B) {
	testboards.Benchmark(b, func(grid [][]int) func() error {
		return func() error { _, err := solver.Solve(grid); return err }
	})
}

func BenchmarkSearch(b *testing.B) {
	for _, kernel := range solver.Kernels() {
		for _, c := range []struct {
			depth int
			moves bool
		}{{5, false}, {5, true}, {10, false}} {
			b.Run(fmt.Sprintf("kernel=%s/depth=%d/moves=%v", kernel, c.depth, c.moves), func(b *testing.B) {
				testboards.Benchmark(b, func(grid [][]int) func() error {
					return func() error {
						_, err := solver.Search(context.Background(), grid, c.depth, solver.Options{Kernel: kernel, Moves: c.moves})
						return err
					}
				})
			})
		}
	}
}
