package check

import (
	"context"
	"slices"

	"github.com/max2048/max2048/cmd/internal/check/mistake"
	"github.com/max2048/max2048/internal/sharp"
)

const (
	// round is the number of boards that are run at a time, whatever the number of cores.
	round = 4
	// patience is how many cells of models' boards may be searched for one round.
	patience = 200_000
)

// tellingBoards looks for a round of boards on which the models that still fit differ from each
// other or, while more failures are needed, from the right answer.
func (t *trial) tellingBoards(ctx context.Context) (boards [][][]int) {
	if len(t.models) == 0 {
		return nil
	}
	failures, leader := t.failures(), t.models[0]
	needsFailures := len(failures) < leastWrong
	rivals := slices.DeleteFunc(slices.Clone(t.models), leader.ReadsLike)
	if !needsFailures && len(rivals) == 0 {
		return nil
	}
	for spent := 0; spent < patience && len(boards) < round && ctx.Err() == nil; {
		// The leader meets one rival at a time, so that a board costs little however many there are.
		rival := leader
		if len(rivals) > 0 {
			rival = rivals[t.rng.IntN(len(rivals))]
		}
		grid := t.candidate(failures, rival)
		spent += len(grid) * len(grid) * t.cost()
		if t.hasTried(grid) || slices.ContainsFunc(boards, func(other [][]int) bool { return isSame(grid, other) }) {
			continue
		}
		want := sharp.Answer(grid, t.Depth)
		foretold := leader.Answer(grid, want)
		givesFailure := needsFailures && foretold != want
		if givesFailure || (rival != leader && rival.Answer(grid, want) != foretold) {
			boards = append(boards, grid)
		}
	}
	return boards
}

// candidate draws a small board. Half the time it varies a failure instead, which is all that
// finds the rarest mistakes.
func (t *trial) candidate(failures []Run, rival *mistake.Model) [][]int {
	if len(failures) > 0 && t.rng.IntN(2) == 0 {
		if like := failures[t.rng.IntN(len(failures))]; t.canAsk(rival, like) {
			return mutated(t.rng, like.Grid)
		}
	}
	return t.draw(min(2+t.rng.IntN(4), t.largestSize))
}
