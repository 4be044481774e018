// Package check looks for a small board on which someone's solution is wrong, and for
// the mistake behind it.
package check

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/internal/ordered"
	"github.com/max2048/max2048/internal/sharp"
)

// A Checker holds a program to the solver's answers. Runs go in parallel but are
// judged in order, so what it finds depends on the seed alone.
type Checker struct {
	Program Program
	// OnPipe is the same program with a pipe as its standard input.
	OnPipe Program
	// Traced is the same program, and also returns the start of its standard error.
	Traced func(ctx context.Context, grid [][]int) (Outcome, string, error)
	// OpensFiles says that the program's machine code calls a function that opens a file.
	OpensFiles bool

	Depth    int
	Seed     uint64
	Jobs     int
	Progress *cli.StatusLine

	// Drawn is how many boards Find has gone through, with those that it left out.
	Drawn int

	handled int             // the boards that try has gone through
	runs    []Run           // all that have been judged
	tried   map[string]bool // their boards
	slowest Run             // by CPU time
	rng     *rand.Rand      // for the boards that examine a failure

	// tooLarge is the smallest run that was still printing at the time limit, if any was. Boards of its size and
	// up are left out from then on, as smaller boards may yet show a fault.
	tooLarge atomic.Pointer[Run]
}

// A Run is what the program did on a board. Its Fault is None if it passed.
type Run struct {
	Outcome
	Grid [][]int
	Want int
	// Moves is the length of the shortest line to Want.
	Moves int
}

// Find runs the program on the user's own boards, and then on up to so many of ours.
// It returns the first failure, or nil, and how many boards passed before it.
func (c *Checker) Find(ctx context.Context, own [][][]int, runs int) (failure *Run, passed int, err error) {
	defer c.Progress.Clear()
	defer func() { c.Drawn = c.handled }()
	c.Progress.Bar("boards", 0, len(own)+runs)
	boards := func(yield func([][]int) bool) {
		if !slices.ContainsFunc(own, func(grid [][]int) bool { return !yield(grid) }) {
			take(sharp.Boards(c.Depth, c.Seed), runs)(yield)
		}
	}
	for r, err := range c.try(ctx, boards) {
		if err != nil {
			return nil, passed, err
		}
		if r.Fault != None {
			return &r, passed, nil
		}
		passed++
		c.Progress.Bar("boards", passed, len(own)+runs)
	}
	if ctx.Err() != nil {
		return nil, passed, ctx.Err()
	}
	return c.tooLarge.Load(), passed, nil
}

// try runs the program on each board, but for those that its printing makes too slow.
func (c *Checker) try(ctx context.Context, boards iter.Seq[[][]int]) iter.Seq2[Run, error] {
	type result struct {
		Run
		err error
	}
	run := func(ctx context.Context, grid [][]int) (r result) {
		r.Grid, r.Want = grid, sharp.Answer(grid, c.Depth)
		if c.isTooLarge(grid) {
			return r
		}
		r.Outcome, r.err = c.Program(ctx, grid)
		if r.Fault == None && r.Answer != int64(r.Want) {
			r.Fault = WrongAnswer
		}
		r.Moves = c.fewestMoves(grid)
		return r
	}
	return func(yield func(Run, error) bool) {
		for r := range ordered.Map(ctx, c.Jobs, boards, run) {
			c.handled++
			switch {
			case r.err != nil:
			case c.isTooLarge(r.Grid):
				continue
			case r.wasStillPrinting():
				c.tooLarge.Store(&r.Run)
				continue
			default:
				c.remember(r.Run)
			}
			if !yield(r.Run, r.err) {
				return
			}
		}
	}
}

func (c *Checker) isTooLarge(grid [][]int) bool {
	limit := c.tooLarge.Load()
	return limit != nil && len(grid) >= len(limit.Grid)
}

// fewestMoves returns the length of a board's shortest winning line.
func (c *Checker) fewestMoves(grid [][]int) (moves int) {
	for want := sharp.Answer(grid, c.Depth); sharp.Answer(grid, moves) < want; {
		moves++
	}
	return moves
}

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

// keptRuns bounds the memory of a long check. Beyond it, only failures are kept.
const keptRuns = 2000

func (c *Checker) remember(r Run) {
	if c.tried == nil {
		c.tried = map[string]bool{}
	}
	if r.CPU >= c.slowest.CPU {
		c.slowest = r
	}
	if len(c.runs) < keptRuns || r.Fault != None {
		c.runs, c.tried[boardtext.Format(r.Grid)] = append(c.runs, r), true
	}
}

func (c *Checker) hasTried(grid [][]int) bool { return c.tried[boardtext.Format(grid)] }

// runsWhere returns a run for each board that meets a condition, the simplest board first.
func (c *Checker) runsWhere(condition func(Run) bool) []Run {
	runs := slices.DeleteFunc(slices.Clone(c.runs), func(r Run) bool { return !condition(r) })
	slices.SortStableFunc(runs, func(a, b Run) int {
		return cmp.Or(compareSimplicity(a, b), slices.CompareFunc(a.Grid, b.Grid, slices.Compare))
	})
	return slices.CompactFunc(runs, func(a, b Run) bool { return isSame(a.Grid, b.Grid) })
}

func (r Run) hasFailed() bool { return r.Fault != None }
func (r Run) isWrong() bool   { return r.Fault == WrongAnswer }

func take[T any](items iter.Seq[T], count int) iter.Seq[T] {
	return func(yield func(T) bool) {
		left := count
		for item := range items {
			left--
			if left < 0 || !yield(item) || left == 0 {
				return
			}
		}
	}
}
