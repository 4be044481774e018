package solver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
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
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Error(err)
		}
	}
}

// TestATeamHasItsThreads, in package search, shows that the search then uses that many.
func TestTheSearchIsToldOfTheThreads(t *testing.T) {
	for _, threads := range []int{0, 1, 2, 1 << 20} {
		if got := (&Options{Threads: threads}).forSearch().Threads; got != threads {
			t.Errorf("with Threads at %d, the search is told %d", threads, got)
		}
	}
}

// goroutinesIn counts the goroutines that are in a function.
func goroutinesIn(function string) int {
	stacks := make([]byte, 16<<20)
	return bytes.Count(stacks[:runtime.Stack(stacks, true)], []byte(function))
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
		_, searchErr := SearchBoard(ctx, c.board, c.depth, c.opts)
		errs := []error{firstErr, fewestErr, searchErr}
		for _, err := range SolveAll(ctx, slices.Values([]bitboard.Board{c.board}), c.depth, c.opts) {
			errs = append(errs, err)
		}
		if c.opts.Kernel == "" {
			_, err := SolveBoard(c.board, c.depth)
			errs = append(errs, err)
		}
		if len(errs) < 4 || slices.ContainsFunc(errs, func(err error) bool { return !errors.Is(err, c.kind) }) {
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

func TestAResultsMovesAreWordsAndItsStoredFormsOpen(t *testing.T) {
	want := Result{Tile: 8, Moves: bitboard.Line{bitboard.Left, bitboard.Up, bitboard.Up, bitboard.Down}}
	const form = `{"Tile":8,"UpperBound":0,"Exact":false,"Moves":%s,"Shortest":false,"Nodes":0,"MemoHits":0}`
	words := `["left","up","up","down"]`
	if data, _ := json.Marshal([]any{want, bitboard.Down}); string(data) != "["+fmt.Sprintf(form, words)+",3]" {
		t.Errorf("got %s", data)
	}
	// Releases 478248c and 58bd75e wrote base64.
	for stored, moves := range map[string]int{words: 4, `"AAICAw=="`: 4, `"AAIC"`: 3, `"AAI="`: 2, `"AA=="`: 1, `""`: 0, `null`: 0} {
		var got Solved
		err := json.Unmarshal([]byte(`{"Board":[[2]],`+fmt.Sprintf(form, stored)[1:]), &got)
		if err != nil || got.Tile != 8 || !slices.Equal(got.Moves, want.Moves[:moves]) || got.Board.Size() != 1 {
			t.Errorf("%s gives %+v, %v", stored, got, err)
		}
	}
	if err := json.Unmarshal([]byte(`{"Moves":"AAQ="}`), new(Result)); !errors.Is(err, bitboard.ErrMove) {
		t.Errorf("the direction 4 gives %v", err)
	}
}

func TestSearchBoardTakesWhatSearchRefuses(t *testing.T) {
	grid := testboards.Parse("2097152 0 / 2097152 4")
	got, err := SearchBoard(context.Background(), boardOf(t, grid), 3, Options{Moves: true})
	if _, refused := Solve(grid); refused == nil || err != nil || got.Tile != 1<<22 || got.Moves.String() != "up" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestABadCellOfABoardGivesItsPlace(t *testing.T) {
	_, err := bitboard.FromGrid(testboards.Parse("2 2 / 6 0"))
	var cell *bitboard.CellError
	if !errors.As(err, &cell) || *cell != (bitboard.CellError{Row: 1, Column: 0, Value: 6}) || !errors.Is(err, ErrTile) {
		t.Errorf("got %#v", err)
	}
}

func TestFewestMovesReportWhatIsTrue(t *testing.T) {
	grid := testboards.Parse("2 2 2 / 4 2 16 / 2 2 4")
	var seen []Result
	opts := Options{Progress: func(r Result) { seen = append(seen, r) }}
	if _, found, err := FewestMoves(context.Background(), boardOf(t, grid), 32, 9, opts); !found || err != nil || len(seen) == 0 {
		t.Fatalf("%v, %v, after %d reports", found, err, len(seen))
	}
	if r := seen[0]; r.Tile != 32 || r.UpperBound != 32 || !r.Exact || r.Nodes < 2 || naive.Largest(testboards.Play(grid, r.Moves)) != 32 {
		t.Errorf("got %+v", r)
	}

	// This search never ends unless Progress is called.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	opts.Progress = func(r Result) {
		cancel()
		if r.Tile < 1024 || r.Tile >= 65536 || r.UpperBound != 65536 || r.Exact || r.Moves != nil {
			t.Errorf("got %+v", r)
		}
	}
	if _, _, err := FewestMoves(ctx, boardOf(t, family.Random[0].Take(20, 2, 1)[1]), 65536, 28, opts); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestBoardsAreSolvedWithoutAllocating(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector makes sync.Pool drop what it is given")
	}
	small, large := boardOf(t, family.Random[0].Take(4, 1, 1)[0]), boardOf(t, family.Random[0].Take(20, 1, 1)[0])
	if allocations := testing.AllocsPerRun(5, func() {
		_, _ = SolveBoard(small, 10)
		_, _ = SolveBoard(large, 5)
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
