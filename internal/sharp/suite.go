package sharp

import (
	_ "embed"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/family"
)

// picked holds small boards, in the judge's format, on which each known mistake shows
// several times in each direction. The checker's TestPickBoards chooses them.
//
//go:embed picked.txt
var picked string

func pickedBoards() (boards [][][]int) {
	text := strings.NewReader(strings.TrimSpace(picked))
	nextNumber := func(int, int) (number int) {
		must(fmt.Fscan(text, &number))
		return number
	}
	for text.Len() > 0 {
		size := nextNumber(0, 0)
		boards = append(boards, family.Build(size, nextNumber))
	}
	return boards
}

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
	boards = append(boards, pickedBoards()...)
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

// Sizes favours the sizes that run fast and shrink well, and then the largest, whose
// many rows give a slip the most chances to matter.
var Sizes = []int{4, 3, 20, 5, 4, 8, 6, 12, 4, 20, 7, 16, 5, 10, 9, 19, 4, 11, 13, 2, 14, 17, 15, 18, 20}

// Boards yields the suite, and then seeded sharp boards without end.
func Boards(depth int, seed uint64) iter.Seq[[][]int] {
	return func(yield func([][]int) bool) {
		for _, grid := range Suite() {
			if !yield(grid) {
				return
			}
		}
		Seeded(depth, seed, Sizes)(yield)
	}
}

// Seeded yields sharp boards without end, and takes the sizes in turn. It draws three tight
// boards and three near misses for each stuck one, and a random board where it finds none.
func Seeded(depth int, seed uint64, sizes []int) iter.Seq[[][]int] {
	families := Families(depth)
	tight, nearMiss, stuck := families[0], families[1], families[2]
	turns := []family.Family{tight, nearMiss, tight, nearMiss, tight, nearMiss, stuck}
	return func(yield func([][]int) bool) {
		rng := rand.New(rand.NewPCG(seed, uint64(len(sizes))))
		for i := 0; ; i++ {
			n := sizes[i%len(sizes)]
			grid := turns[i%len(turns)].Draw(rng, n)
			if grid == nil {
				grid = family.DrawAny(rng, n)
			}
			if !yield(grid) {
				return
			}
		}
	}
}
