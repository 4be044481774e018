package bitboard_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

func must(t rapid.TB, grid [][]int) bitboard.Board {
	t.Helper()
	board, err := bitboard.FromGrid(grid)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestEverySizeFollowsTheNaiveRule(t *testing.T) {
	for n := 1; n <= bitboard.MaxSize; n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			testboards.Check(t, 40, func(t *rapid.T) {
				highest := rapid.SampledFrom([]int{2, 14, 15, 17, 21}).Draw(t, "highest")
				grid := testboards.Grid(n, 0, highest).Draw(t, "grid")
				board := must(t, grid)
				same := func(what string, got bitboard.Board, want [][]int) {
					fresh := must(t, want)
					if !reflect.DeepEqual(got.Grid(), want) || got != fresh || got.Hash() != fresh.Hash() ||
						got.Largest() != naive.Largest(want) {
						t.Fatalf("%s of %v gives\n%v\nwant\n%v", what, grid, got, fresh)
					}
				}
				for _, next := range rapid.SliceOfN(rapid.IntRange(0, 3), 3, 3).Draw(t, "moves") {
					same("Transpose", board.Transpose(), naive.Transpose(grid))
					same("Mirror", board.Mirror(), naive.Mirror(grid))
					canMove := false
					for _, d := range bitboard.Directions() {
						same(d.String(), board.Move(d), naive.Move(grid, int(d)))
						canMove = canMove || !reflect.DeepEqual(grid, naive.Move(grid, int(d)))
					}
					if board.CanMove() != canMove {
						t.Fatalf("CanMove of %v is %v", grid, !canMove)
					}
					row, column := rapid.IntRange(0, n-1).Draw(t, "row"), rapid.IntRange(0, n-1).Draw(t, "column")
					if got := board.Tile(row, column); got != grid[row][column] {
						t.Fatalf("Tile(%d, %d) of %v is %d", row, column, grid, got)
					}
					grid[row][column] = 1 << rapid.IntRange(0, highest+1).Draw(t, "tile") >> 1
					board, _ = board.With(row, column, grid[row][column])
					same("With", board, grid)
					board, grid = board.Move(bitboard.Direction(next)), naive.Move(grid, next)
				}
			})
		})
	}
}

func TestTilesOutgrowANibble(t *testing.T) {
	board := must(t, testboards.Parse("32768 32768 / 32768 32768")).Move(bitboard.Right).Move(bitboard.Down)
	if got := board.String(); got != "0 0\n0 131072" {
		t.Errorf("got\n%s", got)
	}
}

// The count of distinct boards within each number of moves pins the rules,
// equality and the hash at once.
func TestReachableBoards(t *testing.T) {
	start := must(t, testboards.Parse("2 2 4 8 0 / 0 4 4 2 2 / 8 0 2 2 2 / 16 4 0 0 4 / 2 2 8 8 16"))
	seen, hashes := map[bitboard.Board]bool{start: true}, map[uint64]bool{start.Hash(): true}
	var counts []int
	for level := []bitboard.Board{start}; len(counts) < 6; counts = append(counts, len(seen)) {
		var next []bitboard.Board
		for _, board := range level {
			for d := range bitboard.Down + 1 {
				if child := board.Move(d); !seen[child] {
					seen[child], hashes[child.Hash()], next = true, true, append(next, child)
				}
			}
		}
		level = next
	}
	if got := fmt.Sprint(counts); got != "[5 19 61 162 344 638]" || len(hashes) != len(seen) {
		t.Errorf("counts %s, with %d hashes", got, len(hashes))
	}
}

func TestBoardsUpTo16DoNotAllocate(t *testing.T) {
	for n := 1; n <= 16; n++ {
		board := must(t, testboards.Grid(n, 1, 10).Example(1))
		for _, tile := range []int{2, 1, 1 << 20} {
			if allocations := testing.AllocsPerRun(10, func() {
				changed, _ := board.With(0, 0, tile)
				changed.Move(bitboard.Down).Hash()
			}); allocations != 0 {
				t.Errorf("N = %d, with %d: %v allocations", n, tile, allocations)
			}
		}
	}
}

func TestBadGrids(t *testing.T) {
	for _, c := range []struct {
		grid  [][]int
		kind  error
		place string
	}{
		{nil, bitboard.ErrShape, "0 rows"},
		{make([][]int, 21), bitboard.ErrShape, "21 rows"},
		{testboards.Parse("2 2 / 2"), bitboard.ErrShape, "row 2"},
		{testboards.Parse("2 2 / -2 2"), bitboard.ErrTile, "row 2, column 1"},
		{testboards.Parse("2 2 / 2 6"), bitboard.ErrTile, "row 2, column 2"},
		{testboards.Parse("1073741824 1073741824 / 0 0"), bitboard.ErrTile, "row 1, column 2"},
	} {
		if _, err := bitboard.FromGrid(c.grid); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.place) {
			t.Errorf("%v: got %v, want %v at %s", c.grid, err, c.kind, c.place)
		}
	}
}

func TestNothingPanics(t *testing.T) {
	var zero bitboard.Board
	if zero.Move(bitboard.Down) != zero || zero.Largest() != 0 || zero.String() != "" || zero.Aligned() != "" ||
		zero.CanMove() || zero.Mirror().Transpose() != zero || zero.Play(bitboard.Right).Slides != nil {
		t.Error("the zero board is not empty")
	}
	board := must(t, testboards.Parse("2 2 / 0 4"))
	if board.Move(9) != board || board.Tile(-1, 0) != 0 || board.Tile(0, 2) != 0 {
		t.Error("a move or cell that does not exist had an effect")
	}
	if _, err := board.With(2, 0, 2); !errors.Is(err, bitboard.ErrShape) {
		t.Errorf("With outside the board: %v", err)
	}
	heavy := must(t, testboards.Parse("1073741824 0 / 0 0"))
	for _, tile := range []int{-2, 3, 1 << 30} {
		if _, err := heavy.With(1, 0, tile); !errors.Is(err, bitboard.ErrTile) || !strings.Contains(err.Error(), "row 2, column 1") {
			t.Errorf("With %d: %v", tile, err)
		}
	}
	if same, err := heavy.With(0, 0, 1<<30); same != heavy || err != nil {
		t.Errorf("With the tile that is there: %v", err)
	}
}
