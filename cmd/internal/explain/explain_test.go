package explain

import (
	"runtime"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/solver"
)

func storyOf(t *testing.T, grid [][]int) Story {
	board, err := bitboard.FromGrid(grid)
	if err != nil {
		t.Fatal(err)
	}
	return Story{Title: "title", Frames: replay(board, bitboard.Line{bitboard.Left})}
}

func TestColoursSuitTheTerminal(t *testing.T) {
	for terminal, want := range map[termenv.Profile]string{
		termenv.TrueColor: "\x1b[48;2;242;177;121;38;2;", termenv.ANSI256: "\x1b[48;5;216;38;5;", termenv.ANSI: "\x1b[101;30m", termenv.Ascii: "start\n 8\n",
	} {
		if got := Text(storyOf(t, [][]int{{8}}), terminal); !strings.Contains(got, want) {
			t.Errorf("%s: %q", terminal.Name(), got)
		}
	}
}

func TestAPictureKeepsNothingInMemory(t *testing.T) {
	picture, err := NewPicture()
	if err != nil {
		t.Fatal(err)
	}
	defer picture.Close()
	heapAfter := func(boards int) int {
		for _, grid := range family.Random[0].Take(20, boards, 1) {
			picture.Add(storyOf(t, grid))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	if before := heapAfter(1); heapAfter(100) > before+256<<10 {
		t.Error("the heap grew with the boards")
	}
}

func TestAPersonsLineRaisesWhatIsNotProven(t *testing.T) {
	board, _ := bitboard.FromGrid([][]int{{2, 2}, {4, 0}})
	open := answer.FirstMove{Tile: 4, UpperBound: 16}
	a := answer.Answer{Result: solver.Result{Tile: 4, UpperBound: 16}, FirstMoves: &[4]answer.FirstMove{open, open, open, open}}
	story := Tell(board, 2, a, bitboard.Line{bitboard.Left, bitboard.Up})
	if !strings.Contains(story.Title, "at least 8,") || !strings.Contains(story.FirstMoves, "left unproven: at least 8,") {
		t.Error(story.Title, story.FirstMoves)
	}
}
