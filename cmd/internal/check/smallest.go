package check

import (
	"context"
	"io"
	"slices"

	"github.com/max2048/max2048/cmd/internal/mistake"
	"github.com/max2048/max2048/cmd/internal/sharp"
	"github.com/max2048/max2048/cmd/internal/status"
)

// smallestFor searches a model, not the program, for a small board on which it is wrong.
// It shrinks several of the failures so far, and any that it finds on a smaller square.
func (d *diagnosis) smallestFor(ctx context.Context, m *mistake.Model) [][]int {
	const starts = 12
	d.Progress.Set("looking for a smaller board")
	answer := func(grid [][]int) int { return m.Answer(grid, sharp.Answer(grid, d.Depth)) }
	failures := d.failures(WrongAnswer)
	failures = failures[:min(len(failures), starts)]
	if len(failures[0].Grid) > smallSize {
		failures = failures[:1] // a large board takes long, and its size is what matters
	}
	for n := 1; n < min(len(failures[0].Grid), smallSize); n++ {
		if grid := d.failureOfSize(ctx, m, n); grid != nil {
			failures = slices.Insert(failures, 0, Run{Outcome: Outcome{Fault: WrongAnswer}, Grid: grid})
		}
	}
	smallest := failures[0].Grid
	for _, start := range failures {
		modelled := Checker{Depth: d.Depth, Seed: d.Seed, Jobs: d.Jobs, Progress: status.New(io.Discard)}
		modelled.Program = func(_ context.Context, grid [][]int) (Outcome, error) {
			return Outcome{Answer: int64(answer(grid))}, nil
		}
		if grid := modelled.Shrink(ctx, start).Grid; compareSizes(grid, smallest) < 0 {
			smallest = grid
		}
	}
	return smallest
}

// failureOfSize draws boards until a model is wrong on one. A mistake that the first
// draws miss needs a board on which every move counts, so it then tries only those.
func (d *diagnosis) failureOfSize(ctx context.Context, m *mistake.Model, n int) [][]int {
	const first, draws = 2000, 100_000
	for try := 0; try < draws && ctx.Err() == nil; try++ {
		grid := drawSplit(d.rng, n)
		want := sharp.Answer(grid, d.Depth)
		if (try < first || sharp.Answer(grid, max(d.Depth-1, 0)) < want) && m.Answer(grid, want) != want {
			return grid
		}
	}
	return nil
}
