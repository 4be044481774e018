// Package naive is the plain search through all 4^depth move sequences, which
// everything else is checked and timed against. It shares no code with the rest.
package naive

// The moves, numbered as bitboard.Direction numbers them.
const (
	Left = iota
	Right
	Up
	Down
)

// Solve returns the largest tile within depth moves.
func Solve(grid [][]int, depth int) int {
	if depth == 0 {
		return Largest(grid)
	}
	best := 0
	for direction := range 4 {
		best = max(best, Solve(Move(grid, direction), depth-1))
	}
	return best
}

// Largest returns the largest tile on the grid.
func Largest(grid [][]int) int {
	largest := 0
	for _, row := range grid {
		for _, tile := range row {
			largest = max(largest, tile)
		}
	}
	return largest
}

// Move returns a new grid with the move made.
func Move(grid [][]int, direction int) [][]int {
	n := len(grid)
	next := make([][]int, n)
	for row := range next {
		next[row] = make([]int, n)
	}
	// cell finds a line's k-th cell, counted from the wall.
	cell := func(grid [][]int, line, k int) *int {
		if direction == Right || direction == Down {
			k = n - 1 - k
		}
		if direction == Up || direction == Down {
			return &grid[k][line]
		}
		return &grid[line][k]
	}
	for line := range n {
		free, unmerged := 0, 0
		for k := range n {
			tile := *cell(grid, line, k)
			switch {
			case tile == 0:
			case tile == unmerged:
				*cell(next, line, free-1) += tile
				unmerged = 0
			default:
				*cell(next, line, free) = tile
				free, unmerged = free+1, tile
			}
		}
	}
	return next
}
