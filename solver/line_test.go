package solver

import (
	"fmt"
	"slices"
	"testing"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

// firstShortest tries every line, by length and then in order.
func firstShortest(grid [][]int, tile int) bitboard.Line {
	var try func(grid [][]int, left int) (bitboard.Line, bool)
	try = func(grid [][]int, left int) (bitboard.Line, bool) {
		for move := 0; left > 0 && move < 4; move++ {
			if rest, ok := try(naive.Move(grid, move), left-1); ok {
				return append(bitboard.Line{bitboard.Direction(move)}, rest...), true
			}
		}
		return nil, left == 0 && naive.Largest(grid) >= tile
	}
	for length := 0; ; length++ {
		if moves, ok := try(grid, length); ok {
			return moves
		}
	}
}

func checkLine(t *testing.T, grid [][]int, depth int, opts Options) {
	t.Helper()
	want := firstShortest(grid, naive.Solve(grid, depth))
	opts.Moves = true
	for _, opts.Kernel = range Kernels() {
		result := mustSearch(t, grid, depth, opts)
		if !slices.Equal(result.Moves, want) || !result.Shortest || naive.Largest(testboards.Play(grid, result.Moves)) != result.Tile {
			t.Fatalf("%v at depth %d on %s: got %+v, want %v", grid, depth, opts.Kernel, result, want)
		}
	}
}

func TestLineIsTheFirstOfTheShortest(t *testing.T) {
	for n := 1; n <= MaxSize; n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			for i, f := range family.Random {
				for _, grid := range f.Take(n, 1+50/(n*n), 4) {
					checkLine(t, grid, 5-i%3, Options{NoBounds: i == 2})
				}
			}
		})
	}
}

// A line starts from the search's witness, which is seldom one that a probe of two slots salvaged.
func TestEveryWitnessLeadsToItsTile(t *testing.T) {
	for _, n := range []int{4, 5, 8} {
		for _, f := range family.Random {
			for _, grid := range f.Take(n, 200, 4) {
				result := mustSearch(t, grid, 5, Options{Moves: true})
				if naive.Largest(testboards.Play(grid, result.Moves)) != result.Tile {
					t.Fatalf("%v: %+v", grid, result)
				}
			}
		}
	}
}

// A memo kept from the search for the tile, or from one that ended early, goes wrong on the first two.
func TestLineTraps(t *testing.T) {
	checkLine(t, testboards.Parse("16 16 / 8 32"), 2, Options{})
	checkLine(t, testboards.Parse("8 16 64 / 0 0 8 / 8 16 8"), 8, Options{})
	checkLine(t, testboards.Parse("1 1 / 2 4"), 5, Options{})
	checkLine(t, family.Fill(8, func(int, int) int { return 20 }), 6, Options{})
}

func TestNoLineUnlessAskedFor(t *testing.T) {
	if result := mustSearch(t, testboards.Parse("2 2 / 0 0"), 5, Options{}); result.Moves != nil || result.Shortest {
		t.Errorf("%+v", result)
	}
}
