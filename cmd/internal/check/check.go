// Package check looks for a small board on which someone's solution is wrong, and for
// the mistake behind it.
package check

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/status"
	"github.com/max2048/max2048/internal/ordered"
	"github.com/max2048/max2048/internal/sharp"
)

// A Checker holds a program to the solver's answers. Runs go in parallel but are
// judged in order, so what it finds depends on the seed alone.
type Checker struct {
	Program Program
	// OnPipe is the same program with a pipe as its standard input.
	OnPipe   Program
	Depth    int
	Seed     uint64
	Jobs     int
	Progress *status.Line

	runs    []Run           // all that have been judged
	tried   map[string]bool // their boards
	slowest Run             // by CPU time
	rng     *rand.Rand      // for the boards that examine a failure
}

// A Run is what the program did on a board. Its Fault is None if it passed.
type Run struct {
	Outcome
	Grid [][]int
	Want int
}

// Find runs the program on the user's own boards, and then on up to so many of ours.
// It returns the first failure, or nil, and how many boards passed before it.
func (c *Checker) Find(ctx context.Context, own [][][]int, runs int) (failure *Run, passed int, err error) {
	defer c.Progress.Clear()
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
	return nil, passed, ctx.Err()
}

// try runs the program on each board.
func (c *Checker) try(ctx context.Context, boards iter.Seq[[][]int]) iter.Seq2[Run, error] {
	type result struct {
		Run
		err error
	}
	run := func(ctx context.Context, grid [][]int) result {
		outcome, err := c.Program(ctx, grid)
		want := sharp.Answer(grid, c.Depth)
		if outcome.Fault == None && outcome.Answer != int64(want) {
			outcome.Fault = WrongAnswer
		}
		return result{Run{outcome, grid, want}, err}
	}
	return func(yield func(Run, error) bool) {
		for r := range ordered.Map(ctx, c.Jobs, boards, run) {
			if r.err == nil {
				c.remember(r.Run)
			}
			if !yield(r.Run, r.err) {
				return
			}
		}
	}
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

// runsWhere returns a run for each board that meets a condition, the smallest board first.
func (c *Checker) runsWhere(condition func(Run) bool) []Run {
	runs := slices.DeleteFunc(slices.Clone(c.runs), func(r Run) bool { return !condition(r) })
	slices.SortStableFunc(runs, func(a, b Run) int {
		return cmp.Or(compareSizes(a.Grid, b.Grid), slices.CompareFunc(a.Grid, b.Grid, slices.Compare))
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
