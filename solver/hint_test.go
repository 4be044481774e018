package solver

import (
	"context"
	"errors"
	"testing"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
)

func TestHintsLeadToTheBestTile(t *testing.T) {
	const depth = 5
	for _, f := range family.Random {
		for _, n := range []int{3, 4, 6} {
			for _, grid := range f.Take(n, 20, 1) {
				// One player has the same moves in mind at every turn, and the other counts them down.
				for _, countsDown := range []bool{false, true} {
					board := followHints(t, boardOf(t, grid), depth, countsDown)
					if best := naive.Solve(grid, depth); board.Largest() < best {
						t.Fatalf("%v: the hints end at %d, but %d can be made", grid, board.Largest(), best)
					}
				}
			}
		}
	}
}

func followHints(t *testing.T, board bitboard.Board, depth int, countsDown bool) bitboard.Board {
	for range 100 {
		move, ok, err := Hint(context.Background(), board, depth, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if !ok {
			return board
		}
		board = board.Move(move)
		if countsDown {
			depth--
		}
	}
	t.Fatalf("the hints wander, and have come to\n%v", board)
	return board
}

func TestAHintThatIsCutShortSaysSo(t *testing.T) {
	if _, _, err := Hint(newFuse(50), deepBoard(t), 28, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, ok, err := Hint(context.Background(), bitboard.Board{}, 5, Options{}); ok || !errors.Is(err, ErrShape) {
		t.Errorf("the zero board gives %v, %v", ok, err)
	}
}
