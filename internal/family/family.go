// Package family draws seeded random boards, all of them legal for the judge.
// The bench, the checker and `max2048 gen` share it.
package family

import (
	"fmt"
	"hash/fnv"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
)

// LargestExponent is that of the judge's largest tile, 1024.
const LargestExponent = 10

// A Family is a kind of board.
type Family struct {
	Name, About string
	// Draw returns one N×N board, or nil if it finds none.
	Draw func(rng *rand.Rand, n int) [][]int
}

// Random lists the families that are drawn without the solver's help.
var Random = []Family{
	{"uniform", "every legal cell value is equally likely", cellwise(uniform)},
	{"sparse", "a quarter of the cells hold a tile", cellwise(sparse)},
	{"few", "three neighbouring values fill nine cells in ten", cellwise(few)},
	{"skewed", "small tiles are common and large ones rare, as in a game", cellwise(skewed)},
	{"single", "one value fills seven cells in ten", cellwise(single)},
	{"apart", "two large tiles in opposite corners, among small ones that keep merging", apart},
}

// DrawAny draws an N×N board from any of the Random families.
func DrawAny(rng *rand.Rand, n int) [][]int { return Random[rng.IntN(len(Random))].Draw(rng, n) }

// Names returns the names of some families.
func Names(families []Family) []string {
	names := make([]string, len(families))
	for i, f := range families {
		names[i] = f.Name
	}
	return names
}

// Find picks a family by name.
func Find(families []Family, name string) (Family, error) {
	names := Names(families)
	if i := slices.Index(names, name); i >= 0 {
		return families[i], nil
	}
	return Family{}, fmt.Errorf("no family is called %q; there are %s", name, strings.Join(names, ", "))
}

// Boards yields boards for as long as Draw finds any. They depend on the family, n and seed alone.
func (f Family) Boards(n int, seed uint64) iter.Seq[[][]int] {
	return func(yield func([][]int) bool) {
		stream := fnv.New64a()
		_, _ = fmt.Fprint(stream, f.Name, n) // a hash never fails
		rng := rand.New(rand.NewPCG(seed, stream.Sum64()))
		for board := f.Draw(rng, n); board != nil && yield(board); {
			board = f.Draw(rng, n)
		}
	}
}

// Take returns the first count boards, which is at least 1.
func (f Family) Take(n, count int, seed uint64) [][][]int {
	var boards [][][]int
	for board := range f.Boards(n, seed) {
		boards = append(boards, board)
		if len(boards) >= count {
			break
		}
	}
	return boards
}

// Build returns the n×n board whose cells a function gives. It asks for them row by row.
func Build(n int, tile func(row, column int) int) [][]int {
	board := make([][]int, n)
	for row := range board {
		board[row] = make([]int, n)
		for column := range n {
			board[row][column] = tile(row, column)
		}
	}
	return board
}

// Fill is Build from exponents, 0 being empty.
func Fill(n int, exponent func(row, column int) int) [][]int {
	return Build(n, func(row, column int) int { return 1 << exponent(row, column) &^ 1 })
}

// cellwise draws each exponent alike, and starts again if the board is empty.
func cellwise(start func(*rand.Rand) func() int) func(*rand.Rand, int) [][]int {
	return func(rng *rand.Rand, n int) [][]int {
		exponent := start(rng)
		for {
			board := Fill(n, func(int, int) int { return exponent() })
			if slices.Max(slices.Concat(board...)) > 0 {
				return board
			}
		}
	}
}

// sometimes gives an exponent from low to high with the given chance, or else 0.
func sometimes(rng *rand.Rand, chance float64, low, high int) func() int {
	return func() int {
		if rng.Float64() >= chance {
			return 0
		}
		return low + rng.IntN(high-low+1)
	}
}

func uniform(rng *rand.Rand) func() int { return sometimes(rng, 1, 0, LargestExponent) }
func sparse(rng *rand.Rand) func() int  { return sometimes(rng, 0.25, 1, LargestExponent) }

func few(rng *rand.Rand) func() int {
	low := 1 + rng.IntN(LargestExponent-2)
	return sometimes(rng, 0.9, low, low+2)
}

func single(rng *rand.Rand) func() int {
	exponent := 1 + rng.IntN(LargestExponent)
	return sometimes(rng, 0.7, exponent, exponent)
}

func skewed(rng *rand.Rand) func() int {
	tile := sometimes(rng, 0.8, 1, 1)
	return func() int {
		exponent := tile()
		for 0 < exponent && exponent < LargestExponent && rng.Float64() < 0.6 {
			exponent++
		}
		return exponent
	}
}

// apart defeats the bounds: the mass for 2048 is always there, but on all but
// small boards its two halves are too far apart to meet.
func apart(rng *rand.Rand, n int) [][]int {
	small := sometimes(rng, 0.95, 1, 3+rng.IntN(3))
	board := Fill(n, func(int, int) int { return small() })
	board[0][0], board[n-1][n-1] = 1<<LargestExponent, 1<<LargestExponent
	return board
}

// TimedSizes are the values of N at which benchmarks time each family.
var TimedSizes = []int{4, 5, 8, 12, 16, 20}

// TimedCount is how many boards of one family and size a benchmark takes: enough that
// the branch predictor cannot learn them, and few enough for the naive solver to check.
func TimedCount(size, depth int) int {
	count := 60
	switch {
	case size <= 5:
		count = 500
	case size <= 8:
		count = 200
	}
	if depth > 5 {
		count /= 5
	}
	return count
}
