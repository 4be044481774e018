package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/mistake"
)

// A Finding is all that is known of a failure.
type Finding struct {
	Smallest Run
	// Other is set if the program is unsteady: it is what it did on that board another time.
	Other *Run
	// Mistake is the one that the program behaves like, if any, and Model the closest model of it.
	Mistake *mistake.Kind
	Model   *mistake.Model
	// Directions is those of the model, unless others would fit as well.
	Directions bitboard.Line
	// Boards counts those on which the mistake gives the program's answer, and Wrong how many of them are failures.
	Boards, Wrong int
	// Observations are sentences about what was seen, where no mistake fits.
	Observations []string
	// CutShort says that ctx ended before all was tried.
	CutShort bool
}

// Examine looks into a failure. Apart from shrinking it, that takes at most maxExtraRuns.
func (c *Checker) Examine(ctx context.Context, first Run) (f Finding) {
	defer c.Progress.Clear()
	defer func() { f.CutShort = ctx.Err() != nil }()
	f = (Finding{Smallest: first, Other: c.repeat(ctx, first)})
	if f.Other != nil {
		return f
	}
	if first.Unread && c.ignoresInput(ctx, &f) || first.Fault == WrongAnswer && c.diagnose(ctx, &f) {
		return f
	}
	f.Smallest = c.Shrink(ctx, c.failures(first.Fault)[0])
	f.Observations = c.observe(ctx, f.Smallest)
	return f
}

const (
	maxExtraRuns = 200
	repeats      = 2
)

// tryAll runs the program on some boards, and returns the runs up to any error.
func (c *Checker) tryAll(ctx context.Context, boards ...[][]int) (runs []Run) {
	for r, err := range c.try(ctx, slices.Values(boards)) {
		if err != nil {
			break
		}
		runs = append(runs, r)
	}
	return runs
}

// repeat runs a board again, and returns any run that ends otherwise.
func (c *Checker) repeat(ctx context.Context, first Run) *Run {
	c.Progress.Set("running the board again")
	count := repeats
	if first.Fault == TimeOut {
		count = 1
	}
	for _, again := range c.tryAll(ctx, slices.Repeat([][][]int{first.Grid}, count)...) {
		if !again.endsLike(first.Outcome) {
			return &again
		}
	}
	return nil
}

// ignoresInput names that mistake if the program reads no board, and ends alike on all.
func (c *Checker) ignoresInput(ctx context.Context, f *Finding) bool {
	if f.Smallest.Fault == TimeOut { // which may have come before it could read
		return false
	}
	c.tryAll(ctx, [][]int{{4}}, [][]int{{64}}, [][]int{{8, 8}, {0, 16}})
	if ctx.Err() != nil || slices.ContainsFunc(c.runs, func(r Run) bool { return !r.Unread || r.Answer != f.Smallest.Answer }) {
		return false
	}
	f.Mistake = mistake.IgnoresInput
	f.Boards, f.Wrong = c.countBoards()
	return true
}

// countBoards counts the distinct boards that were run, and the failures among them.
func (c *Checker) countBoards() (boards, wrong int) {
	failed := map[string]bool{}
	for _, r := range c.runs {
		if r.Fault != None {
			failed[boardtext.Format(r.Grid)] = true
		}
	}
	return len(c.tried), len(failed)
}

// failures returns the runs that had a fault, the smallest board first.
func (c *Checker) failures(fault Fault) []Run {
	runs := slices.DeleteFunc(slices.Clone(c.runs), func(r Run) bool { return r.Fault != fault })
	slices.SortStableFunc(runs, func(a, b Run) int { return compareSizes(a.Grid, b.Grid) })
	return runs
}

// compareSizes goes by N, then by the number of tiles, and then by the largest.
func compareSizes(a, b [][]int) int {
	largest := func(grid [][]int) int { return slices.Max(slices.Concat(grid...)) }
	return cmp.Or(len(a)-len(b), len(cellsWithTiles(a))-len(cellsWithTiles(b)), largest(a)-largest(b))
}
