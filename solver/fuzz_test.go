package solver

import (
	"testing"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
)

// A byte gives a cell, and the bytes repeat if there are too few. The tiles lie
// within a few exponents, so that much merges.
func FuzzKernelsAgreeWithNaive(f *testing.F) {
	for size := range uint8(MaxSize) {
		f.Add(size, size, 5*size, []byte{1, 1, 2, 0, 3, 2, 1, 4, 0, 0, 2, size})
	}
	f.Fuzz(func(t *testing.T, size, depth, lowest uint8, cells []byte) {
		const spread = 8
		n := 1 + int(size%MaxSize)
		grid := family.Build(n, func(row, column int) int {
			if len(cells) == 0 {
				return 0
			}
			return min(1<<(cells[(row*n+column)%len(cells)]%spread)>>1<<(lowest%21), MaxTile)
		})
		moves := int(depth) % (6 - n/10)
		expect(t, grid, moves, naive.Solve(grid, moves), Options{Moves: true})
	})
}
