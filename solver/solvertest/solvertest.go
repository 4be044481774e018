// Package solvertest tells whether a solver of your own is right, and times it beside
// package solver.
//
// A solver is a function from a grid to the largest tile within a fixed number of moves.
// It may change the grid that it is given, as each call gets its own copy.
package solvertest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/sharp"
)

const (
	// checkedBoards is how many boards Check tries, the fixed ones included.
	checkedBoards = 300
	// naiveDepth is the greatest depth at which the right answers come from Naive.
	naiveDepth = 6
	// seed makes the boards the same in every run.
	seed = 1
)

// Naive returns the largest tile within depth moves, by trying all 4^depth lines. It shares
// no code with package solver. It returns -1 if the grid is not square, or the depth is negative.
func Naive(grid [][]int, depth int) int {
	isRagged := slices.ContainsFunc(grid, func(row []int) bool { return len(row) != len(grid) })
	if isRagged || depth < 0 {
		return -1
	}
	return naive.Solve(grid, depth)
}

// Check tries solve on 300 boards that are legal for the judge, at a depth from 0 to 12.
// First come fixed boards that expose the common mistakes, the small ones first, and then
// seeded boards of every size. Every call of Check at one depth tries the same boards.
//
// The error shows the first board on which solve is wrong or panics, with both answers.
// The right answers come from Naive up to depth 6, and from package solver above that.
func Check(solve func([][]int) int, depth int) error {
	if err := checkArguments(solve, depth); err != nil {
		return err
	}
	tried := 0
	for grid := range sharp.Boards(depth, seed) {
		if err := checkBoard(solve, grid, depth); err != nil {
			return err
		}
		tried++
		if tried == checkedBoards {
			break
		}
	}
	return nil
}

func checkArguments(solve func([][]int) int, depth int) error {
	switch {
	case solve == nil:
		return errors.New("solvertest: the solver is nil")
	case depth < 0 || depth > sharp.MaxDepth:
		return fmt.Errorf("solvertest: depth %d is not from 0 to %d", depth, sharp.MaxDepth)
	}
	return nil
}

func checkBoard(solve func([][]int) int, grid [][]int, depth int) (err error) {
	want := rightAnswer(grid, depth)
	defer func() {
		if cause := recover(); cause != nil {
			err = wrongAnswer(grid, depth, fmt.Sprintf("a panic (%v)", cause), want)
		}
	}()
	if got := solve(newScratch(len(grid)).copyOf(grid)); got != want {
		return wrongAnswer(grid, depth, got, want)
	}
	return nil
}

func rightAnswer(grid [][]int, depth int) int {
	if depth <= naiveDepth {
		return Naive(grid, depth)
	}
	return sharp.Answer(grid, depth)
}

// wrongAnswer shows the board in the judge's format, which `max2048 explain` reads.
func wrongAnswer(grid [][]int, depth int, got any, want int) error {
	lines := []string{fmt.Sprint(len(grid))}
	for _, row := range grid {
		lines = append(lines, strings.Trim(fmt.Sprint(row), "[]"))
	}
	return fmt.Errorf("solvertest: got %v, want %d, at depth %d on this board:\n%s",
		got, want, depth, strings.Join(lines, "\n"))
}

// A scratch is the memory for a copy of a board.
type scratch struct {
	rows  [][]int
	cells []int
}

func newScratch(n int) scratch { return scratch{make([][]int, n), make([]int, n*n)} }

// copyOf allocates nothing, and undoes whatever a solver did to the last copy.
func (s scratch) copyOf(grid [][]int) [][]int {
	n := len(grid)
	for i, row := range grid {
		s.rows[i] = slices.Clip(s.cells[i*n:][:n])
		copy(s.rows[i], row)
	}
	return s.rows
}
