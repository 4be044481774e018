package answer

import (
	"context"
	"testing"
	"time"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
	"github.com/max2048/max2048/solver"
)

// Wherever the time runs out, the figures must agree with each other and with the line.
func TestNoFigureIsBelowWhatAnotherShows(t *testing.T) {
	grid := family.Random[3].Take(20, 1, 1)[0]
	for _, timeout := range []time.Duration{1, time.Millisecond, 30 * time.Millisecond, 200 * time.Millisecond} {
		// Without a time of its own, the first search takes all that ctx has, as when a person stops it.
		for _, own := range []time.Duration{timeout, 0} {
			ctx, cancel := context.WithTimeout(context.Background(), timeout)
			a, err := Find(ctx, &Question{Grid: grid, Depth: 20, Timeout: own, Moves: true, FirstMoves: true, FirstLines: true}, solver.Options{})
			cancel()
			if err != nil || !a.IsCutShort || naive.Largest(testboards.Play(grid, a.Moves)) != a.Tile {
				t.Fatalf("%+v, %v", a, err)
			}
			for move, m := range a.FirstMoves {
				startsTheLine := len(a.Moves) > 0 && int(a.Moves[0]) == move
				if m.Tile > a.Tile || m.UpperBound > a.UpperBound || m.Tile > m.UpperBound || (startsTheLine && m.Tile != a.Tile) {
					t.Errorf("after %v: %+v, with %+v", timeout, a.Result, *a.FirstMoves)
				}
				if int(m.Moves[0]) != move || naive.Largest(testboards.Play(grid, m.Moves)) != m.Tile {
					t.Errorf("after %v, the line of move %d does not make its tile: %+v", timeout, move, m)
				}
			}
		}
	}
}
