// Package check looks for a small board on which someone's solution is wrong.
package check

import (
	"context"
	"iter"

	"github.com/max2048/max2048/cmd/internal/sharp"
	"github.com/max2048/max2048/cmd/internal/status"
	"github.com/max2048/max2048/internal/ordered"
)

// A Checker holds a program to the solver's answers. Runs go in parallel but are
// judged in order, so what it finds depends on the seed alone.
type Checker struct {
	Program  Program
	Depth    int
	Seed     uint64
	Jobs     int
	Progress *status.Line
}

// A Failure is a board on which the program went wrong.
type Failure struct {
	Outcome
	Grid [][]int
	Want int
}

// Find runs the program on up to so many boards. It returns the first failure,
// or nil, and how many boards passed before it.
func (c *Checker) Find(ctx context.Context, runs int) (failure *Failure, passed int, err error) {
	defer c.Progress.Clear()
	c.Progress.Bar("boards", 0, runs)
	for f, err := range c.try(ctx, take(c.boards(), runs)) {
		if err != nil {
			return nil, passed, err
		}
		if f.Fault != None {
			return &f, passed, nil
		}
		passed++
		c.Progress.Bar("boards", passed, runs)
	}
	return nil, passed, ctx.Err()
}

// try runs the program on each board. The fault of one that passes is None.
func (c *Checker) try(ctx context.Context, boards iter.Seq[[][]int]) iter.Seq2[Failure, error] {
	type result struct {
		Failure
		err error
	}
	run := func(ctx context.Context, grid [][]int) result {
		outcome, err := c.Program(ctx, grid)
		want := sharp.Answer(grid, c.Depth)
		if outcome.Fault == None && outcome.Answer != int64(want) {
			outcome.Fault = WrongAnswer
		}
		return result{Failure{outcome, grid, want}, err}
	}
	return func(yield func(Failure, error) bool) {
		for r := range ordered.Map(ctx, ordered.Pool{Workers: c.Jobs, Ahead: 2 * c.Jobs}, boards, run) {
			if !yield(r.Failure, r.err) {
				return
			}
		}
	}
}

func take[T any](items iter.Seq[T], count int) iter.Seq[T] {
	return func(yield func(T) bool) {
		left := count
		for item := range items {
			if left--; left < 0 || !yield(item) || left == 0 {
				return
			}
		}
	}
}
