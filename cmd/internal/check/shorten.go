package check

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/check/trace"
	"github.com/max2048/max2048/cmd/internal/words"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/sharp"
)

// shortenBudget is the most runs that the search for a shorter winning line takes.
const shortenBudget = 1000

// tenthsByLength shares that budget among the lengths of line. A short line leaves a program spare moves to make
// up for a slip, so failures are rare; and a line of over three moves is hardly easier to trace than any other.
var tenthsByLength = []int{2, 2, 4, 2}

// simplestWrongAnswer looks for the failure that is easiest to trace by hand: first for the shortest
// winning line, and then for the fewest tiles.
func (c *Checker) simplestWrongAnswer(ctx context.Context) Run {
	failure := c.shrink(ctx, c.runsWhere(Run.isWrong)[0], Run.isWrong, shrinkBudget)
	failure = c.shorten(ctx, failure, shortenBudget)

	// A tile that no moves make rules the depth out, so such a failure is worth a few more tiles.
	isNeverMade := failure.answerIsNeverMade()
	if failure.isTooHigh() && !isNeverMade {
		for r, err := range c.try(ctx, slices.Values(c.boardsNeeding(failure.Moves, shortenBudget/5))) {
			if err != nil || r.Fault == TimeOut {
				break
			}
			if r.answerIsNeverMade() {
				failure, isNeverMade = r, true
				break
			}
		}
	}
	if isNeverMade {
		return c.shrink(ctx, failure, Run.answerIsNeverMade, shrinkBudget/2)
	}
	return c.shrink(ctx, failure, Run.isWrong, shrinkBudget/2)
}

func (r Run) isTooHigh() bool { return r.isWrong() && r.Answer > int64(r.Want) }

// answerIsNeverMade reports whether it is certain that no number of moves makes the program's answer.
func (r Run) answerIsNeverMade() bool {
	return r.isTooHigh() && trace.IsNeverMade(r.Grid, r.Answer)
}

// shorten looks among fresh small boards for a wrong answer whose winning line is shorter than that
// of a failure. It tries the shortest lines first, and returns the failure itself if it finds none.
func (c *Checker) shorten(ctx context.Context, failure Run, budget int) Run {
	for moves, tenths := range tenthsByLength[:min(failure.Moves, len(tenthsByLength))] {
		c.Progress.Set("looking for a failure of %s", words.Plural(moves, "move"))
		for r, err := range c.try(ctx, slices.Values(c.boardsNeeding(moves, budget*tenths/10))) {
			if err != nil || r.Fault == TimeOut {
				return failure
			}
			if r.isWrong() {
				return r
			}
		}
	}
	return failure
}

// boardsNeeding returns up to count small boards whose winning line has so many moves, the fewest tiles first.
func (c *Checker) boardsNeeding(moves, count int) (boards [][][]int) {
	if moves < 2 {
		// On such boards a wrong answer is mostly too high, which takes the parts of a large tile.
		boards = c.drawNeeding(moves, count, scatter)
	} else {
		// On such boards a wrong answer is mostly too low, which shows best where few first moves win.
		const candidatesEach = 10
		boards = c.drawNeeding(moves, candidatesEach*count, family.DrawAny)
		sortBy(boards, c.winningOpenings)
		boards = boards[:min(len(boards), count)]
	}
	sortBy(boards, func(grid [][]int) int { return len(tilesOf(grid)) })
	return boards
}

// drawNeeding draws up to count different untried boards of 3×3 or 4×4 whose winning line has so many moves.
func (c *Checker) drawNeeding(moves, count int, draw func(*rand.Rand, int) [][]int) (boards [][][]int) {
	const drawsEach = 20
	isDrawn := map[string]bool{}
	for draws := 0; draws < drawsEach*count && len(boards) < count; draws++ {
		grid := draw(c.rng, 3+c.rng.IntN(2))
		if c.fewestMoves(grid) != moves {
			continue
		}
		if text := boardtext.Format(grid); !isDrawn[text] && !c.tried[text] {
			boards, isDrawn[text] = append(boards, grid), true
		}
	}
	return boards
}

// winningOpenings counts the pairs of first moves after which the right answer is still in reach.
func (c *Checker) winningOpenings(grid [][]int) (count int) {
	want := sharp.Answer(grid, c.Depth)
	for first := range 4 {
		afterFirst := naive.Move(grid, first)
		for second := range 4 {
			if sharp.Answer(naive.Move(afterFirst, second), c.Depth-2) == want {
				count++
			}
		}
	}
	return count
}

// sortBy sorts boards by a measure, which it takes once for each.
func sortBy(boards [][][]int, measure func([][]int) int) {
	byMeasure := map[int][][][]int{}
	for _, grid := range boards {
		value := measure(grid)
		byMeasure[value] = append(byMeasure[value], grid)
	}
	boards = boards[:0]
	for _, value := range slices.Sorted(maps.Keys(byMeasure)) {
		boards = append(boards, byMeasure[value]...)
	}
}
