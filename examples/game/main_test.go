package main

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAGame(t *testing.T) {
	var out strings.Builder
	play(strings.NewReader("undo\nhint\nlur\nx\nundo\nundo\nundo\n"+strings.Repeat("lurd", 500)+"\nquit\nhint\n"), &out, rand.New(rand.NewPCG(1, 2)))
	screens := strings.Split(out.String(), "quit> ")
	switch start := screens[0]; {
	case len(screens) != 10:
		t.Errorf("%d screens", len(screens))
	case screens[1] != start || !strings.Contains(screens[2], "down can make 4") || screens[3] == start ||
		!strings.HasPrefix(screens[4], "character 1") || screens[7] != start ||
		!strings.Contains(screens[8], "No move is left") || strings.Contains(screens[8], "score 0"):
		t.Error(out.String())
	}
}
