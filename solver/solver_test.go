package solver

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/search"
	"github.com/max2048/max2048/internal/testboards"
)

func forEachKernel(t *testing.T, test func(t *testing.T, k Kernel)) {
	for _, name := range search.Names() {
		t.Run(name, func(t *testing.T) {
			if !slices.Contains(Kernels(), Kernel(name)) {
				t.Skipf("this CPU or build has no %s", name)
			}
			test(t, Kernel(name))
		})
	}
}

func mustSearch(t rapid.TB, grid [][]int, depth int, opts Options) Result {
	t.Helper()
	result, err := Search(context.Background(), grid, depth, opts)
	if err != nil || !result.Exact || result.UpperBound != result.Tile {
		t.Fatalf("%v at depth %d: %+v, %v", grid, depth, result, err)
	}
	return result
}

// expect checks the answer of every kernel that runs here.
func expect(t rapid.TB, grid [][]int, depth, want int, opts Options) {
	t.Helper()
	for _, opts.Kernel = range Kernels() {
		if got := mustSearch(t, grid, depth, opts).Tile; got != want {
			t.Fatalf("%v at depth %d with %+v: got %d, want %d", grid, depth, opts, got, want)
		}
	}
}

// .ci/run prints this test's log.
func TestKernels(t *testing.T) {
	kernels := Kernels()
	t.Log("kernels tested:", kernels)
	if kernels[len(kernels)-1] != Packed {
		t.Error("packed is not the last resort")
	}
	if want := os.Getenv("MAX2048_WANT_KERNEL"); want != "" && kernels[0] != Kernel(want) {
		t.Errorf("the default is %s, want %s", kernels[0], want)
	}
}

func TestEverySizeAgreesWithNaive(t *testing.T) {
	for n := 1; n <= MaxSize; n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			testboards.Check(t, 8+100/n, func(t *rapid.T) {
				grid := testboards.Grid(n, 0, rapid.SampledFrom([]int{10, 15, 20}).Draw(t, "highest")).Draw(t, "grid")
				depth := rapid.SampledFrom([]int{5, 4, 3, 2, 1, 0}).Draw(t, "depth")
				want, before := naive.Solve(grid, depth), testboards.Clone(grid)
				for _, turned := range naive.Symmetries(grid) {
					expect(t, turned, depth, want, Options{})
				}
				expect(t, grid, depth, want, Options{NoMemo: true})
				expect(t, grid, min(depth, 3), naive.Solve(grid, min(depth, 3)), Options{NoBounds: true})
				if !reflect.DeepEqual(grid, before) {
					t.Fatal("the grid was changed")
				}
			})
		})
	}
}

// On these boards a search that is one move off is wrong.
func TestBoardsOnWhichOneMoveMatters(t *testing.T) {
	for n := 2; n <= MaxSize; n++ {
		found := 0
		for _, f := range family.Random {
			for _, grid := range f.Take(n, 1+40/(n*n), 1) {
				previous := naive.Largest(grid)
				for depth := 1; depth <= 5; depth++ {
					want := naive.Solve(grid, depth)
					if want != previous {
						expect(t, grid, depth-1, previous, Options{})
						expect(t, grid, depth, want, Options{})
						found++
					}
					previous = want
				}
			}
		}
		if found < 5 {
			t.Errorf("N = %d: only %d such boards", n, found)
		}
	}
}

func TestTilesOutgrowANibble(t *testing.T) {
	for _, exponent := range []int{10, 11, 14, 15, 20} {
		for _, n := range []int{4, 16, 20} {
			grid := family.Fill(n, func(int, int) int { return exponent })
			expect(t, grid, 64, 1<<exponent*min(n*n, 256), Options{})
			expect(t, grid, 5, 1<<exponent*min(n*n, 32), Options{})
		}
	}
}

func TestWithoutPrunesEveryBoardIsBuilt(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k Kernel) {
		result := mustSearch(t, testboards.Parse("2 4 / 8 0"), 5, Options{Kernel: k, NoBounds: true, NoMemo: true})
		if result.Nodes != 1+4+16+64+256+1024 || result.MemoHits != 0 {
			t.Errorf("%+v", result)
		}
	})
}

