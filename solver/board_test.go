package solver

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

func boardOf(t rapid.TB, grid [][]int) bitboard.Board {
	t.Helper()
	board, err := bitboard.FromGrid(grid)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// drawGame draws a grid whose tiles may be larger than Solve takes, and options.
func drawGame(t *rapid.T) (grid [][]int, depth int, opts Options) {
	n := rapid.SampledFrom([]int{3, 4, 2, 5, 1, 7, 12, 18}).Draw(t, "n")
	grid = testboards.Grid(n, 0, int(math.Log2(float64(maxSum/(n*n))))).Draw(t, "grid")
	opts = Options{Kernel: rapid.SampledFrom(Kernels()).Draw(t, "kernel"), Moves: true, NoBounds: rapid.IntRange(0, 5).Draw(t, "bounds") == 5}
	return grid, rapid.IntRange(0, 5-n/7).Draw(t, "depth"), opts
}

func TestSolveBoardAgreesWithNaive(t *testing.T) {
	testboards.Check(t, 300, func(t *rapid.T) {
		grid, depth, _ := drawGame(t)
		if got, err := SolveBoard(boardOf(t, grid), depth); got != naive.Solve(grid, depth) || err != nil {
			t.Fatalf("got %d, %v", got, err)
		}
	})
}

func TestSolveBoardTakesAllThatALegalGridCanBecome(t *testing.T) {
	board := boardOf(t, family.Fill(MaxSize, func(int, int) int { return 20 }))
	for move := range 12 {
		if got, err := SolveBoard(board, MaxDepth); got != 1<<28 || err != nil {
			t.Fatalf("after %d moves: got %d, %v", move, got, err)
		}
		board = board.Move(bitboard.Direction(move % 2 * 2))
	}
	wide := testboards.Parse("134217728 67108864 33554432 / 1 0 33554432 / 1 0 134217728")
	if got, err := SolveBoard(boardOf(t, wide), 5); got != naive.Solve(wide, 5) || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestFirstMovesAgreeWithNaive(t *testing.T) {
	testboards.Check(t, 200, func(t *rapid.T) {
		grid, depth, opts := drawGame(t)
		depth = max(depth, 1)
		results, err := FirstMoves(context.Background(), boardOf(t, grid), depth, opts)
		for move, got := range results {
			after := naive.Move(grid, move)
			want := naive.Solve(after, depth-1)
			if line := slices.Insert(firstShortest(after, want), 0, bitboard.Direction(move)); err != nil || got.Tile != want || !got.Shortest || !slices.Equal(got.Moves, line) {
				t.Fatalf("got %+v, %v; want %d by %v", got, err, want, line)
			}
		}
	})
}

func TestFewestMovesAgreeWithNaive(t *testing.T) {
	testboards.Check(t, 300, func(t *rapid.T) {
		grid, depth, opts := drawGame(t)
		best := naive.Solve(grid, depth)
		tile := max(1, 2*best>>rapid.IntRange(0, 3).Draw(t, "below"))
		line, found, err := FewestMoves(context.Background(), boardOf(t, grid), tile, depth, opts)
		if err != nil || found != (tile <= best) || found && !slices.Equal(line, firstShortest(grid, tile)) {
			t.Fatalf("for %d: got %v, %v, %v", tile, line, found, err)
		}
	})
}

func TestFewestMovesGoDeep(t *testing.T) {
	for _, grid := range family.Random[0].Take(8, 4, 1) {
		want := mustSearch(t, grid, 20, Options{Moves: true})
		if line, found, err := FewestMoves(context.Background(), boardOf(t, grid), want.Tile, MaxDepth, Options{}); !found || err != nil || !slices.Equal(line, want.Moves) {
			t.Errorf("got %v, %v, %v; want %v", line, found, err, want.Moves)
		}
	}
}

func TestCallsOnABoardCanBeCancelled(t *testing.T) {
	grid := family.Random[0].Take(20, 2, 1)[1]
	results, err := FirstMoves(newFuse(300), boardOf(t, grid), 24, Options{Threads: 1})
	for move, r := range results {
		if !errors.Is(err, context.Canceled) || r.Exact || r.Moves[0] != bitboard.Direction(move) || naive.Largest(testboards.Play(grid, r.Moves)) != r.Tile {
			t.Errorf("got %+v, %v", r, err)
		}
	}
	for tile, want := range map[int]bool{32768: true, 65536: false} {
		line, found, err := FewestMoves(newFuse(20_000), boardOf(t, grid), tile, 30, Options{Threads: 1})
		if !errors.Is(err, context.Canceled) || found != want || found && naive.Largest(testboards.Play(grid, line)) != tile {
			t.Errorf("for %d: got %v, %v, %v", tile, line, found, err)
		}
	}
}

// These searches would never end. In WebAssembly they must yield for the timer to fire.
func TestADeadlineEndsASearch(t *testing.T) {
	for _, threads := range []int{1, 256} {
		ctx, cancel := context.WithTimeout(context.Background(), 20*time.Millisecond)
		_, err := Search(ctx, family.Random[0].Take(20, 1, 1)[0], 28, Options{Threads: threads})
		if cancel(); !errors.Is(err, context.DeadlineExceeded) {
			t.Error(err)
		}
	}
}

func TestNoMoreThreadsThanCoresAreUsed(t *testing.T) {
	if got := (&Options{Threads: 1 << 20}).forSearch().Threads; got < 1 || got > runtime.NumCPU() {
		t.Errorf("%d threads on %d cores", got, runtime.NumCPU())
	}
}

func TestBadInputOnABoard(t *testing.T) {
	ctx, good := context.Background(), boardOf(t, testboards.Parse("2"))
	for _, c := range []struct {
		board bitboard.Board
		depth int
		opts  Options
		kind  error
	}{
		{bitboard.Board{}, 5, Options{}, ErrShape},
		{boardOf(t, testboards.Parse("268435456 134217728 / 16777216 1")), 5, Options{}, ErrTile},
		{good, -1, Options{}, ErrDepth},
		{good, 65, Options{}, ErrDepth},
		{good, 5, Options{Kernel: "abacus"}, ErrOption},
	} {
		_, firstErr := FirstMoves(ctx, c.board, c.depth, c.opts)
		_, _, fewestErr := FewestMoves(ctx, c.board, 4, c.depth, c.opts)
		errs := []error{firstErr, fewestErr}
		for _, err := range SolveAll(ctx, slices.Values([]bitboard.Board{c.board}), c.depth, c.opts) {
			errs = append(errs, err)
		}
		if _, err := SolveBoard(c.board, c.depth); c.opts.Kernel == "" {
			errs = append(errs, err)
		}
		if len(errs) < 3 || slices.ContainsFunc(errs, func(err error) bool { return !errors.Is(err, c.kind) }) {
			t.Errorf("got %v, want %v", errs, c.kind)
		}
	}
	if _, err := FirstMoves(ctx, good, 0, Options{}); !errors.Is(err, ErrDepth) {
		t.Errorf("a first move of none: %v", err)
	}
	for _, tile := range []int{0, -4, 6} {
		if _, _, err := FewestMoves(ctx, good, tile, 5, Options{}); !errors.Is(err, ErrTile) {
			t.Errorf("the tile %d: %v", tile, err)
		}
	}
	if _, found, err := FewestMoves(ctx, good, math.MaxInt/2+1, MaxDepth, Options{}); found || err != nil {
		t.Errorf("a huge tile: %v, %v", found, err)
	}
}

func TestTheErrorsOfBothPackagesMatch(t *testing.T) {
	for kind, text := range map[error]string{ErrShape: "2 2", bitboard.ErrTile: "3"} {
		_, solveErr := Solve(testboards.Parse(text))
		if _, boardErr := bitboard.FromGrid(testboards.Parse(text)); !errors.Is(solveErr, kind) || !errors.Is(boardErr, kind) {
			t.Errorf("%s: %v and %v", text, solveErr, boardErr)
		}
	}
}

// This is what release 478248c wrote.
func TestResultAndDirectionKeepTheirJSON(t *testing.T) {
	data, _ := json.Marshal([]any{Result{Tile: 8, Moves: []bitboard.Direction{bitboard.Left, bitboard.Up}}, bitboard.Down})
	if want := `[{"Tile":8,"UpperBound":0,"Exact":false,"Moves":"AAI=","Shortest":false,"Nodes":0,"MemoHits":0},3]`; string(data) != want {
		t.Errorf("got %s", data)
	}
}

func TestBoardsAndLiteralsAreSolvedWithoutAllocating(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector makes sync.Pool drop what it is given")
	}
	small, large := boardOf(t, family.Random[0].Take(4, 1, 1)[0]), boardOf(t, family.Random[0].Take(20, 1, 1)[0])
	if allocations := testing.AllocsPerRun(5, func() {
		_, _ = SolveBoard(small, 10)
		_, _ = SolveBoard(large, 5)
		_, _ = Solve([][]int{{2, 2, 2}, {4, 4, 4}, {8, 8, 8}})
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// growStack makes the runtime move the goroutine's stack, and spoil the old one.
func growStack(levels int) byte {
	var room [1 << 10]byte
	if levels > 0 {
		room[levels%len(room)] = growStack(levels - 1)
	}
	return room[len(room)-1-levels%len(room)]
}

// The grid is on the caller's stack, which moves while a team is at work.
func TestATeamHasItsOwnGrid(t *testing.T) {
	var cells [MaxSize][MaxSize]int
	var rows [MaxSize][]int
	want := family.Random[0].Take(MaxSize, 2, 1)[1]
	for i := range rows {
		rows[i] = cells[i][:copy(cells[i][:], want[i])]
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	calls := 0
	got, _ := Search(ctx, rows[:], 28, Options{Progress: func(Result) {
		growStack(500 << calls)
		runtime.GC()
		if calls++; calls == 3 {
			cancel()
		}
	}})
	if naive.Largest(testboards.Play(want, got.Moves)) != got.Tile {
		t.Errorf("%+v", got)
	}
}
