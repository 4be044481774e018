package check

import (
	"context"
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/max2048/max2048/cmd/internal/check/mistake"
	"github.com/max2048/max2048/cmd/internal/check/trace"
	"github.com/max2048/max2048/cmd/internal/words"
)

// A Diagnosis is all that is known of a failure.
type Diagnosis struct {
	Smallest Run
	// Other is set if the program is unsteady: it is what the program did on that board another time.
	Other *Run
	// Named is the known mistake that the program behaves like, if there is one.
	Named *NamedMistake
	// Facts are sentences about the program's answers, where no mistake fits.
	Facts []words.Message
	// AnswerIsNeverMade says that no number of moves makes the program's answer on the smallest board.
	AnswerIsNeverMade bool
	// Finding is what the boards that the program printed show, or nil.
	Finding trace.Finding
	// Printing says why there is no finding.
	Printing Printing
	// CutShort says that ctx ended before all was tried.
	CutShort bool
}

// Printing is how a program's standard error was of no use.
type Printing int

// The ways.
const (
	NoBoards Printing = iota
	UnreadableBoards
	CutOffBoards
	TooFewBoards
)

// Examine looks into a failure.
func (c *Checker) Examine(ctx context.Context, first Run) (d Diagnosis) {
	defer c.Progress.Clear()
	defer func() { d.CutShort = ctx.Err() != nil }()
	c.rng = rand.New(rand.NewPCG(c.Seed, 0))
	d.Smallest = first
	if first.wasStillPrinting() {
		return d
	}
	if d.Other = c.repeat(ctx, first); d.Other != nil {
		return d
	}
	if c.ignoresInput(ctx, first) {
		d.Named = &NamedMistake{Kind: mistake.IgnoresInput, Boards: len(c.tried), Wrong: len(c.runsWhere(Run.hasFailed))}
		return d
	}

	if first.isWrong() {
		d.Named, d.Smallest = c.nameMistake(ctx)
	}
	switch {
	case d.Named != nil:
	case first.isWrong():
		d.Facts = c.findFacts(ctx)
		d.Smallest = c.simplestWrongAnswer(ctx)
		d.Facts = append(d.Facts, c.mergesNothing()...)
		d.AnswerIsNeverMade = d.Smallest.answerIsNeverMade()
	default:
		isAlike := func(r Run) bool { return r.Fault == first.Fault }
		d.Smallest = c.shrink(ctx, c.runsWhere(isAlike)[0], isAlike, shrinkBudget)
	}
	if first.isWrong() || first.Fault == Crash {
		d.Finding, d.Printing = c.readPrintedBoards(ctx, d.Smallest)
	}
	return d
}

// isSlow reports whether a program that ran out of time did so narrowly, and is not unsteady.
func (d Diagnosis) isSlow() bool {
	return d.Other != nil && d.Smallest.Fault == TimeOut && d.Other.Took > d.Smallest.Took/2
}

const repeats = 2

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

// ignoresInput reports whether the program ends alike on all boards, and reads none.
func (c *Checker) ignoresInput(ctx context.Context, first Run) bool {
	// A program that crashes may just not have come so far, unless it shows that it wanted a file.
	// C and C++ say nothing of a missing file, and crash later on the board that they did not get.
	wantsFile := missingFile.MatchString(first.Stderr) || (first.isMemoryFault() && c.OpensFiles)
	mayHaveEndedEarly := first.Fault == TimeOut || (first.Fault == Crash && !wantsFile)
	if !first.Unread || mayHaveEndedEarly {
		return false
	}
	c.tryAll(ctx, [][]int{{4}}, [][]int{{64}}, [][]int{{8, 8}, {0, 16}})
	// A program that maps its input or opens /dev/stdin leaves a file where it was, so a pipe must stay full too.
	onPipe, err := c.OnPipe(ctx, first.Grid)
	isOther := func(o Outcome) bool { return !o.Unread || o.Answer != first.Answer || o.Detail != first.Detail }
	return err == nil && !isOther(onPipe) && !slices.ContainsFunc(c.runs, func(r Run) bool { return isOther(r.Outcome) })
}

// readPrintedBoards runs a failure again, and looks at the boards on its standard error.
func (c *Checker) readPrintedBoards(ctx context.Context, failure Run) (trace.Finding, Printing) {
	if failure.StderrBytes == 0 {
		return nil, NoBoards
	}
	c.Progress.Set("reading the boards that it prints")
	again, text, err := c.Traced(ctx, failure.Grid)
	if err != nil || again.Answer != failure.Answer || again.isNumber() != failure.isNumber() {
		return nil, CutOffBoards
	}
	hasAllText := int64(len(text)) == again.StderrBytes
	isWhole := hasAllText && again.isNumber()
	printed, isReadable := trace.Read(text, len(failure.Grid), isWhole)
	t := trace.Trace{
		Start: failure.Grid, Depth: c.Depth, Right: failure.Want, Winning: failure.winningMoves(c.Depth),
		Printed: printed, IsWhole: isWhole, Answer: again.Answer,
	}
	switch finding := t.Find(); {
	case finding != nil:
		return finding, NoBoards
	case !isReadable:
		return nil, UnreadableBoards
	case !hasAllText:
		return nil, CutOffBoards
	case len(printed) > 0:
		return nil, TooFewBoards
	}
	return nil, NoBoards
}
