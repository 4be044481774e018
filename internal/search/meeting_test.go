package search

import (
	"math/rand/v2"
	"testing"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/puzzle"
)

// withTwoHalves draws a board with two 64s anywhere, among tiles that may add up to a third.
func withTwoHalves(rng *rand.Rand, n int) [][]int {
	kinds, density := 1+rng.IntN(5), 0.2+rng.Float64()
	grid := family.Fill(n, func(int, int) int {
		if rng.Float64() > density {
			return 0
		}
		return 1 + rng.IntN(kinds)
	})
	for _, cell := range rng.Perm(n * n)[:2] {
		grid[cell/n][cell%n] = 64
	}
	return grid
}

func TestMeetingBoundAgainstExhaustiveSearch(t *testing.T) {
	check := func(t *testing.T, e *Engine) {
		rng, w, closed, boards := rand.New(rand.NewPCG(1, 2)), &e.takeJob().worker, 0, 6000
		if testing.Short() {
			boards /= 5
		}
		for i := range boards {
			grid := withTwoHalves(rng, 2+i%7)
			if i%16 == 0 {
				grid = withTwoHalves(rng, 9+rng.IntN(puzzle.MaxSize-8))
			}
			w.load(grid, e.Summarize(grid), meetingMoves)
			root := w.start(goal{puzzle.ExponentOf(128), meetingMoves})
			for slots := root.Open &^ w.meetingBound(0, root); slots != 0; slots = slots.Rest() {
				first := naive.Left + int(slots.First()&kernel.Along)
				closed++
				if max(naive.Solve(naive.Move(grid, first), 2), naive.Solve(naive.Move(grid, first+1), 2)) >= 128 {
					t.Fatalf("%v: slot %d is closed, but makes the target", grid, slots.First())
				}
			}
		}
		if closed < boards/10 {
			t.Errorf("only %d slots of %d boards were closed", closed, boards)
		}
	}
	forEachEngine(t, check)
	t.Run("plain", func(t *testing.T) { check(t, plainEngine()) })
}
