package check

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/check/mistake"
	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/sharp"
	"github.com/max2048/max2048/solver"
)

// A NamedMistake is a known mistake that gives the program's answers.
type NamedMistake struct {
	*mistake.Kind
	// Model is the closest model of the mistake, if the mistake has models.
	Model *mistake.Model
	// Directions are those of the model, unless others would fit as well.
	Directions bitboard.Line
	// Boards counts those on which the mistake gives the program's answer, and Wrong the failures among them.
	Boards, Wrong int
	// OnlySmall says that the model could not be asked of the larger boards.
	OnlySmall bool
	// HasPatch says that the program is right on 1×1 boards, where the model is not.
	HasPatch bool
}

// A trial narrows the models down to those that give the program's every answer.
// One wrong answer fits several models, and with a handful of boards half of all unknown
// mistakes would get a name. So a model must also foretell many more wrong answers.
type trial struct {
	*Checker
	models      []*mistake.Model // those that still fit
	largestSize int              // The models can be asked up to this N.
	judged      int              // how many of the runs the models have been held to
	runLimit    int
}

const (
	// leastWrong is the number of failures that a model must get right before it is named.
	leastWrong = 16
	// maxExtraRuns is the most runs that the search for a name takes.
	maxExtraRuns = 200
	// keptForLater is the share of those runs for the repeats, and for the last tests of a model.
	keptForLater = 40
	// deepCost is how many times longer a model takes where it can be asked only of small boards.
	deepCost = 20
)

// nameMistake returns the mistake that fits and its smallest failure, or nil.
func (c *Checker) nameMistake(ctx context.Context) (*NamedMistake, Run) {
	t := trial{
		Checker: c, models: mistake.Models(c.Depth), largestSize: mistake.LargestSize(c.Depth),
		runLimit: len(c.runs) + maxExtraRuns - keptForLater,
	}
	t.judge(ctx)
	for t.run(ctx, t.tellingBoards(ctx)) {
	}
	// The rest of the small fixed boards would show a second mistake, or a wider one.
	rest := slices.DeleteFunc(sharp.Suite(), func(grid [][]int) bool { return len(grid) > smallSize+1 || c.hasTried(grid) })
	for boards := range slices.Chunk(rest, round) {
		t.run(ctx, boards)
	}
	if ctx.Err() != nil || !t.hasOneName() || !t.hasEnoughFailures() || !t.withstandsVariants(ctx) {
		return nil, Run{}
	}
	return t.verdict(), t.failures()[0]
}

func (t *trial) verdict() *NamedMistake {
	best := t.models[0]
	named := &NamedMistake{Kind: best.Kind, Model: best, Directions: best.Directions(), Wrong: len(t.failures())}
	if slices.ContainsFunc(t.models, func(m *mistake.Model) bool { return !slices.Equal(m.Directions(), named.Directions) }) {
		named.Directions = nil
	}
	for _, r := range t.runsWhere(func(Run) bool { return true }) {
		switch {
		case !t.canAsk(best, r):
			named.OnlySmall = true
		case mayBePatched(r) && !foretells(best, r):
			named.HasPatch = true
		default:
			named.Boards++
		}
	}
	return named
}

func (t *trial) canAsk(m *mistake.Model, r Run) bool {
	return m.IsDepth() || len(r.Grid) <= t.largestSize
}

// mayBePatched reports whether a run is a pass at N = 1. Many people mend that case with a line of its own.
func mayBePatched(r Run) bool { return len(r.Grid) == 1 && !r.hasFailed() }

func foretells(m *mistake.Model, r Run) bool { return int64(m.Answer(r.Grid, r.Want)) == r.Answer }

// contradicts reports whether a run shows that the program does not behave like a model.
func (t *trial) contradicts(r Run, m *mistake.Model) bool {
	if !r.isNumber() {
		return true
	}
	return t.canAsk(m, r) && !mayBePatched(r) && !foretells(m, r)
}

// run tries some boards, and reports whether it is worth going on.
func (t *trial) run(ctx context.Context, boards [][][]int) bool {
	if len(t.models) == 0 || len(boards) == 0 || len(t.runs)+len(boards) > t.runLimit {
		return false
	}
	t.Progress.Set("looking for the mistake: %d boards run, %d models still fit", len(t.tried), len(t.models))
	ranAll := len(t.tryAll(ctx, boards...)) == len(boards)
	return t.judge(ctx) && ranAll
}

