// Package naive is the plain search through all 4^depth move sequences, which
// everything else is checked and timed against. It uses no other code of the project.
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
	for line := range n {
		// The tile at (row, column) comes to rest at (toRow, toColumn), or merges into the cell before.
		row, column := Cell(n, direction, line, 0)
		secondRow, secondColumn := Cell(n, direction, line, 1)
		down, across := secondRow-row, secondColumn-column
		toRow, toColumn, unmerged := row, column, 0
		for range n {
			switch tile := grid[row][column]; tile {
			case 0:
			case unmerged:
				next[toRow-down][toColumn-across] += tile
				unmerged = 0
			default:
				next[toRow][toColumn] = tile
				toRow, toColumn, unmerged = toRow+down, toColumn+across, tile
			}
			row, column = row+down, column+across
		}
	}
	return next
}

// Cell finds the k-th cell of a line, counted from the wall that a move slides to.
func Cell(n, direction, line, k int) (row, column int) {
	if direction&1 != 0 { // right or down
		k = n - 1 - k
	}
	if direction >= Up {
		return k, line
	}
	return line, k
}

// Transpose returns a new grid with rows and columns swapped.
func Transpose(grid [][]int) [][]int { return linesOf(grid, Up) }

// Mirror returns a new grid with left and right swapped.
func Mirror(grid [][]int) [][]int { return linesOf(grid, Right) }

// Symmetries returns a grid, and then its seven turns and mirror images.
func Symmetries(grid [][]int) (all [][][]int) {
	for range 4 {
		mirrored := Mirror(grid)
		all = append(all, grid, mirrored)
		grid = Transpose(mirrored)
	}
	return all
}

// linesOf returns the lines of a move as rows, each starting at the wall.
func linesOf(grid [][]int, direction int) [][]int {
	lines := make([][]int, len(grid))
	for line := range lines {
		lines[line] = make([]int, len(grid))
		for k := range lines {
			row, column := Cell(len(grid), direction, line, k)
			lines[line][k] = grid[row][column]
		}
	}
	return lines
}
