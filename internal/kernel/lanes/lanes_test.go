package lanes

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

// forEachKernelAndSize runs a test for every vector kernel that runs here.
func forEachKernelAndSize(t *testing.T, test func(t *testing.T, k *Kernel, n int)) {
	for _, name := range Names {
		t.Run(name, func(t *testing.T) {
			k := New(name)
			if k == nil {
				t.Skipf("this CPU or build has no %s", name)
			}
			for n := kernel.MaxSize; n >= 1; n-- { // so that each size meets a larger one's leavings
				t.Run(fmt.Sprint(n), func(t *testing.T) { test(t, k, n) })
			}
		})
	}
}

func (k *Kernel) rowsOf(n *kernel.Node, slot kernel.Slot) [][]int {
	rows, columns := extentOf(n, slot)
	lines := make([][]int, columns)
	for column := range lines {
		for row := range rows {
			cells := slices.Concat(levelOf(n).first[row][n.Places[slot]:][:16], levelOf(n).second[row][slot][:])
			lines[column] = append(lines[column], kernel.Rank(cells[column]&^0x80).Tile())
		}
	}
	return lines
}

// afterFirstMove returns the node that a grid's first slot leads to.
func (k *Kernel) afterFirstMove(grid [][]int) *kernel.Node {
	k.Load(grid, kernel.Summary{}, 2)
	root := k.stack.Root
	root.Start(1, 0)
	k.stack.MovesFor(root).Expand(root)
	return root.Next
}

func TestEachMoveFollowsTheNaiveRule(t *testing.T) {
	forEachKernelAndSize(t, func(t *testing.T, k *Kernel, n int) {
		testboards.Check(t, 60, func(t *rapid.T) {
			testboards.CheckKernel(t, k, k.code.bySize[n].Summarize, testboards.Grid(n, 0, 20).Draw(t, "grid"), k.rowsOf)
		})
	})
}

// Random boards seldom crop to the rarer shapes, so this starts from each extent.
func TestEveryExtentFollowsTheNaiveRule(t *testing.T) {
	forEachKernelAndSize(t, func(t *testing.T, k *Kernel, n int) {
		for height := 1; height <= n; height++ {
			testboards.Check(t, 4, func(t *rapid.T) {
				grid := testboards.Grid(n, 0, 20).Draw(t, "grid")
				for row := range grid {
					grid[row][0] = 1 << row // a column that merges nothing
					if row >= height {
						clear(grid[row])
					}
				}
				testboards.CheckKernel(t, k, k.code.bySize[n].Summarize, grid, k.rowsOf)
			})
		}
	})
}

func TestSmallBoardsSeeTheNextTileComing(t *testing.T) {
	forEachKernelAndSize(t, func(t *testing.T, k *Kernel, n int) {
		if n > 8 {
			return
		}
		testboards.Check(t, 60, func(t *rapid.T) {
			grid := testboards.Grid(n, 0, 20).Draw(t, "grid")
			want := max(naive.Solve(naive.Move(grid, naive.Left), 1), naive.Solve(naive.Move(grid, naive.Right), 1))
			if got := k.afterFirstMove(grid).Coming.Tile(); got != want {
				t.Fatalf("got %d, want %d", got, want)
			}
		})
	})
}

func TestSmallBoardsThatAreAlikeAreTriedOnce(t *testing.T) {
	forEachKernelAndSize(t, func(t *testing.T, k *Kernel, n int) {
		if n > 6 {
			return
		}
		testboards.Check(t, 20, func(t *rapid.T) {
			next := k.afterFirstMove(testboards.Grid(n, 3, 3).Draw(t, "grid of one kind of tile"))
			if far := kernel.Far.Alone() | (kernel.Far | kernel.Along).Alone(); next.Open&far != 0 {
				t.Fatalf("the open slots are %#x", next.Open)
			}
		})
	})
}

func TestKeysTellSlotsApart(t *testing.T) {
	forEachKernelAndSize(t, func(t *testing.T, k *Kernel, n int) {
		grid, keys := testboards.Grid(n, 1, 1).Example(0), map[string]bool{}
		for cell := range n * n {
			for _, row := range grid {
				clear(row)
			}
			grid[cell/n][cell%n] = 2
			k.Load(grid, kernel.Summary{}, 1)
			keys[fmt.Sprint(k.AppendKey(nil, k.stack.Root, kernel.Along))] = true
		}
		if len(keys) != n*n {
			t.Errorf("%d keys for %d boards", len(keys), n*n)
		}
	})
}
