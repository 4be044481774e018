package sharp

import (
	"slices"
	"testing"

	"github.com/max2048/max2048/internal/naive"
)

func naiveLines(grid [][]int, depth, tile int) (lines int) {
	if depth == 0 {
		return min(naive.Largest(grid)/tile, 1)
	}
	for move := range 4 {
		lines += naiveLines(naive.Move(grid, move), depth-1, tile)
	}
	return lines
}

func TestFamiliesAreWhatTheySay(t *testing.T) {
	holds := map[string]func(grid [][]int, answer int) bool{
		"tight":     func(g [][]int, answer int) bool { return naive.Solve(g, 4) < answer && naiveLines(g, 5, answer) <= 8 },
		"near-miss": func(g [][]int, answer int) bool { return naive.Solve(g, 6) > answer },
		"stuck": func(g [][]int, _ int) bool {
			sorted := func(g [][]int) []int { return slices.Sorted(slices.Values(slices.Concat(g...))) }
			moved := g
			for move := range 12 {
				moved = naive.Move(moved, move*move/3%4)
			}
			return slices.Equal(sorted(g), sorted(moved))
		},
	}
	for _, f := range Families(5) {
		for _, n := range []int{3, 4, 9, 20} {
			boards := f.Take(n, 3, 1)
			if len(boards) != 3 {
				t.Errorf("%d %s boards of size %d", len(boards), f.Name, n)
			}
			for _, grid := range boards {
				if !holds[f.Name](grid, naive.Solve(grid, 5)) {
					t.Errorf("%v is not %s", grid, f.Name)
				}
			}
		}
	}
}
