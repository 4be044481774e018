package lanes

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/kernel"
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
	rows, columns := n.ExtentOf(slot)
	lines := make([][]int, columns)
	for column := range lines {
		for row := range rows {
			lines[column] = append(lines[column], kernel.Rank(k.levels[n.Level].cells[column/16][row][slot][column%16]&^0x80).Tile())
		}
	}
	return lines
}

func TestEachMoveFollowsTheNaiveRule(t *testing.T) {
	forEachKernelAndSize(t, func(t *testing.T, k *Kernel, n int) {
		testboards.Check(t, 60, func(t *rapid.T) {
			testboards.CheckKernel(t, k, k.code.bySize[n].Summarize, testboards.Grid(n, 0, 20).Draw(t, "grid"), k.rowsOf)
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
			k.Load(grid, kernel.Summary{Seen: 2, Sum: 2}, 1)
			keys[fmt.Sprint(k.AppendKey(nil, k.stack.Root, kernel.Along))] = true
		}
		if len(keys) != n*n {
			t.Errorf("%d keys for %d boards", len(keys), n*n)
		}
	})
}
