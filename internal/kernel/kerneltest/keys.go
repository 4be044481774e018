package kerneltest

import (
	"fmt"
	"testing"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/kernel"
)

// CheckKeys requires different keys for boards that differ as little as can be: two
// tiles, of which one is in the corner, as they are and after a move on each axis. The
// other is any tile that sets one bit of a cell, or is 15 or 16 exponents above another.
func CheckKeys(t *testing.T, k kernel.Kernel, n int) {
	checkKeys(t, k, n, 0, n*n, 0, []int{4})

	// The other tiles stay out of the corners, whose tiles set the scale and the form.
	// Only boards that a kernel holds in one form can meet in a search. A third tile of
	// 2^20 keeps it to the form for the widest span.
	checkKeys(t, k, n, 1, n*n-1, 0, []int{2, 4, 16, 256})
	checkKeys(t, k, n, 1, n*n-1, 1<<20, []int{4, 4 << 15, 4 << 16})
}

// checkKeys puts each of the tiles in the cells from firstCell up to endCell.
func checkKeys(t *testing.T, k kernel.Kernel, n, firstCell, endCell, third int, tiles []int) {
	boards := map[string]string{} // by key
	check := func(level int, slots kernel.Slots) {
		for ; slots != 0; slots = slots.Rest() {
			key, board := k.AppendKey(nil, level, slots.First()), Describe(k.Grid(level, slots.First()))
			if other, seen := boards[fmt.Sprint(key)]; seen && other != board || len(key) > kernel.MaxKeyWords {
				t.Fatalf("%s and %s have the key %x", board, other, key)
			}
			boards[fmt.Sprint(key)] = board
		}
	}
	for cell := firstCell; cell < endCell; cell++ {
		for _, tile := range tiles {
			if tile != tiles[0] && cell > n { // One row is enough to tell tiles apart.
				break
			}
			grid := family.Fill(n, func(int, int) int { return 0 })
			grid[n-1][n-1] = third
			grid[0][0], grid[cell/n][cell%n] = 2, tile
			k.Load(grid, Summary(grid), 1)
			check(0, kernel.RootSlots)
			for slots := k.Start(-2, 0).Open; slots != 0; slots = slots.Rest() {
				k.Expand(0, slots)
				check(1, kernel.AllSlots)
			}
		}
	}
}
