package lanes

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/kerneltest"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/testboards"
)

func forEachBackend(t *testing.T, test func(t *testing.T, b *Backend)) {
	for _, name := range Names {
		t.Run(name, func(t *testing.T) {
			at := slices.IndexFunc(Available(), func(b *Backend) bool { return b.Name == name })
			if at < 0 {
				t.Skipf("this CPU or build has no %s", name)
			}
			test(t, Available()[at])
		})
	}
}

// forEachSize runs a test on every vector kernel that runs here, for N up to largest.
func forEachSize(t *testing.T, largest int, test func(t *testing.T, b *Backend, k kernel.Kernel, n int)) {
	forEachBackend(t, func(t *testing.T, b *Backend) {
		k := b.New()
		for n := largest; n >= 1; n-- { // so that each size meets a larger one's leavings
			t.Run(fmt.Sprint(n), func(t *testing.T) { test(t, b, k, n) })
		}
	})
}

// afterFirstMove returns the node that a grid's first slot leads to.
func afterFirstMove(k kernel.Kernel, grid [][]int) *kernel.Node {
	k.Load(grid, kerneltest.Summary(grid), 2)
	return k.Expand(0, k.Start(-2, 0).Open)
}

func TestEachStepMatchesThePlainKernel(t *testing.T) {
	forEachSize(t, puzzle.MaxSize, func(t *testing.T, b *Backend, k kernel.Kernel, n int) {
		testboards.Check(t, 60, func(t *rapid.T) {
			kerneltest.Walk(t, k, b.BySize[n].Summarize, testboards.Grid(n, 0, 20).Draw(t, "grid"))
		})
	})
}

func TestTheLargestTilesMatchThePlainKernel(t *testing.T) {
	forEachSize(t, 4, func(t *testing.T, b *Backend, k kernel.Kernel, n int) {
		testboards.Check(t, 60, func(t *rapid.T) {
			grid := testboards.Grid(n, 0, 24).Draw(t, "grid")
			grid[0][0] = 1 << 28
			kerneltest.Walk(t, k, b.BySize[n].Summarize, grid)
		})
	})
}

// Random boards seldom crop to the rarer shapes, so this starts from each extent.
func TestEveryExtentMatchesThePlainKernel(t *testing.T) {
	forEachSize(t, puzzle.MaxSize, func(t *testing.T, b *Backend, k kernel.Kernel, n int) {
		for height := 1; height <= n; height++ {
			testboards.Check(t, 4, func(t *rapid.T) {
				grid := testboards.Grid(n, 0, 20).Draw(t, "grid")
				for row := range grid {
					grid[row][0] = 1 << row // a column that merges nothing
					if row >= height {
						clear(grid[row])
					}
				}
				kerneltest.Walk(t, k, b.BySize[n].Summarize, grid)
			})
		}
	})
}

func TestSmallBoardsForeseeTheNextTile(t *testing.T) {
	forEachSize(t, 8, func(t *testing.T, _ *Backend, k kernel.Kernel, n int) {
		testboards.Check(t, 60, func(t *rapid.T) {
			grid := testboards.Grid(n, 0, 20).Draw(t, "grid")
			grid[0][0] = max(grid[0][0], 1)
			want := max(naive.Solve(naive.Move(grid, naive.Left), 1), naive.Solve(naive.Move(grid, naive.Right), 1))
			if got := afterFirstMove(k, grid).Foreseen.Tile(); got != want {
				t.Fatalf("got %d, want %d", got, want)
			}
		})
	})
}

func TestSmallAlikeBoardsAreTriedOnce(t *testing.T) {
	forEachSize(t, 6, func(t *testing.T, _ *Backend, k kernel.Kernel, n int) {
		testboards.Check(t, 20, func(t *rapid.T) {
			if next := afterFirstMove(k, testboards.Grid(n, 3, 3).Draw(t, "grid of one kind of tile")); next.Open&kernel.FarSlots != 0 {
				t.Fatalf("the open slots are %#x", next.Open)
			}
		})
	})
}

func TestKeysTellSlotsApart(t *testing.T) {
	forEachSize(t, puzzle.MaxSize, func(t *testing.T, _ *Backend, k kernel.Kernel, n int) { kerneltest.CheckKeys(t, k, n) })
}
