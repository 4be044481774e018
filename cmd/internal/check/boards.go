package check

import (
	_ "embed"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/boardfile"
	"github.com/max2048/max2048/cmd/internal/sharp"
	"github.com/max2048/max2048/internal/family"
)

// picked holds small boards on which each known mistake, in each direction,
// shows several times. TestPickBoards chooses them.
//
//go:embed picked.txt
var picked string

// Suite returns the boards that every check starts with, small ones first.
func Suite() [][][]int {
	full := func(n, exponent int) [][]int { return family.Fill(n, func(int, int) int { return exponent }) }
	chequered := func(n int) [][]int { return family.Fill(n, func(row, column int) int { return 1 + (row+column)%2 }) }
	boards := [][][]int{
		full(1, 1), full(1, family.LargestExponent), chequered(2), chequered(20),
		full(2, family.LargestExponent), full(4, family.LargestExponent),
		full(8, family.LargestExponent), full(20, family.LargestExponent),
	}
	for _, n := range []int{5, 11, 17, 20} {
		for _, direction := range bitboard.Directions() {
			boards = append(boards, ladder(n, direction))
		}
	}
	for grid, err := range (boardfile.Files{Stdin: strings.NewReader(picked)}).Boards {
		if err != nil {
			panic(err)
		}
		boards = append(boards, grid)
	}
	slices.SortStableFunc(boards, func(a, b [][]int) int { return len(a) - len(b) })
	return boards
}

// ladder puts 32 16 8 4 2 2 2 at the end of a board's last line. To climb it in
// five moves, the first must go one way, on that very line.
func ladder(n int, direction bitboard.Direction) [][]int {
	rungs := []int{2, 2, 2, 4, 8, 16, 32}
	return family.Build(n, func(row, column int) int {
		if direction >= bitboard.Up {
			row, column = column, row
		}
		if direction == bitboard.Left || direction == bitboard.Up {
			column = n - 1 - column
		}
		if row < n-1 || column >= len(rungs) {
			return 0
		}
		return rungs[column]
	})
}

// sharpSizes favours the sizes that run fast and shrink well, and then the
// largest, whose many lines give a slip the most chances to matter.
var sharpSizes = []int{4, 3, 20, 5, 4, 8, 6, 12, 4, 20, 7, 16, 5, 10, 9, 19, 4, 11, 13, 2, 14, 17, 15, 18, 20}

// boards yields the suite, and then sharp boards without end.
func (c *Checker) boards() iter.Seq[[][]int] {
	return func(yield func([][]int) bool) {
		for _, grid := range Suite() {
			if !yield(grid) {
				return
			}
		}
		c.sharpBoards(sharpSizes)(yield)
	}
}

// sharpBoards takes the sizes in turn. It draws three tight boards and three
// near misses for each stuck one, and a random one where it finds none.
func (c *Checker) sharpBoards(sizes []int) iter.Seq[[][]int] {
	return func(yield func([][]int) bool) {
		rng, families := rand.New(rand.NewPCG(c.Seed, uint64(len(sizes)))), sharp.Families(c.Depth)
		for i := 0; ; i++ {
			n := sizes[i%len(sizes)]
			grid := families[[]int{0, 1, 0, 1, 0, 1, 2}[i%7]].Draw(rng, n)
			if grid == nil {
				grid = family.Random[rng.IntN(len(family.Random))].Draw(rng, n)
			}
			if !yield(grid) {
				return
			}
		}
	}
}
