package check

import (
	"context"
	"slices"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
)

// A model is a solution with one of the mistakes that people make.
type model struct {
	name string
	// direction is the only one that has the mistake, or everyDirection.
	direction  int
	directed   bool // whether it can be in one direction alone
	needsLarge bool // whether it shows only if N > 4

	slide      func(line []int) []int // towards index 0; it may leave off the holes at the end
	movedLines int
	extraMoves int
	skip       func(move, previous int, before, after [][]int) bool
	score      func(grid [][]int) int
	onMerges   bool // the best is updated only there
	leavesOnly bool
	inPlace    bool
}

const everyDirection = -1

func tilesOf(line []int) []int {
	return slices.DeleteFunc(slices.Clone(line), func(tile int) bool { return tile == 0 })
}

// mergeWhile merges neighbours, leaving holes, for as long as may allows.
func mergeWhile(line []int, may func(tile, merges int) bool) []int {
	line = slices.Clone(line)
	for i, merges := 0, 0; i+1 < len(line); i++ {
		if line[i] != 0 && line[i] == line[i+1] && may(line[i], merges) {
			line[i], line[i+1], merges = 2*line[i], 0, merges+1
		}
	}
	return line
}

func mergeAll(line []int) []int { return mergeWhile(line, func(int, int) bool { return true }) }

func rightSlide(line []int) []int { return tilesOf(mergeAll(tilesOf(line))) }

// stacking merges each tile into the last one placed, unless that is locked.
func stacking(lockedAfterMerge bool) func([]int) []int {
	return func(line []int) (out []int) {
		locked := false
		for _, tile := range line {
			switch {
			case tile == 0:
				locked = false
			case !locked && len(out) > 0 && out[len(out)-1] == tile:
				out[len(out)-1], locked = 2*tile, lockedAfterMerge
			default:
				out, locked = append(out, tile), false
			}
		}
		return out
	}
}

func reversed(line []int) []int {
	line = slices.Clone(line)
	slices.Reverse(line)
	return line
}

func capped(limit int) func([]int) []int {
	return func(line []int) []int {
		return tilesOf(mergeWhile(tilesOf(line), func(tile, _ int) bool { return tile < limit }))
	}
}

func countTiles(grid [][]int) int { return len(tilesOf(slices.Concat(grid...))) }

// mistakes starts with those of ../shared/MISTAKES.md that have a board there, in its order.
var mistakes = []model{
	{name: "merges again", directed: true, slide: stacking(false)},
	{name: "merges again across a gap", directed: true, slide: stacking(true)},
	{name: "pairs from the far end", directed: true, slide: func(l []int) []int { return reversed(rightSlide(reversed(l))) }},
	{name: "merges before closing gaps", directed: true, slide: func(l []int) []int { return tilesOf(mergeAll(l)) }},
	{name: "leaves gaps after merging", directed: true, slide: func(l []int) []int { return mergeAll(tilesOf(l)) }},
	{name: "merges across another tile", directed: true, slide: func(l []int) []int {
		l = tilesOf(l)
		for i, tile := range l {
			if j := slices.Index(l[i+1:], tile); j >= 0 {
				l[i], l[i+1+j] = 2*tile, 0
			}
		}
		return tilesOf(l)
	}},
	{name: "merges once a line", directed: true, slide: func(l []int) []int {
		return tilesOf(mergeWhile(tilesOf(l), func(_, merges int) bool { return merges == 0 }))
	}},
	{name: "drops the last tile", directed: true, leavesOnly: true, slide: func(l []int) []int {
		l = mergeAll(tilesOf(l))
		return tilesOf(l[:max(len(l)-1, 0)])
	}},
	{name: "one move too few", extraMoves: -1},
	{name: "one move too many", extraMoves: 1},
	{name: "lacks a direction", directed: true, skip: func(_, _ int, _, _ [][]int) bool { return true }},
	{name: "does not restore the board", directed: true, inPlace: true},
	{name: "scores merges only", onMerges: true},
	{name: "skips idle moves and scores leaves", leavesOnly: true, skip: func(_, _ int, a, b [][]int) bool {
		return slices.EqualFunc(a, b, slices.Equal)
	}},
	{name: "skips moves without a merge", directed: true, skip: func(_, _ int, a, b [][]int) bool { return countTiles(a) == countTiles(b) }},
	{name: "never repeats", directed: true, skip: func(move, previous int, _, _ [][]int) bool { return move == previous }},
	{name: "never reverses", directed: true, skip: func(move, previous int, _, _ [][]int) bool { return move == previous^1 }},
	{name: "stops at 1024", slide: capped(1024)},

	{name: "stops at 2048", slide: capped(2048)},
	{name: "scores one row", score: func(g [][]int) int { return slices.Max(slices.MaxFunc(g, slices.Compare)) }},
	{name: "scores one row of leaves", leavesOnly: true, score: func(g [][]int) int { return slices.Max(slices.MaxFunc(g, slices.Compare)) }},
	{name: "moves 4 lines", directed: true, needsLarge: true, movedLines: 4},
	{name: "moves 10 lines", directed: true, needsLarge: true, movedLines: 10},
	{name: "moves 16 lines", directed: true, needsLarge: true, movedLines: 16},
	{name: "moves 19 lines", directed: true, needsLarge: true, movedLines: 19},
}