// judge drops the models that differ from the program on the new runs, and reports whether any is left.
func (t *trial) judge(ctx context.Context) bool {
	runs := slices.Clone(t.runs[t.judged:])
	t.judged = len(t.runs)
	// Small boards cost least, and among those the failures drop the most models.
	slices.SortStableFunc(runs, func(a, b Run) int {
		bySize := max(len(a.Grid), smallSize) - max(len(b.Grid), smallSize)
		return cmp.Or(bySize, cmp.Compare(b.Fault, a.Fault))
	})
	t.models = slices.DeleteFunc(t.models, func(m *mistake.Model) bool {
		return slices.ContainsFunc(runs, func(r Run) bool { return ctx.Err() == nil && t.contradicts(r, m) })
	})
	return len(t.models) > 0
}

// failures returns the wrong answers that the first model has foretold, the simplest board first.
func (t *trial) failures() []Run {
	if len(t.models) == 0 {
		return nil
	}
	return t.runsWhere(func(r Run) bool { return r.isWrong() && t.canAsk(t.models[0], r) })
}

func (t *trial) hasOneName() bool {
	isOtherKind := func(m *mistake.Model) bool { return m.Kind != t.models[0].Kind }
	return len(t.models) > 0 && !slices.ContainsFunc(t.models, isOtherKind)
}

// hasEnoughFailures requires many failures, on boards with different numbers of tiles.
func (t *trial) hasEnoughFailures() bool {
	failures := t.failures()
	hasOtherCount := func(r Run) bool { return len(tilesOf(r.Grid)) != len(tilesOf(failures[0].Grid)) }
	return len(failures) >= leastWrong && slices.ContainsFunc(failures, hasOtherCount)
}

// cost scales the work that is done on models.
func (t *trial) cost() int {
	if t.largestSize < solver.MaxSize && !t.models[0].IsDepth() {
		return deepCost
	}
	return 1
}

// withstandsVariants runs the boards on which another mistake would most likely part from the model:
// its smallest failure, also halved, turned and mirrored; and any boards of few tiles that the model has.
func (t *trial) withstandsVariants(ctx context.Context) bool {
	m := t.models[0]
	for _, grid := range m.SparseBoards() { // The judge may not give these, so they count as no failure.
		outcome, err := t.Program(ctx, grid)
		if err != nil || !foretells(m, Run{Outcome: outcome, Grid: grid, Want: sharp.Answer(grid, t.Depth)}) {
			return false
		}
	}
	smallest := t.smallestFor(ctx, m)
	variants := append(naive.Symmetries(smallest), scaled(smallest, -1), scaled(t.failures()[0].Grid, -1))
	t.runLimit = len(t.runs) + len(variants)
	return t.run(ctx, variants)
}

// smallestFor shrinks the failures on a model, which costs far less than on the program.
func (t *trial) smallestFor(ctx context.Context, m *mistake.Model) [][]int {
	t.Progress.Set("looking for a smaller board")
	modelled := Checker{Depth: t.Depth, Jobs: t.Jobs, Progress: cli.NewStatusLine(io.Discard), rng: t.rng}
	modelled.Program = func(_ context.Context, grid [][]int) (Outcome, error) {
		return Outcome{Answer: int64(m.Answer(grid, sharp.Answer(grid, t.Depth)))}, nil
	}
	// The program has shown that it is right at N = 1, whatever the model is.
	isPatched := slices.ContainsFunc(t.runs, mayBePatched)
	isWrong := func(r Run) bool { return r.isWrong() && (len(r.Grid) > 1 || !isPatched) }

	const cheaper = 4 // so a model gets this many times the runs
	smallest := t.failures()[0]
	smallest = modelled.shrink(ctx, smallest, isWrong, shrinkBudget/t.cost())
	smallest = modelled.shorten(ctx, smallest, cheaper*shortenBudget/t.cost())
	return modelled.shrink(ctx, smallest, isWrong, shrinkBudget/t.cost()).Grid
}
