package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/max2048/max2048/internal/naive"
)

// A fact is a kind of wrong answer that shows something at any depth, with no model.
type fact struct {
	holds   func(answer, sum, largest int64) bool
	meaning string
}

var facts = []fact{
	{
		func(answer, sum, _ int64) bool { return answer > sum },
		"is more than the sum of the tiles, to which no right move adds. So tiles are duplicated, or a number is made up",
	},
	{
		func(answer, _, largest int64) bool { return answer < largest },
		"is less than a tile that is there from the start. So a tile is lost or overlooked, or the best one is not what it prints",
	},
	{
		func(answer, sum, largest int64) bool {
			return largest < answer && answer <= sum && answer&(answer-1) != 0
		},
		"is no power of two. So unequal tiles merge, or what is printed is no tile",
	},
}

func (f fact) shows(r Run) bool {
	var sum int64
	for _, tile := range tilesOf(r.Grid) {
		sum += int64(tile)
	}
	return r.isWrong() && f.holds(r.Answer, sum, int64(naive.Largest(r.Grid)))
}

// facts tries some small boards, and gives a sentence for each fact, with a board that shows it.
func (c *Checker) facts(ctx context.Context) (sentences []string) {
	const smallBoards, budget = 40, 100
	c.Progress.Set("trying small boards")
	c.tryAll(ctx, slices.Concat([][][]int{{{2, 2}, {2, 2}}}, naive.Symmetries([][]int{{2, 4}, {0, 0}}), c.drawMany(smallBoards, smallSize))...)
	for _, f := range facts {
		if runs := c.runsWhere(f.shows); len(runs) > 0 {
			r := c.shrink(ctx, runs[0], f.shows, budget)
			sentences = append(sentences, fmt.Sprintf("On %s, its answer %d %s.", inWords(r.Grid), r.Answer, f.meaning))
		}
	}
	if len(c.runsWhere(func(r Run) bool { return r.Answer != int64(naive.Largest(r.Grid)) })) == 0 {
		sentences = append(sentences, fmt.Sprintf("On all %d boards tried it gave the largest tile that was there from the start, even on %s. "+
			"So no tile ever merges, or no merged tile is ever counted.", len(c.tried), inWords(c.runsWhere(Run.isWrong)[0].Grid)))
	}
	return sentences
}

// inWords writes a board on a line, with a slash between its rows, unless it is too large.
func inWords(grid [][]int) string {
	if len(grid) > smallSize+1 {
		return fmt.Sprintf("a board of N = %d whose tiles are %v", len(grid), tilesOf(grid))
	}
	return "the board " + strings.NewReplacer("] [", " / ", "[[", "", "]]", "").Replace(fmt.Sprint(grid))
}

// observe says what else was seen of a failure that has been shrunk.
func (c *Checker) observe(ctx context.Context, smallest Run) []string {
	c.Progress.Set("varying the board")
	seen := []string{c.symmetry(ctx, smallest), c.sizeThreshold(ctx, smallest), c.tileThreshold(ctx, smallest)}
	if c.needsEveryMove(smallest.Grid) {
		seen = append(seen, fmt.Sprintf("The board above needs every one of its %d moves.", c.Depth))
	}
	return slices.DeleteFunc(append(seen, c.highOrLow()), func(sentence string) bool { return sentence == "" })
}

func (c *Checker) highOrLow() string {
	low := len(c.runsWhere(func(r Run) bool { return r.isWrong() && r.Answer < int64(r.Want) }))
	high := len(c.runsWhere(Run.isWrong)) - low
	switch {
	case low > 0 && high > 0:
		return fmt.Sprintf("Of the wrong answers seen, %d were too low and %d too high.", low, high)
	case low > 0:
		return fmt.Sprintf("Every wrong answer seen was too low (%d of them). Things to try, as they commonly do that:\n"+
			"  a prune; a set of seen boards without the depth; a shallow copy; marks of merges that outlive a move.", low)
	case high > 0:
		return fmt.Sprintf("Every wrong answer seen was too high (%d of them).", high)
	}
	return ""
}

// symmetry names no cause, as the order of a search can make it so where all moves are right.
func (c *Checker) symmetry(ctx context.Context, smallest Run) string {
	runs := c.tryAll(ctx, naive.Symmetries(smallest.Grid)[1:]...)
	if at := slices.IndexFunc(runs, func(r Run) bool { return !r.hasFailed() }); at >= 0 && len(smallest.Grid) <= smallSize {
		return fmt.Sprintf("It is right on %s, which is the one above mirrored or turned.", inWords(runs[at].Grid))
	}
	return ""
}

// sizeThreshold needs a failure that goes away with an empty row and column, which change no answer.
func (c *Checker) sizeThreshold(ctx context.Context, smallest Run) string {
	n := len(smallest.Grid)
	if n <= smallSize || len(tilesOf(withoutARowAndColumn(smallest.Grid)[0])) < len(tilesOf(smallest.Grid)) {
		return ""
	}
	return c.threshold(ctx, "N", n, func(r Run) int { return len(r.Grid) }, withoutARowAndColumn(smallest.Grid)[0], n-1)
}

// tileThreshold needs a failure that goes away when all tiles are halved, which changes no move.
func (c *Checker) tileThreshold(ctx context.Context, smallest Run) string {
	if slices.Min(tilesOf(smallest.Grid)) <= 2 {
		return ""
	}
	return c.threshold(ctx, "the right answer", smallest.Want, func(r Run) int { return r.Want }, scaled(smallest.Grid, -1), smallSize)
}

// threshold tries to break the claim that failures start at some measure: with a twin of the
// smallest failure that lies below it, and with fresh boards of up to some size.
func (c *Checker) threshold(ctx context.Context, name string, least int, measure func(Run) int, twin [][]int, size int) string {
	const attempts, enough = 60, 10
	c.tryAll(ctx, append(c.drawMany(attempts, size), twin)...)
	below := c.runsWhere(func(r Run) bool { return measure(r) < least })
	if ctx.Err() != nil || len(below) < enough || slices.ContainsFunc(below, Run.hasFailed) {
		return ""
	}
	return fmt.Sprintf("It failed only where %s is %d or more, and passed all %d boards tried below that.", name, least, len(below))
}
