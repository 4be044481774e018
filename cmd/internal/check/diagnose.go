package check

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/max2048/max2048/cmd/internal/mistake"
	"github.com/max2048/max2048/cmd/internal/status"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/sharp"
	"github.com/max2048/max2048/solver"
)

// A diagnosis narrows the models down to those that give the program's every answer.
// One wrong answer fits several, and with a handful of boards half of all unknown
// mistakes would get a name. So a model must also foretell many more wrong answers.
type diagnosis struct {
	*Checker
	models []*mistake.Model
	size   int // The models can be asked up to this N.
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
	// maxExtraRuns is the most runs that the search for a name takes.
	maxExtraRuns = 200
	// keptForLater is the share of those for the repeats, and for the last tests of a model.
	keptForLater = 40
	// deepCost is how many times longer a model takes where it can be asked only of small boards.
	deepCost = 20
)

// diagnose fills in the finding, and returns true, if a model fits.
func (c *Checker) diagnose(ctx context.Context, f *Finding) bool {
	d := diagnosis{Checker: c, models: mistake.Models(c.Depth), size: mistake.LargestSize(c.Depth), limit: len(c.runs) + maxExtraRuns - keptForLater}
	d.judge(ctx)
	for d.run(ctx, d.tellingBoards(ctx)) {
	}
	// The rest of the small fixed boards would show a second mistake, or a wider one.
	rest := slices.DeleteFunc(sharp.Suite(), func(grid [][]int) bool { return len(grid) > smallSize+1 || c.hasTried(grid) })
	for boards := range slices.Chunk(rest, round) {
		d.run(ctx, boards)
	}
	if !d.agreed(ctx) || !d.withstandsVariants(ctx) {
		return false
	}

	f.Smallest, f.Model = d.failures()[0], d.models[0]
	f.Mistake, f.Directions = f.Model.Kind, f.Model.Directions()
	if slices.ContainsFunc(d.models, func(m *mistake.Model) bool { return !slices.Equal(m.Directions(), f.Directions) }) {
		f.Directions = nil
	}
	f.Boards, f.Wrong = len(c.runsWhere(func(r Run) bool { return d.canAsk(f.Model, r) })), len(d.failures())
	f.OnlySmall = f.Boards < len(c.tried)
	return true
}

func (d *diagnosis) canAsk(m *mistake.Model, r Run) bool { return m.IsDepth() || len(r.Grid) <= d.size }

// failures returns the wrong answers that the first model has foretold, the smallest board first.
func (d *diagnosis) failures() []Run {
	return d.runsWhere(func(r Run) bool { return r.isWrong() && len(d.models) > 0 && d.canAsk(d.models[0], r) })
}

// cost scales the work that is done on models.
func (d *diagnosis) cost() int {
	if d.size < solver.MaxSize && !d.models[0].IsDepth() {
		return deepCost
	}
	return 1
}

// agreed reports whether there is enough evidence, of more than one kind, and one name for it.
func (d *diagnosis) agreed(ctx context.Context) bool {
	failures := d.failures()
	differs := func(r Run) bool { return len(tilesOf(r.Grid)) != len(tilesOf(failures[0].Grid)) }
	return ctx.Err() == nil && len(failures) >= leastWrong && slices.ContainsFunc(failures, differs) &&
		!slices.ContainsFunc(d.models, func(m *mistake.Model) bool { return m.Kind != d.models[0].Kind })
}

// withstandsVariants runs the boards on which another mistake would most likely part from
// the model: its smallest failure, also halved, turned and mirrored; and any of few tiles.
func (d *diagnosis) withstandsVariants(ctx context.Context) bool {
	m := d.models[0]
	for _, grid := range m.SparseBoards() { // The judge may not give these, so they count as no failure.
		if outcome, err := d.Program(ctx, grid); err != nil || outcome.Answer != int64(m.Answer(grid, sharp.Answer(grid, d.Depth))) {
			return false
		}
	}
	smallest := d.smallestFor(ctx, m)
	variants := append(naive.Symmetries(smallest), scaled(smallest, -1), scaled(d.failures()[0].Grid, -1))
	d.limit = len(d.runs) + len(variants)
	return d.run(ctx, variants)
}

// smallestFor shrinks several of the failures on a model, which costs far less than on the program.
func (d *diagnosis) smallestFor(ctx context.Context, m *mistake.Model) [][]int {
	const starts, firstBudget = 12, 20_000
	d.Progress.Set("looking for a smaller board")
	failures, budget := d.failures(), firstBudget/d.cost()
	if len(failures[0].Grid) > smallSize { // A large board takes long, and its size is what matters.
		failures, budget = failures[:1], shrinkBudget
	}
	smallest := failures[0].Grid
	for _, start := range failures[:min(len(failures), starts)] {
		modelled := Checker{Depth: d.Depth, Jobs: d.Jobs, Progress: status.New(io.Discard), rng: d.rng}
		modelled.Program = func(_ context.Context, grid [][]int) (Outcome, error) {
			return Outcome{Answer: int64(m.Answer(grid, sharp.Answer(grid, d.Depth)))}, nil
		}
		if grid := modelled.shrink(ctx, start, Run.isWrong, budget).Grid; compareSizes(grid, smallest) < 0 {
			smallest = grid
		}
		budget = shrinkBudget / d.cost()
	}
	return smallest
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
			return ctx.Err() == nil && (!r.isNumber() || (d.canAsk(m, r) && int64(m.Answer(r.Grid, r.Want)) != r.Answer))
		})
	})
	return len(d.models) > 0
}

// tellingBoards looks for a round of boards on which the models that still fit differ
// from each other or, while more failures are needed, from the right answer.
func (d *diagnosis) tellingBoards(ctx context.Context) (boards [][][]int) {
	failures := d.failures()
	wrong := len(failures)
	for spent := 0; spent < patience && len(boards) < round && len(d.models) > 0 && ctx.Err() == nil; {
		// Two at a time, so that each board costs little however many there are.
		a, b := d.models[0], d.models[d.rng.IntN(len(d.models))]
		if rival := slices.IndexFunc(d.models, func(m *mistake.Model) bool { return tellsMore(m, a) }); rival < 0 && wrong >= leastWrong {
			break
		} else if rival >= 0 && !tellsMore(a, b) {
			b = d.models[rival]
		}
		grid := d.draw(min(2+d.rng.IntN(4), d.size))
		if wrong > 0 && d.rng.IntN(2) == 0 { // This is all that finds the rarest mistakes.
			if like := failures[d.rng.IntN(wrong)]; d.canAsk(b, like) {
				grid = mutated(d.rng, like.Grid)
			}
		}
		want := sharp.Answer(grid, d.Depth)
		got := a.Answer(grid, want)
		isNew := !d.hasTried(grid) && !slices.ContainsFunc(boards, func(other [][]int) bool { return isSame(grid, other) })
		spent += len(grid) * len(grid) * d.cost()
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
