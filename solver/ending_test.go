package solver

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/search"
	"github.com/max2048/max2048/internal/testboards"
)

// A trap is a context that ends a call in some way, once it has been consulted so many times.
// A search consults its context where it calls Progress, so a trap stands for both.
type trap struct {
	left   int
	spring func(*trap)
	done   chan struct{}
	err    error
}

func (*trap) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*trap) Value(any) any               { return nil }
func (t *trap) Err() error                { return t.err }
func (t *trap) hasSprung() bool           { return t.left < 0 }

func (t *trap) Done() <-chan struct{} {
	t.left--
	if t.left == -1 {
		t.spring(t)
	}
	return t.done
}

func (t *trap) end(err error) {
	t.err = err
	close(t.done)
}

var endings = map[string]func(*trap){
	"cancelled": func(t *trap) { t.end(context.Canceled) },
	"timed out": func(t *trap) { t.end(context.DeadlineExceeded) },
	"panic":     func(*trap) { panic("the caller's own") },
	"Goexit":    func(*trap) { runtime.Goexit() },
}

// deepCalls are the calls that can be ended early. On deepBoard, each goes through a search
// alone, and then through a team's.
var deepCalls = map[string]func(context.Context, bitboard.Board, Options){
	"Search":      func(ctx context.Context, b bitboard.Board, o Options) { _, _ = Search(ctx, b.Grid(), deepCallDepth, o) },
	"SearchBoard": func(ctx context.Context, b bitboard.Board, o Options) { _, _ = SearchBoard(ctx, b, deepCallDepth, o) },
	"Hint":        func(ctx context.Context, b bitboard.Board, o Options) { _, _, _ = Hint(ctx, b, deepCallDepth, o) },
	"FirstMoves":  func(ctx context.Context, b bitboard.Board, o Options) { _, _ = FirstMoves(ctx, b, deepCallDepth, o) },
	"FewestMoves": func(ctx context.Context, b bitboard.Board, o Options) {
		_, _, _ = FewestMoves(ctx, b, 16*b.Largest(), deepCallDepth, o)
	},
}

const deepCallDepth = 17

func deepBoard(t *testing.T) bitboard.Board { return boardOf(t, family.Random[0].Take(20, 1, 1)[0]) }

// survive runs a function to its end, whether that is a return, a panic or a Goexit.
func survive(call func()) {
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer func() { _ = recover() }()
		call()
	}()
	<-ended
}

// nextCalls returns a check that calls of each kind still give the right answers. The calls
// must get the job that the last call used, so the test is left with one pool of jobs.
func nextCalls(t *testing.T, k Kernel) (check func(after string)) {
	threads := runtime.GOMAXPROCS(1)
	t.Cleanup(func() { runtime.GOMAXPROCS(threads) })

	const depth = 10 // Under this one a search polls, but never goes to a team.
	ctx, opts := context.Background(), Options{Kernel: k}
	large := recordedBoards()[len(recordedBoards())-len(family.Random)]
	largeAnswer := recordedAnswers(t)[large.name][depth]
	small := family.Random[2].Take(5, 1, 1)[0]
	smallAnswer := naive.Solve(small, 5)
	wantNodes := mustSearch(t, large.grid, depth, opts).Nodes

	return func(after string) {
		t.Helper()
		if got, err := Search(ctx, large.grid, depth, opts); got.Tile != largeAnswer || got.Nodes != wantNodes || err != nil {
			t.Fatalf("after %s: Search gives %+v, %v; want %d in %d nodes", after, got, err, largeAnswer, wantNodes)
		}
		if got, err := Solve(small); got != smallAnswer || err != nil {
			t.Fatalf("after %s: Solve gives %d, %v; want %d", after, got, err, smallAnswer)
		}
		if _, found, err := FewestMoves(ctx, boardOf(t, small), smallAnswer, 5, opts); !found || err != nil {
			t.Fatalf("after %s: FewestMoves gives %v, %v", after, found, err)
		}
	}
}

func TestNoEndingOfACallHarmsTheNext(t *testing.T) {
	points := []int{0, 1, 2, 3, 5, 8, 20, 60, 200, 600}
	if !testboards.IsThorough() {
		points = []int{2, 200}
	}
	forEachKernel(t, func(t *testing.T, k Kernel) {
		if k != Kernels()[0] {
			points = []int{2, 200}
		}
		board, check := deepBoard(t), nextCalls(t, k)
		for name, call := range deepCalls {
			for way, spring := range endings {
				for _, point := range points {
					ctx := &trap{left: point, spring: spring, done: make(chan struct{})}
					survive(func() { call(ctx, board, Options{Kernel: k, Moves: true}) })
					if !ctx.hasSprung() {
						t.Fatalf("%s was over before point %d", name, point)
					}
					check(fmt.Sprintf("%s, %s at point %d", name, way, point))
				}
			}
		}
	})
}

func TestNoEndingInProgressHarmsTheNextCall(t *testing.T) {
	board, check := deepBoard(t), nextCalls(t, "")
	for name, call := range deepCalls {
		for _, way := range []string{"panic", "Goexit"} {
			// The one pause makes Progress due while the goal is still searched alone.
			ctx := &trap{left: 2, spring: func(*trap) { time.Sleep(search.ProgressInterval) }}
			hasEnded := false
			progress := func(Result) {
				hasEnded = true
				endings[way](nil)
			}
			survive(func() { call(ctx, board, Options{Progress: progress}) })
			if !hasEnded {
				t.Errorf("%s never called Progress", name)
			}
			check(name + ", " + way + " in Progress")
		}
	}
}

func TestNoEndingOfABatchHarmsTheNextCall(t *testing.T) {
	check := nextCalls(t, "")
	var boards []bitboard.Board
	for _, grid := range family.Random[0].Take(12, 6, 1) {
		boards = append(boards, boardOf(t, grid))
	}
	ways := map[string]func(cancel func()){
		"cancelled": func(cancel func()) { cancel() },
		"panic":     func(func()) { endings["panic"](nil) },
		"Goexit":    func(func()) { runtime.Goexit() },
	}
	for way, end := range ways {
		for point := range 3 {
			for _, place := range []string{"the loop", "the boards"} {
				ctx, cancel := context.WithCancel(context.Background())
				reach := func(here string, count int) {
					if here == place && count == point {
						end(cancel)
					}
				}
				source := func(yield func(bitboard.Board) bool) {
					for i := 0; i < len(boards) && yield(boards[i]); i++ {
						reach("the boards", i)
					}
				}
				survive(func() {
					count := 0
					SolveAll(ctx, source, 12, Options{})(func(Solved, error) bool {
						reach("the loop", count)
						count++
						return true
					})
				})
				cancel()
				check(fmt.Sprintf("SolveAll, %s in %s at board %d", way, place, point))
			}
		}
	}
	for _, timeout := range []time.Duration{0, 100 * time.Microsecond, 3 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(context.Background(), timeout)
		SolveAll(ctx, slices.Values(boards), 14, Options{})(func(Solved, error) bool { return true })
		cancel()
		check(fmt.Sprint("SolveAll, timed out after ", timeout))
	}
}
