package check

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/sharp"
)

// draw makes a small board that is legal for the judge, and on which much can go wrong. Half the
// time it looks for one on which every move counts, which is all that shows the rarest mistakes.
func (c *Checker) draw(n int) [][]int {
	const tries = 60
	if c.rng.IntN(4) == 0 {
		return family.DrawAny(c.rng, n)
	}
	grid := scatter(c.rng, n)
	if c.Depth > 0 && n > 2 && c.rng.IntN(3) > 0 {
		for try := 0; try < tries && !c.needsEveryMove(grid); try++ {
			grid = scatter(c.rng, n)
		}
	}
	return grid
}

// drawMany draws so many boards. Their sizes go from the largest down to 2, again and again.
func (c *Checker) drawMany(count, largest int) (boards [][][]int) {
	for i := range count {
		boards = append(boards, c.draw(max(largest-i%max(largest-1, 1), 1)))
	}
	return boards
}

func (c *Checker) needsEveryMove(grid [][]int) bool {
	return c.Depth > 0 && sharp.Answer(grid, c.Depth-1) < sharp.Answer(grid, c.Depth)
}

// scatter halves a tile again and again, and scatters the parts among a few other
// small tiles. Making the tile again takes every part, and so often one exact line.
func scatter(rng *rand.Rand, n int) [][]int {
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
	n := len(grid)
	next := scaled(naive.Symmetries(grid)[max(0, rng.IntN(16)-8)], rng.IntN(3)-1)
	for range rng.IntN(3) {
		tiles := append(tilesOf(next), 0, 0, 2<<rng.IntN(family.LargestExponent))
		next[rng.IntN(n)][rng.IntN(n)] = tiles[rng.IntN(len(tiles))]
	}
	if len(tilesOf(next)) == 0 {
		next[0][0] = 2
	}
	return next
}

// scaled halves, keeps or doubles every tile for -1, 0 and 1, within the judge's range.
func scaled(grid [][]int, exponent int) [][]int {
	return family.Build(len(grid), func(row, column int) int {
		tile := grid[row][column]
		return min(max((tile<<(exponent+1))/2, min(tile, 2)), 1<<family.LargestExponent)
	})
}

func tilesOf(grid [][]int) []int {
	return slices.DeleteFunc(slices.Concat(grid...), func(tile int) bool { return tile == 0 })
}

func isSame(a, b [][]int) bool { return slices.EqualFunc(a, b, slices.Equal) }

// compareSimplicity goes by the length of the winning line, then by the number of tiles, by N, and by the largest tile.
func compareSimplicity(a, b Run) int {
	return cmp.Or(
		a.Moves-b.Moves,
		len(tilesOf(a.Grid))-len(tilesOf(b.Grid)),
		len(a.Grid)-len(b.Grid),
		naive.Largest(a.Grid)-naive.Largest(b.Grid))
}
