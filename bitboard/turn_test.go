package bitboard_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/testboards"
)

// worth is the score that it takes to make a grid from tiles of 1.
func worth(grid [][]int) (sum int) {
	for _, tile := range slices.Concat(grid...) {
		sum += tile * int(puzzle.ExponentOf(tile))
	}
	return sum
}

func TestSlidesLeadFromTheBoardToItsMove(t *testing.T) {
	testboards.Check(t, 400, func(t *rapid.T) {
		n, d := rapid.IntRange(1, bitboard.MaxSize).Draw(t, "n"), rapid.IntRange(0, 3).Draw(t, "move")
		grid := testboards.Grid(n, 0, 16).Draw(t, "grid")
		turn, want := must(t, grid).Play(bitboard.Direction(d)), naive.Move(grid, d)
		before, after := family.Fill(n, func(int, int) int { return 0 }), family.Fill(n, func(int, int) int { return 0 })
		for _, s := range turn.Slides {
			before[s.From.Row][s.From.Column] += s.Tile
			after[s.To.Row][s.To.Column] += s.Tile

			// A tile rests where the last would, if the line ended with it.
			cut, line, last := testboards.Clone(grid), []int{s.From.Row, s.From.Column}[d/2], bitboard.Cell{}
			for k, passed := 0, false; k < n; k++ {
				row, column := naive.Cell(n, d, line, k)
				if passed {
					cut[row][column] = 0
				}
				passed = passed || s.From == bitboard.Cell{Row: row, Column: column}
			}
			for k, moved := 0, naive.Move(cut, d); k < n; k++ {
				if row, column := naive.Cell(n, d, line, k); moved[row][column] != 0 {
					last = bitboard.Cell{Row: row, Column: column}
				}
			}
			if s.To != last || s.Merged != (want[s.To.Row][s.To.Column] != s.Tile) {
				t.Fatalf("%+v, but the tile comes to %v of %v", s, last, want)
			}
		}
		if !reflect.DeepEqual(before, grid) || !reflect.DeepEqual(after, want) || turn.Board != must(t, want) || turn.Score != worth(want)-worth(grid) {
			t.Fatalf("got %+v", turn)
		}
	})
}

func TestNoDirectionMovesNoTile(t *testing.T) {
	board := must(t, testboards.Parse("0 0 / 2 2"))
	turn := board.Play(7)
	if turn.Board != board || turn.Score != 0 || len(turn.Slides) != 2 || turn.Slides[0].From != turn.Slides[0].To {
		t.Errorf("%+v", turn)
	}
}
