package check

import (
	"math/rand/v2"
	"slices"

	"github.com/max2048/max2048/internal/family"
)

// drawSharp draws a board that is legal for the judge, and on which much can go wrong.
func drawSharp(rng *rand.Rand, n int) [][]int {
	if rng.IntN(2) == 0 {
		return drawSplit(rng, n)
	}
	return family.Random[rng.IntN(len(family.Random))].Draw(rng, n)
}

// drawSplit halves a tile again and again, and scatters the parts among a few other
// small tiles. To make it again takes every part, and so often one exact line.
func drawSplit(rng *rand.Rand, n int) [][]int {
	exponents := []int{3 + rng.IntN(4)}
	for range rng.IntN(2 * n * n) {
		if i := rng.IntN(len(exponents)); exponents[i] > 1 && len(exponents) < n*n {
			exponents[i]--
			exponents = append(exponents, exponents[i])
		}
	}
	for others := rng.IntN(4); len(exponents) < n*n; {
		exponents = append(exponents, rng.IntN(others+1))
	}
	order := rng.Perm(n * n)
	return family.Fill(n, func(row, column int) int { return exponents[order[row*n+column]] })
}

// mutated returns a board that is much like another: it may be turned or have all its
// tiles doubled or halved, and some cells are changed.
func mutated(rng *rand.Rand, grid [][]int) [][]int {
	const largest = 1 << family.LargestExponent
	n, turn, shift := len(grid), max(0, rng.IntN(16)-8), rng.IntN(3)
	next := family.Build(n, func(row, column int) int {
		tile := turned(grid, turn, row, column)
		return min(max(tile<<shift>>1, min(tile, 2)), largest)
	})
	for range rng.IntN(3) {
		tiles := append(slices.Concat(next...), 0, 2<<rng.IntN(family.LargestExponent))
		next[rng.IntN(n)][rng.IntN(n)] = tiles[rng.IntN(len(tiles))]
	}
	if len(cellsWithTiles(next)) == 0 {
		next[0][0] = 2
	}
	return next
}

// The bits of one of a board's eight symmetries.
const (
	leftToRight = 1 << iota
	topToBottom
	transposed
)

// turned reads a cell of a board's symmetry.
func turned(grid [][]int, symmetry, row, column int) int {
	if symmetry&leftToRight != 0 {
		column = len(grid) - 1 - column
	}
	if symmetry&topToBottom != 0 {
		row = len(grid) - 1 - row
	}
	if symmetry&transposed != 0 {
		row, column = column, row
	}
	return grid[row][column]
}
