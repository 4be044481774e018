package mistake

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/solver"
)

// Show returns the mistake itself, in some lines of text. The model must be wrong on the board.
func (m *Model) Show(grid [][]int, right int) (string, error) {
	wrong := m.Answer(grid, right)
	if m.slide != nil && wrong > right {
		return m.Example() + fmt.Sprintf("With that mistake, this line makes %d on the board above: %v.\n", wrong, m.shortestTo(grid, wrong)), nil
	} else if m.slide != nil {
		return m.Example(), nil
	}
	board, err := bitboard.FromGrid(grid)
	if err != nil {
		return "", err
	}
	line, _, err := solver.FewestMoves(context.Background(), board, max(right, wrong), solver.MaxDepth, solver.Options{})
	switch {
	case wrong > right:
		return fmt.Sprintf("It finds %d, but that takes %d moves: %v.\n", wrong, len(line), line), err
	case len(line) == 0:
		return fmt.Sprintf("It misses the %d that is on the board before any move.\n", right), err
	}
	return fmt.Sprintf("It misses the line that makes %d: %v.\n", right, line), err
}

// shortestTo returns a shortest line by which the model makes a tile, as it must.
func (m *Model) shortestTo(grid [][]int, tile int) bitboard.Line {
	shallow := *m
	for shallow.Depth = 0; ; shallow.Depth++ {
		if s := shallow.search(grid); s.best >= tile {
			return s.toBest
		}
	}
}

// Example shows a mistake in the move on one line. It is empty for any other.
func (m *Model) Example() string {
	if m.slide == nil {
		return ""
	}
	d := append(m.Directions(), bitboard.Left)[0]
	right, wrong := slices.Clone(m.example), slices.Clone(m.example)
	slideRightly(right)
	m.slide(wrong)

	which := map[bool]string{false: "A row", true: "A column, from the top,"}[d >= bitboard.Up]
	text := fmt.Sprintf("%s that moves %v:\n", which, d)
	if m.fromLine > 0 {
		text = fmt.Sprintf("%s that moves %v, after the first %d:\n", which, d, m.fromLine)
	}
	width := len(fmt.Sprint(max(slices.Max(right), slices.Max(wrong))))
	for i, line := range [][]int{slices.Clone(m.example), right, wrong} {
		if d == bitboard.Right || d == bitboard.Down {
			slices.Reverse(line)
		}
		cells := fmt.Sprintf("%*d", width, line)
		text += fmt.Sprintf("  %-14s %s\n", []string{"before:", "should become:", "the mistake:"}[i], strings.Trim(cells, "[]"))
	}
	return text
}
