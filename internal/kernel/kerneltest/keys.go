package kerneltest

import (
	"fmt"
	"testing"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/kernel"
)

// CheckKeys requires different keys for boards that differ as little as can be: two
// tiles, of which one is in the corner, as they are and after a move on each axis.
func CheckKeys(t *testing.T, k kernel.Kernel, n int) {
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
	for cell := range n * n {
		grid := family.Fill(n, func(int, int) int { return 0 })
		grid[0][0], grid[cell/n][cell%n] = 2, 4
		k.Load(grid, Summary(grid), 1)
		check(0, kernel.RootSlots)
		for slots := k.Start(-2, 0).Open; slots != 0; slots = slots.Rest() {
			k.Expand(0, slots)
			check(1, kernel.AllSlots)
		}
	}
}
