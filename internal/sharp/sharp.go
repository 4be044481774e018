// Package sharp uses the solver to pick the boards on which a wrong solution is
// most likely to give itself away.
package sharp

import (
	"math/rand/v2"
	"slices"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/solver"
)

const (
	// MaxDepth is the greatest depth at which sifting takes moments, not minutes.
	MaxDepth = 12
	// tightLines is the most lines that may reach the answer of a tight board.
	tightLines = 8
)

// Families returns the sharp families for a depth. Their Draw returns nil if it
// finds no board, as on one too small to keep merging for so many moves.
func Families(depth int) []family.Family {
	return []family.Family{
		{Name: "tight", About: "the answer needs every move, and at most 8 lines reach it", Draw: sift(depth, isTight)},
		{Name: "near-miss", About: "one more move would improve the answer", Draw: sift(depth, isNearMiss)},
		{Name: "stuck", About: "nothing can merge", Draw: stuck},
	}
}

func sift(depth int, keep func(grid [][]int, depth int) bool) func(*rand.Rand, int) [][]int {
	return func(rng *rand.Rand, n int) [][]int {
		for range 200 + 200_000/(n*n*max(1, depth-4)) {
			if grid := family.DrawAny(rng, n); keep(grid, depth) {
				return grid
			}
		}
		return nil
	}
}

// Answer solves a board that is known to be valid.
func Answer(grid [][]int, depth int) int { return must(solver.SolveDepth(grid, depth)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func isNearMiss(grid [][]int, depth int) bool { return Answer(grid, depth+1) > Answer(grid, depth) }

func isTight(grid [][]int, depth int) bool {
	tile := Answer(grid, depth)
	return depth > 0 && Answer(grid, depth-1) < tile && countLines(must(bitboard.FromGrid(grid)), depth, tile) <= tightLines
}

// countLines counts the lines that reach a tile, but not far past tightLines.
func countLines(board bitboard.Board, depth, tile int) int {
	if must(solver.SolveBoard(board, depth)) < tile {
		return 0
	}
	if depth == 0 {
		return 1
	}
	lines := 0
	for _, move := range bitboard.Directions() {
		if lines <= tightLines {
			lines += countLines(board.Move(move), depth-1, tile)
		}
	}
	return lines
}

// stuck draws a full board without equal neighbours, or one whose tiles all differ.
func stuck(rng *rand.Rand, n int) [][]int {
	exponents := make([]int, n*n)
	top := 3 + rng.IntN(family.LargestExponent-2)
	if rng.IntN(2) == 0 {
		for i, cell := range rng.Perm(n * n)[:1+rng.IntN(min(top, n*n))] {
			exponents[cell] = top - i
		}
	} else {
		for cell := range exponents {
			taken := []int{0, exponents[max(cell-1, 0)], exponents[max(cell-n, 0)]}
			for slices.Contains(taken, exponents[cell]) {
				exponents[cell] = 1 + rng.IntN(top)
			}
		}
	}
	return family.Fill(n, func(row, column int) int { return exponents[row*n+column] })
}
