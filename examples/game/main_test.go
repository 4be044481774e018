package main

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/testboards"
)

func TestAGame(t *testing.T) {
	var out strings.Builder
	play(strings.NewReader("undo\nhint\nlur\nx\nundo\nundo\nundo\n"+strings.Repeat("lurd", 500)+"\nquit\nhint\n"), &out, rand.New(rand.NewPCG(1, 2)))
	screens := strings.Split(out.String(), "quit> ")
	switch start := screens[0]; {
	case len(screens) != 10:
		t.Errorf("%d screens", len(screens))
	case screens[1] != start || !strings.Contains(screens[2], "Hint: ") || screens[3] == start ||
		!strings.HasPrefix(screens[4], "character 1") || screens[7] != start ||
		!strings.Contains(screens[8], "No move is left") || strings.Contains(screens[8], "score 0"):
		t.Error(out.String())
	}
}

func TestHints(t *testing.T) {
	for grid, want := range map[string]string{
		"2 4 / 2 0": "Hint: up.",
		"2 4 / 0 0": "no larger tile, if none appears. These change the board: down.",
		"2 4 / 4 2": "no move changes the board",
	} {
		board, err := bitboard.FromGrid(testboards.Parse(grid))
		if got := hint(board); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: %q, %v", grid, got, err)
		}
	}
}
