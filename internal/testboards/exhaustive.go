package testboards

import (
	"math/bits"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
)

// Exhaustive returns the answer at each depth up to the given one. It visits
// every distinct board by the naive rule, with no bound.
func Exhaustive(grid [][]int, depth int) []int {
	n := len(grid)
	pack := func(board [][]int) string {
		cells := make([]byte, 0, n*n)
		for _, row := range board {
			for _, tile := range row {
				cells = append(cells, byte(bits.Len(uint(tile))))
			}
		}
		return string(cells)
	}
	answers, seen := []int{naive.Largest(grid)}, map[string]bool{}
	for level := []string{pack(grid)}; len(answers) <= depth; {
		var next []string
		best := answers[len(answers)-1]
		for _, cells := range level {
			board := family.Build(n, func(row, column int) int { return 1 << cells[row*n+column] >> 1 })
			for move := range 4 {
				child := naive.Move(board, move)
				if key := pack(child); !seen[key] {
					seen[key], next, best = true, append(next, key), max(best, naive.Largest(child))
				}
			}
		}
		level, answers = next, append(answers, best)
	}
	return answers
}
