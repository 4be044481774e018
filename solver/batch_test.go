package solver

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/search"
	"github.com/max2048/max2048/internal/testboards"
)

func TestABatchAgreesWithNaiveInOrder(t *testing.T) {
	testboards.Check(t, 12, func(t *rapid.T) {
		depth, threads := rapid.SampledFrom([]int{3, 0, quickDepth + 1}).Draw(t, "depth"), rapid.IntRange(0, 3).Draw(t, "threads")
		var boards []bitboard.Board
		var want, got []int
		for _, grid := range family.Random[2].Take(3, 1+rapid.IntRange(0, 1000).Draw(t, "count")>>depth, rapid.Uint64().Draw(t, "seed")) {
			boards, want = append(boards, boardOf(t, grid), bitboard.Board{}), append(want, naive.Solve(grid, depth), 0)
		}
		for solved, err := range SolveAll(context.Background(), slices.Values(boards), depth, Options{Threads: threads}) {
			if solved.Board != boards[len(got)] || errors.Is(err, ErrShape) != (len(got)%2 == 1) {
				t.Fatalf("board %d: %+v, %v", len(got), solved, err)
			}
			got = append(got, solved.Tile)
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAnEndlessBatchReadsLittleAheadAndEndsWithItsLoop(t *testing.T) {
	board, read, ended := boardOf(t, testboards.Parse("2 2 / 4 0")), 0, false
	endless := func(yield func(bitboard.Board) bool) {
		for yield(board) {
			read++
		}
		ended = true
	}
	const taken = 50_000
	solved := 0
	for _, err := range SolveAll(context.Background(), endless, 5, Options{Threads: 2}) {
		solved++
		if solved == taken || err != nil {
			break
		}
		runtime.Gosched() // which lets the reader get ahead
	}
	if solved != taken || !ended || read > taken+16*quickRun {
		t.Errorf("%d boards were read, and the iterator has ended: %v", read, ended)
	}
}

func TestAResultDoesNotWaitForLaterBoards(t *testing.T) {
	board, next := boardOf(t, testboards.Parse("2 2 / 4 0")), make(chan bool)
	defer close(next)
	boards := func(yield func(bitboard.Board) bool) {
		for more := true; more; {
			more = yield(board) && <-next
		}
	}
	count := 0
	for solved, err := range SolveAll(context.Background(), boards, 5, Options{}) {
		count++
		if count == 3 || solved.Tile != 8 || err != nil {
			break // with the iterator blocked
		}
		next <- true
	}
	if count != 3 {
		t.Errorf("%d results", count)
	}
}

func TestACancelledBatchEndsWithTheError(t *testing.T) {
	easy, hopeless := boardOf(t, testboards.Parse("2 2 / 4 0")), boardOf(t, family.Random[0].Take(20, 1, 1)[0])
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var last error
	for solved, err := range SolveAll(ctx, slices.Values([]bitboard.Board{easy, hopeless, hopeless}), 28, Options{}) {
		cancel()
		if solved.Exact != (solved.Board == easy) || solved.Exact != (err == nil) {
			t.Errorf("%+v, %v", solved.Result, err)
		}
		last = err
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("the last error is %v", last)
	}
}

func TestANilIteratorIsAnError(t *testing.T) {
	var errs []error
	for _, err := range SolveAll(context.Background(), nil, 5, Options{}) {
		errs = append(errs, err)
	}
	if len(errs) != 1 || !errors.Is(errs[0], ErrOption) {
		t.Error(errs)
	}
}

func TestACancelledBatchYieldsEveryBoardThatItTook(t *testing.T) {
	board := boardOf(t, testboards.Parse("2 2 / 4 0"))
	for _, depth := range []int{5, quickDepth + 1} {
		ctx, cancel := context.WithCancel(context.Background())
		taken, yielded := 0, 0
		endless := func(yield func(bitboard.Board) bool) {
			for more := true; more; more = yield(board) {
				taken++
			}
		}
		for solved, err := range SolveAll(ctx, endless, depth, Options{}) {
			cancel()
			if solved.Board == board && (err == nil || errors.Is(err, context.Canceled)) {
				yielded++
			}
		}
		cancel()
		if yielded == 0 || yielded != taken {
			t.Errorf("%d boards were taken, and %d yielded", taken, yielded)
		}
	}
}

func TestTheEndOfAnIteratorReachesTheCaller(t *testing.T) {
	board := boardOf(t, testboards.Parse("2 2 / 4 0"))
	for want, end := range map[any]func(){"boom": func() { panic("boom") }, nil: runtime.Goexit} {
		results, hasReturned, recovered := 0, false, make(chan any)
		go func() {
			defer func() { recovered <- recover() }()
			boards := func(yield func(bitboard.Board) bool) {
				yield(board)
				end()
			}
			for _, err := range SolveAll(context.Background(), boards, 5, Options{}) {
				if err == nil {
					results++
				}
			}
			hasReturned = true
		}()
		if got := <-recovered; got != want || results != 1 || hasReturned {
			t.Errorf("recovered %v after %d results, want %v", got, results, want)
		}
	}
}

// The second board's search is seen to start while the first, which never ends, is at work.
func TestABatchHasAWorkerForEachCore(t *testing.T) {
	hopeless := boardOf(t, family.Random[0].Take(20, 2, 1)[1])
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	want, searching := min(search.Cores(), 3), 0
	boards := func(yield func(bitboard.Board) bool) {
		for range want {
			yield(hopeless)
		}
		for tries := 0; tries < 12_000 && searching < want; tries++ {
			time.Sleep(10 * time.Millisecond)
			searching = goroutinesIn("search.(*Job).Solve(")
		}
		cancel()
	}
	for _, err := range SolveAll(ctx, boards, 28, Options{MemoryLimit: 1 << 20}) {
		if !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	}
	if searching != want {
		t.Errorf("%d boards were searched at once, want %d", searching, want)
	}
}

func TestTheWorkersOfABatchShareItsLimits(t *testing.T) {
	for limit, want := range map[int]int{0: search.DefaultMemoryLimit / 4, 4000: 1000, 1: 1} {
		if got := (&Options{Threads: 4, MemoryLimit: limit}).forOneOf(4); got.MemoryLimit != want || got.Threads != 1 {
			t.Errorf("with a limit of %d, a worker gets %+v", limit, got)
		}
	}
}
