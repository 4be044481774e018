package check

import (
	"context"
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/max2048/max2048/bitboard"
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
	// OnlySmall says that the model could not be asked of the larger boards.
	OnlySmall bool
	// Observations are sentences about what was seen, where no mistake fits.
	Observations []string
	// CutShort says that ctx ended before all was tried.
	CutShort bool
}

// Examine looks into a failure.
func (c *Checker) Examine(ctx context.Context, first Run) (f Finding) {
	defer c.Progress.Clear()
	defer func() { f.CutShort = ctx.Err() != nil }()
	c.rng = rand.New(rand.NewPCG(c.Seed, 0))
	f.Smallest, f.Other = first, c.repeat(ctx, first)
	if f.Other != nil || c.ignoresInput(ctx, &f) || (first.isWrong() && c.diagnose(ctx, &f)) {
		return f
	}
	isAlike := func(r Run) bool { return r.Fault == first.Fault }
	if first.isWrong() {
		f.Observations = c.facts(ctx)
	}
	f.Smallest = c.shrink(ctx, c.runsWhere(isAlike)[0], isAlike, shrinkBudget)
	if first.isWrong() || first.Fault == Crash {
		f.Observations = append(f.Observations, c.observe(ctx, f.Smallest)...)
	}
	return f
}

// isSlow reports whether a program that ran out of time did so narrowly, and is not unsteady.
func (f Finding) isSlow() bool {
	return f.Other != nil && f.Smallest.Fault == TimeOut && f.Other.Took > f.Smallest.Took/2
}

const repeats = 2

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
		isOnlySlower := again.Fault == TimeOut && first.Took > again.Took/2
		if !again.endsLike(first.Outcome) && !isOnlySlower {
			return &again
		}
	}
	return nil
}

// missingFile matches what Python, Java, Node.js and Go say of a file that is not there.
var missingFile = regexp.MustCompile(`FileNotFound(Error|Exception)|NoSuchFileException|ENOENT|open \S+: no such file`)

// ignoresInput names that mistake if the program ends alike on all boards, and reads none. One
// that crashes must have failed to open a file, or it may just not have come so far. One that
// maps its input or opens /dev/stdin leaves a file where it was, so a pipe must stay full too.
func (c *Checker) ignoresInput(ctx context.Context, f *Finding) bool {
	first := f.Smallest
	if !first.Unread || first.Fault == TimeOut || (first.Fault == Crash && !missingFile.MatchString(first.Stderr)) {
		return false
	}
	c.tryAll(ctx, [][]int{{4}}, [][]int{{64}}, [][]int{{8, 8}, {0, 16}})
	onPipe, err := c.OnPipe(ctx, first.Grid)
	isOther := func(o Outcome) bool { return !o.Unread || o.Answer != first.Answer || o.Detail != first.Detail }
	if err != nil || isOther(onPipe) || slices.ContainsFunc(c.runs, func(r Run) bool { return isOther(r.Outcome) }) {
		return false
	}
	f.Mistake, f.Boards, f.Wrong = mistake.IgnoresInput, len(c.tried), len(c.runsWhere(Run.hasFailed))
	return true
}
