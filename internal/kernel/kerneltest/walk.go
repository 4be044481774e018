package kerneltest

import (
	"cmp"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/puzzle"
)

// Depth is the depth to which Walk loads a grid.
const Depth = 4

// Summary summarizes a grid in plain Go.
func Summary(grid [][]int) kernel.Summary {
	seen, sum := kernel.Summarize(grid)
	return kernel.Summary{Seen: seen, Sum: sum}
}

// Walk takes a kernel down a random path from a grid, in lockstep with the plain
// one. At each level it draws a new floor and new spare masses, so that every
// count is put to the test, as few would be under the goal of one search. It may
// change two cells of the grid first.
func Walk(t *rapid.T, tested kernel.Kernel, summarize kernel.Summarizer, grid [][]int) {
	if rapid.Bool().Draw(t, "two large tiles") { // for the outlines
		largest := naive.Largest(grid)
		for range 2 {
			at := rapid.IntRange(0, len(grid)*len(grid)-1).Draw(t, "cell")
			grid[at/len(grid)][at%len(grid)] = min(4*largest, 1<<21)
		}
	}
	summary := Summary(grid)
	if seen, sum := summarize(grid); seen != summary.Seen || sum != summary.Sum {
		t.Fatalf("the summary is %#x and %d, want %+v", seen, sum, summary)
	}
	if summary.Sum == 0 {
		return // an empty grid is never loaded
	}
	k, largest := &Lockstep{Kernel: tested, T: t}, summary.Largest()
	drawFloor := func() puzzle.Exponent {
		return largest - puzzle.Exponent(rapid.IntRange(-1, 4).Draw(t, "below the largest"))
	}
	drawSpare := func(floor puzzle.Exponent) int32 {
		floor = max(floor, 0)
		return rapid.Int32Range(0, min(60, int32(1)<<29>>floor)).Draw(t, "spare tiles") << floor
	}

	k.Load(grid, summary, Depth)
	k.Mass(puzzle.Exponent(rapid.IntRange(-1, int(largest)+1).Draw(t, "from")))
	floor, boards := drawFloor(), kernel.RootSlots
	k.Start(floor, drawSpare(floor))
	for level := range Depth {
		floor = drawFloor()
		k.got.Floor, k.want.Floor = floor-1, floor-1
		for slot := range k.got.Spare {
			k.got.Spare[slot] = drawSpare(floor)
		}
		k.want.Spare = k.got.Spare
		var slots kernel.Slots
		for slot := range kernel.Slot(4) {
			slots |= slot.Alone().If(boards.Has(slot) && rapid.Bool().Draw(t, "open"))
		}
		slots = cmp.Or(slots, kernel.NearAlong.Alone())
		// A kernel may work on a second slot beside the first, so go through several as a search does.
		marked := largest
		for more := true; more && slots != 0; slots = slots.Rest() {
			if rapid.Bool().Draw(t, "look first") {
				k.Probe(level, slots)
				k.Outline(level, slots, marked, new([2]kernel.Outline))
			}
			largest = k.Expand(level, slots).Largest
			more = rapid.Bool().Draw(t, "the next slot too")
		}
		boards = kernel.AllSlots
	}
}
