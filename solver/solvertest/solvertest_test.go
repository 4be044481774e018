package solvertest

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/max2048/max2048/internal/sharp"
)

func ExampleCheck() {
	oneMoveShort := func(grid [][]int) int { return Naive(grid, 4) }
	fmt.Println(Check(oneMoveShort, 5))
	// Output:
	// solvertest: got 1024, want 2048, at depth 5 on this board:
	// 3
	// 2 4 1024
	// 8 8 8
	// 1024 8 0
}

// vandal is right, but ruins its grid.
func vandal(depth int) func([][]int) int {
	return func(grid [][]int) int {
		defer clear(grid)
		defer clear(grid[0])
		return sharp.Answer(grid, depth)
	}
}

func TestARightSolverPassesOnEverySize(t *testing.T) {
	for _, depth := range []int{0, 3, 7} {
		var sizes []int
		err := Check(func(grid [][]int) int {
			sizes = append(sizes, len(grid))
			return vandal(depth)(grid)
		}, depth)
		if err != nil || len(sizes) != checkedBoards || !slices.IsSorted(sizes[:len(sharp.Suite())]) {
			t.Errorf("depth %d: %v, after the sizes %v", depth, err, sizes)
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(sizes))); len(distinct) != 20 {
			t.Errorf("depth %d: only the sizes %v", depth, distinct)
		}
	}
}

func TestTheErrorShowsTheBoardAsItWasGiven(t *testing.T) {
	for want, solve := range map[string]func([][]int) int{
		"got 0, want 2, at depth 5 on this board:\n1\n2":              func(grid [][]int) int { clear(grid[0]); return 0 },
		"got a panic (oops), want 2, at depth 5 on this board:\n1\n2": func([][]int) int { panic("oops") },
	} {
		if err := Check(solve, 5); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBadArguments(t *testing.T) {
	if Check(vandal(0), -1) == nil || Check(vandal(13), 13) == nil || Check(nil, 5) == nil {
		t.Error("Check took a bad argument")
	}
	if Naive([][]int{{2, 2}, {2}}, 1) != -1 || Naive([][]int{{2}}, -1) != -1 {
		t.Error("Naive took a bad argument")
	}
}

func TestBenchmarkGivesEachCallAFreshBoard(t *testing.T) {
	const iterations = 600 // which is more than any workload has boards
	benchtime := flag.Lookup("test.benchtime").Value
	defer func(old string) { _ = benchtime.Set(old) }(benchtime.String())
	if err := benchtime.Set(fmt.Sprint(iterations, "x")); err != nil {
		t.Fatal(err)
	}
	// run returns how many calls the benchmark made, and whether it failed.
	run := func(solve func([][]int) int) (calls int, failed bool) {
		testing.Benchmark(func(b *testing.B) {
			defer func() { failed = b.Failed() }()
			Benchmark(b, func(grid [][]int) int { calls++; return solve(grid) }, 2)
		})
		return calls, failed
	}
	if calls, failed := run(vandal(2)); failed || calls < 36*iterations {
		t.Errorf("a right solver: %d calls, failed: %v", calls, failed)
	}
	if _, failed := run(func([][]int) int { return 3 }); !failed {
		t.Error("a wrong solver was timed")
	}
}

func BenchmarkNaive(b *testing.B) {
	Benchmark(b, func(grid [][]int) int { return Naive(grid, 5) }, 5)
}
