package check

import (
	"context"
	"slices"

	"github.com/max2048/max2048/internal/family"
)

const (
	// A budget counts runs, not time, so that the result can be repeated.
	shrinkBudget = 300
	timeOutCost  = 150
	smallSize    = 4
)

// shrink returns the smallest board that it finds whose run still meets a condition, and whose winning
// line is no longer than the failure's. If ctx ends, that is the smallest so far.
func (c *Checker) shrink(ctx context.Context, failure Run, condition func(Run) bool, budget int) Run {
	whole := budget
	isUseless := func(grid [][]int) bool {
		if len(tilesOf(grid)) == 0 || c.hasTried(grid) {
			return true
		}
		// A large board may take a longer line on its way down.
		keepsItsLine := failure.isWrong() && len(failure.Grid) <= smallSize
		return keepsItsLine && c.fewestMoves(grid) > failure.Moves
	}
	// improve replaces the failure with the first candidate that meets the condition, if one does.
	improve := func(candidates [][][]int) bool {
		for next, err := range c.try(ctx, take(slices.Values(slices.DeleteFunc(candidates, isUseless)), budget)) {
			if err != nil || budget <= 0 {
				break
			}
			budget--
			if next.Fault == TimeOut {
				budget -= timeOutCost
			}
			c.Progress.Bar("of the shrinking budget", whole-budget, whole)
			if condition(next) {
				failure = next
				return true
			}
		}
		return false
	}

	// A fresh small board is a better start than a large one, which shrinks slowly and often not far.
	if len(failure.Grid) > smallSize {
		improve(c.drawMany(whole/3, smallSize))
	}
	steps := []func([][]int) [][][]int{cropped, thinned, withoutARowAndColumn, lowered}
	for improved := true; improved; {
		improved = false
		for _, step := range steps {
			for budget > 0 && ctx.Err() == nil && improve(step(failure.Grid)) {
				improved = true
			}
		}
	}
	return failure
}

// cropped keeps a corner: of half the size, then of three quarters, and so on.
func cropped(grid [][]int) (smaller [][][]int) {
	n := len(grid)
	for cut := n / 2; cut > 0; cut /= 2 {
		for corner := range 4 {
			smaller = append(smaller, family.Build(n-cut, func(row, column int) int {
				return grid[row+corner/2*cut][column+corner%2*cut]
			}))
		}
	}
	return smaller
}

// withoutARowAndColumn drops the emptiest ones first.
func withoutARowAndColumn(grid [][]int) (smaller [][][]int) {
	n := len(grid)
	emptiest := func(axis int) []int { // 0 for rows, 1 for columns
		lines, tiles := make([]int, n), make([]int, n)
		for line := range n {
			lines[line] = line
		}
		for _, cell := range cellsWithTiles(grid) {
			tiles[cell[axis]]++
		}
		slices.SortStableFunc(lines, func(a, b int) int { return tiles[a] - tiles[b] })
		return lines[:min(n, smallSize)]
	}
	skip := func(i, dropped int) int {
		if i >= dropped {
			return i + 1
		}
		return i
	}
	for _, r := range emptiest(0) {
		for _, c := range emptiest(1) {
			smaller = append(smaller, family.Build(n-1, func(row, column int) int { return grid[skip(row, r)][skip(column, c)] }))
		}
	}
	return smaller
}

// thinned clears half of the tiles, then each quarter, and so on down to each one.
func thinned(grid [][]int) (sparser [][][]int) {
	tiles := cellsWithTiles(grid)
	for size := (len(tiles) + 1) / 2; size > 0; size /= 2 {
		for cleared := range slices.Chunk(tiles, size) {
			next := family.Build(len(grid), func(row, column int) int { return grid[row][column] })
			for _, cell := range cleared {
				next[cell[0]][cell[1]] = 0
			}
			sparser = append(sparser, next)
		}
	}
	return sparser
}

func cellsWithTiles(grid [][]int) (cells [][2]int) {
	for row, tiles := range grid {
		for column, tile := range tiles {
			if tile != 0 {
				cells = append(cells, [2]int{row, column})
			}
		}
	}
	return cells
}

// lowered halves all tiles from some value up.
func lowered(grid [][]int) (lower [][][]int) {
	for _, from := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(grid...)))) {
		if from > 2 {
			lower = append(lower, family.Build(len(grid), func(row, column int) int {
				if tile := grid[row][column]; tile >= from {
					return tile / 2
				}
				return grid[row][column]
			}))
		}
	}
	return lower
}