// models returns each mistake in every direction at once, and in each alone.
func models() (all []model) {
	for _, m := range mistakes {
		for m.direction = everyDirection; m.direction < 0 || m.directed && m.direction < 4; m.direction++ {
			if !m.inPlace || m.direction != naive.Down { // nothing follows the last branch
				all = append(all, m)
			}
		}
	}
	return all
}

func (m model) affects(move int) bool { return m.direction == everyDirection || m.direction == move }

func (m model) move(grid [][]int, move int) [][]int {
	if !m.affects(move) || m.slide == nil && m.movedLines == 0 {
		return naive.Move(grid, move)
	}
	n := len(grid)
	next, cells := family.Build(n, func(int, int) int { return 0 }), make([]int, n)
	for line := range n {
		for k := range n {
			row, column := naive.Cell(n, move, line, k)
			cells[k] = grid[row][column]
		}
		slid := cells
		if m.slide != nil {
			slid = m.slide(cells)
		} else if line < m.movedLines {
			slid = rightSlide(cells)
		}
		for k, tile := range slid {
			row, column := naive.Cell(n, move, line, k)
			next[row][column] = tile
		}
	}
	return next
}

func (m model) solve(grid [][]int, depth int) int {
	best, score := 0, m.score
	if score == nil {
		score = naive.Largest
	}
	var search func(grid [][]int, previous, left int)
	search = func(grid [][]int, previous, left int) {
		if !m.onMerges && (left == 0 || !m.leavesOnly) {
			best = max(best, score(grid))
		}
		for move := 0; move < 4 && left > 0; move++ {
			next := m.move(grid, move)
			if m.skip != nil && m.affects(move) && m.skip(move, previous, grid, next) {
				continue
			}
			if m.onMerges {
				best = max(best, largestMerged(grid, next))
			}
			if search(next, move, left-1); m.inPlace && m.affects(move) {
				grid = next
			}
		}
	}
	search(grid, -2, depth+m.extraMoves)
	return best
}

// largestMerged is the largest tile whose count a move has changed.
func largestMerged(before, after [][]int) (largest int) {
	a, b := slices.Sorted(slices.Values(slices.Concat(before...))), slices.Sorted(slices.Values(slices.Concat(after...)))
	for i := range a {
		if a[i] != b[i] {
			largest = b[i]
		}
	}
	return largest
}

func (m model) checker(depth int) *Checker {
	return newChecker(depth, func(_ context.Context, grid [][]int) (Outcome, error) {
		return Outcome{Answer: int64(m.solve(grid, depth))}, nil
	})
}
