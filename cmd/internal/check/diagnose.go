package check

import (
	"cmp"
	"context"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/max2048/max2048/cmd/internal/mistake"
	"github.com/max2048/max2048/cmd/internal/sharp"
)

// A diagnosis narrows the models down to those that give the program's every answer.
// One wrong answer fits several, and with a handful of boards half of all unknown
// mistakes would get a name. So a model must also foretell many more wrong answers.
type diagnosis struct {
	*Checker
	models []*mistake.Model
	rng    *rand.Rand
	judged int // the runs that the models have been held to
	limit  int // on the number of runs
}

const (
	// leastWrong is the number of failures that a model must get right before it is named.
	leastWrong = 16
	// round is the number of boards that are run at a time, whatever the number of cores.
	round = 4
	// patience is how many cells of models' boards may be searched for one round.
	patience = 200_000
	// keptForLater is the share of maxExtraRuns for the repeats, the smallest board and the observations.
	keptForLater = 20
)

// diagnose fills in the finding, and returns true, if a model fits.
func (c *Checker) diagnose(ctx context.Context, f *Finding) bool {
	d := diagnosis{Checker: c, models: mistake.Models(c.Depth), rng: rand.New(rand.NewPCG(c.Seed, 0)), limit: len(c.runs) + maxExtraRuns - keptForLater}
	d.judge(ctx)
	for d.run(ctx, d.tellingBoards(ctx)) {
	}
	// The rest of the small fixed boards would show a second mistake, or a wider one.
	rest := slices.DeleteFunc(suite(), func(grid [][]int) bool { return len(grid) > smallSize+1 || c.hasTried(grid) })
	for boards := range slices.Chunk(rest, round) {
		d.run(ctx, boards)
	}
	if !d.agreed(ctx) {
		return false
	}

	if smallest := d.smallestFor(ctx, d.models[0]); !c.hasTried(smallest) {
		d.limit = len(c.runs) + 1
		d.run(ctx, [][][]int{smallest})
		if len(d.models) == 0 {
			return false
		}
	}
	f.Smallest, f.Model = c.failures(WrongAnswer)[0], d.models[0]
	f.Mistake, f.Directions = f.Model.Kind, f.Model.Directions()
	if slices.ContainsFunc(d.models, func(m *mistake.Model) bool { return !slices.Equal(m.Directions(), f.Directions) }) {
		f.Directions = nil
	}
	f.Boards, f.Wrong = c.countBoards()
	return true
}

// agreed reports whether there is enough evidence, and one name for it.
func (d *diagnosis) agreed(ctx context.Context) bool {
	_, wrong := d.countBoards()
	return ctx.Err() == nil && len(d.models) > 0 && wrong >= leastWrong &&
		!slices.ContainsFunc(d.models, func(m *mistake.Model) bool { return m.Kind != d.models[0].Kind })
}

// run tries some boards, and reports whether it is worth going on.
func (d *diagnosis) run(ctx context.Context, boards [][][]int) bool {
	if len(d.models) == 0 || len(boards) == 0 || len(d.runs)+len(boards) > d.limit {
		return false
	}
	d.Progress.Set("looking for the mistake: %d boards run, %d models still fit", len(d.tried), len(d.models))
	return len(d.tryAll(ctx, boards...)) == len(boards) && d.judge(ctx)
}

// judge drops the models that differ from the program on the new runs, and reports
// whether any is left. Small boards go first, as they cost least.
func (d *diagnosis) judge(ctx context.Context) bool {
	runs := slices.Clone(d.runs[d.judged:])
	d.judged = len(d.runs)
	slices.SortStableFunc(runs, func(a, b Run) int {
		return cmp.Or(max(len(a.Grid), smallSize)-max(len(b.Grid), smallSize), len(b.Fault)-len(a.Fault))
	})
	d.models = slices.DeleteFunc(d.models, func(m *mistake.Model) bool {
		return slices.ContainsFunc(runs, func(r Run) bool {
			return ctx.Err() == nil && (!r.isNumber() || int64(m.Answer(r.Grid, r.Want)) != r.Answer)
		})
	})
	return len(d.models) > 0
}

// tellingBoards looks for a round of boards on which the models that still fit differ
// from each other or, while more failures are needed, from the right answer.
func (d *diagnosis) tellingBoards(ctx context.Context) (boards [][][]int) {
	_, wrong := d.countBoards()
	failures := d.failures(WrongAnswer)
	for spent := 0; spent < patience && len(boards) < round && len(d.models) > 0 && ctx.Err() == nil; {
		// Two at a time, so that each board costs little however many there are.
		a, b := d.models[0], d.models[d.rng.IntN(len(d.models))]
		if rival := slices.IndexFunc(d.models, func(m *mistake.Model) bool { return tellsMore(m, a) }); rival < 0 && wrong >= leastWrong {
			break
		} else if rival >= 0 && !tellsMore(a, b) {
			b = d.models[rival]
		}
		grid := drawSharp(d.rng, 2+d.rng.IntN(4))
		if d.rng.IntN(2) == 0 { // which is all that finds the rarest mistakes
			grid = mutated(d.rng, failures[d.rng.IntN(len(failures))].Grid)
		}
		want := sharp.Answer(grid, d.Depth)
		got := a.Answer(grid, want)
		isNew := !d.hasTried(grid) && !slices.ContainsFunc(boards, func(other [][]int) bool { return reflect.DeepEqual(grid, other) })
		spent += len(grid) * len(grid)
		if isNew && (wrong < leastWrong && got != want || a != b && got != b.Answer(grid, want)) {
			boards = append(boards, grid)
		}
	}
	return boards
}

// tellsMore reports whether it would change the report to tell two models apart.
func tellsMore(a, b *mistake.Model) bool {
	return a.Kind != b.Kind || a.Depth != b.Depth || !slices.Equal(a.Directions(), b.Directions()) || a.Example() != b.Example()
}