func TestBadCellsAreRefusedEverywhere(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k Kernel) {
		for _, bad := range []int64{-2, 3, 1 << 21, 1<<32 + 2, 1<<20 + 1, 1 << 32, math.MinInt32, math.MinInt64} {
			if int64(int(bad)) != bad {
				continue // no such int here
			}
			for n := 1; n <= MaxSize; n++ {
				grid := family.Fill(n, func(row, _ int) int { return row % 2 })
				for cell := range n * n {
					row, column := cell/n, cell%n
					old := grid[row][column]
					grid[row][column] = int(bad)
					_, err := Search(context.Background(), grid, 5, Options{Kernel: k})
					var got *CellError
					if !errors.As(err, &got) || *got != (CellError{row, column, int(bad)}) || !errors.Is(err, ErrTile) {
						t.Fatalf("%d at (%d, %d) of %d: %v", bad, row, column, n, err)
					}
					grid[row][column] = old
				}
			}
		}
	})
}

func TestBadInput(t *testing.T) {
	good := testboards.Parse("2")
	for _, c := range []struct {
		grid  [][]int
		depth int
		opts  Options
		kind  error
		text  string
	}{
		{nil, 5, Options{}, ErrShape, "0 rows"},
		{make([][]int, 21), 5, Options{}, ErrShape, "21 rows"},
		{[][]int{{2, 2}, nil}, 5, Options{}, ErrShape, "row 2 has 0 columns"},
		{[][]int{{2, 2}, {2}}, 5, Options{Kernel: Packed}, ErrShape, "row 2 has 1 columns"},
		{[][]int{{2, 2, 2}, {2, 2}}, 5, Options{}, ErrShape, "row 1 has 3 columns"},
		{[][]int{{2, 2}, {6, 2}}, 0, Options{}, ErrTile, "row 2, column 1: 6"},
		{good, -1, Options{}, ErrDepth, "-1"},
		{good, 65, Options{}, ErrDepth, "65"},
		{good, 5, Options{Kernel: "abacus"}, ErrOption, "abacus"},
		{good, 5, Options{Threads: -1}, ErrOption, "Threads is -1"},
		{good, 5, Options{MemoryLimit: -1}, ErrOption, "MemoryLimit -1"},
	} {
		result, err := Search(context.Background(), c.grid, c.depth, c.opts)
		if !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.text) || !reflect.DeepEqual(result, Result{}) {
			t.Errorf("got %+v, %v; want %v with %q", result, err, c.kind, c.text)
		}
		if tile, err := SolveDepth(c.grid, c.depth); !errors.Is(c.kind, ErrOption) && (tile != 0 || !errors.Is(err, c.kind)) {
			t.Errorf("SolveDepth gives %d, %v; want %v", tile, err, c.kind)
		}
	}
}

func TestEmptyBoard(t *testing.T) {
	for _, opts := range []Options{{}, {NoBounds: true}, {Moves: true}} {
		expect(t, testboards.Parse("0 0 / 0 0"), 5, 0, opts)
	}
}

func TestSolveNeedsLittleMemory(t *testing.T) {
	var grids [][][]int
	for n := 1; n <= MaxSize; n++ {
		grids = append(grids, family.Random[0].Take(n, 2, 1)...)
	}
	solveAll := func() {
		for _, grid := range slices.Backward(grids) {
			if _, err := Solve(grid); err != nil {
				t.Fatal(err)
			}
		}
	}
	if raceDetector {
		t.Skip("the race detector makes sync.Pool drop what it is given")
	}
	runtime.GC()
	runtime.GC() // which empties the pools
	if cold := testboards.Allocated(solveAll); cold > 256<<10 {
		t.Errorf("%d bytes when cold", cold)
	}
	if warm := testing.AllocsPerRun(5, solveAll); warm != 0 {
		t.Errorf("%v allocations when warm", warm)
	}
}

func TestManyGoroutinesShareAGrid(t *testing.T) {
	var wg sync.WaitGroup
	for _, grid := range family.Random[3].Take(7, 4, 1) {
		want := naive.Solve(grid, 5)
		for range 4 {
			wg.Add(1)
			go func() {
				defer wg.Done()
				for range 50 {
					if got, err := Solve(grid); got != want || err != nil {
						t.Errorf("got %d, %v; want %d", got, err, want)
					}
				}
			}()
		}
	}
	wg.Wait()
}
