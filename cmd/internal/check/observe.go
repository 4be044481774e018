package check

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/sharp"
	"github.com/max2048/max2048/internal/family"
)

// observe says what can be said of a failure without a model: only what was seen.
func (c *Checker) observe(ctx context.Context, smallest Run) []string {
	if smallest.Fault != WrongAnswer && smallest.Fault != Crash {
		return nil
	}
	seen := []string{c.symmetry(ctx, smallest), c.highOrLow()}
	seen = append(seen,
		c.threshold("N", smallSize, func(r Run) int { return len(r.Grid) }),
		c.threshold("the right answer", 128, func(r Run) int { return r.Want }))
	if c.Depth > 0 && sharp.Answer(smallest.Grid, c.Depth-1) < smallest.Want {
		seen = append(seen, fmt.Sprintf("This board needs every one of its %d moves.", c.Depth))
	}
	return slices.DeleteFunc(seen, func(sentence string) bool { return sentence == "" })
}

func (c *Checker) highOrLow() string {
	low, high := map[string]bool{}, map[string]bool{}
	for _, r := range c.failures(WrongAnswer) {
		side := high
		if r.Answer < int64(r.Want) {
			side = low
		}
		side[boardtext.Format(r.Grid)] = true
	}
	switch {
	case len(low) > 0 && len(high) > 0:
		return fmt.Sprintf("Of the wrong answers seen, %d were too low and %d too high.", len(low), len(high))
	case len(low) > 0:
		return fmt.Sprintf("Every wrong answer seen was too low (%d of them).", len(low))
	case len(high) > 0:
		return fmt.Sprintf("Every wrong answer seen was too high (%d of them).", len(high))
	}
	return ""
}

// symmetry runs the board's seven turns and mirror images, which have the same answer.
func (c *Checker) symmetry(ctx context.Context, smallest Run) string {
	c.Progress.Set("turning the board")
	symmetries := []int{leftToRight, topToBottom, transposed, leftToRight | topToBottom,
		transposed | leftToRight, transposed | topToBottom, transposed | leftToRight | topToBottom}
	var boards [][][]int
	for _, symmetry := range symmetries {
		boards = append(boards, family.Build(len(smallest.Grid), func(row, column int) int { return turned(smallest.Grid, symmetry, row, column) }))
	}
	runs := c.tryAll(ctx, boards...)
	passes := func(i int) bool { return i < len(runs) && runs[i].Fault == None }
	switch {
	case passes(0) && !passes(1):
		return "It is right once the board is mirrored left to right: compare your code for left and for right."
	case passes(1) && !passes(0):
		return "It is right once the board is mirrored top to bottom: compare your code for up and for down."
	case passes(2) && !passes(0):
		return "It is right once rows and columns are swapped: compare your code for the two axes."
	case slices.ContainsFunc(runs, func(r Run) bool { return r.Fault == None }):
		return "It is right once the board is mirrored or turned, so it does not treat all directions or cells alike."
	}
	return ""
}

// threshold says so if the program failed only from some measure up, which is above
// the usual one for a small counterexample, and passed enough boards below it.
func (c *Checker) threshold(name string, usual int, measure func(Run) int) string {
	const enough = 10
	least, below := math.MaxInt, map[string]bool{}
	for _, r := range c.runs {
		if r.Fault != None {
			least = min(least, measure(r))
		}
	}
	for _, r := range c.runs {
		if measure(r) < least {
			below[boardtext.Format(r.Grid)] = true
		}
	}
	if least <= usual || len(below) < enough {
		return ""
	}
	return fmt.Sprintf("It failed only where %s is %d or more, and passed all %d boards below that.", name, least, len(below))
}
