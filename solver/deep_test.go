package solver

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/testboards"
)

// No test may leave a goroutine behind.
func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("runtime.handleEvent")) // which serves timers in WebAssembly
}

// The last leaves room for a few dozen entries, and the one before for none.
var deepOptions = []Options{{Threads: 1}, {Threads: 4}, {Threads: 2, MemoryLimit: 1}, {Threads: 3, MemoryLimit: 6000}}

func TestThreadsChangeNeitherTileNorMoves(t *testing.T) {
	teams := 0
	for _, f := range family.Random[:4] {
		for _, grid := range f.Take(9, 2, 7) {
			const depth = 14
			want := mustSearch(t, grid, depth, Options{Moves: true, Threads: 1, NoMemo: true})
			if naive.Largest(testboards.Play(grid, want.Moves)) != want.Tile ||
				len(want.Moves) > 0 && mustSearch(t, grid, len(want.Moves)-1, Options{}).Tile == want.Tile {
				t.Errorf("%v: %+v is no shortest line", grid, want)
			}
			if want.Nodes > 20_000 { // five times what a goal gets alone
				teams++
			}
			for _, opts := range deepOptions {
				opts.Moves = true
				if got := mustSearch(t, grid, depth, opts); got.Tile != want.Tile || !slices.Equal(got.Moves, want.Moves) {
					t.Errorf("%v with %+v: got %+v, want %+v", grid, opts, got, want)
				}
			}
		}
	}
	if teams < 2 {
		t.Errorf("only %d boards needed a team", teams)
	}
}

// fuse is a context that ends when it has been consulted so many times, so that
// a test can stop a search at the same points on any machine.
type fuse struct {
	context.Context
	left   int
	cancel context.CancelFunc
}

func newFuse(length int) *fuse {
	ctx, cancel := context.WithCancel(context.Background())
	return &fuse{ctx, length, cancel}
}

func (f *fuse) Done() <-chan struct{} {
	f.left--
	if f.left < 0 {
		f.cancel()
	}
	return f.Context.Done()
}

func TestAnInterruptedSearchBracketsTheAnswer(t *testing.T) {
	const depth = 13
	var inexact, longer int
	for _, f := range family.Random[:4] {
		grid := f.Take(10, 1, 8)[0]
		want := mustSearch(t, grid, depth, Options{Moves: true})
		for length := 0; length < 2000; length = 1 + length*5/2 {
			got, err := Search(newFuse(length), grid, depth, Options{Moves: true, Threads: 1 + length%2})
			switch {
			case got.Tile > want.Tile || got.UpperBound < want.Tile || got.Exact != (got.Tile == got.UpperBound),
				len(got.Moves) > depth || naive.Largest(testboards.Play(grid, got.Moves)) != got.Tile,
				got.Shortest && !slices.Equal(got.Moves, want.Moves),
				errors.Is(err, context.Canceled) == got.Shortest:
				t.Fatalf("%v: got %+v, %v; the answer is %+v", grid, got, err, want)
			case !got.Exact:
				inexact++
			case !got.Shortest:
				longer++
			}
		}
	}
	if inexact == 0 || longer == 0 {
		t.Errorf("%d searches stopped before the tile and %d before the line", inexact, longer)
	}
}

func TestProgressCanStopAHopelessSearch(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k Kernel) {
		grid := family.Random[0].Take(20, 1, 1)[0]
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		var seen Result
		progress := func(r Result) { seen = r; cancel() }
		got, err := Search(ctx, grid, 40, Options{Kernel: k, Threads: 3, NoBounds: true, Progress: progress})
		if !errors.Is(err, context.Canceled) || got.Exact || seen.Nodes < 2 || seen.Tile > got.Tile ||
			naive.Largest(testboards.Play(grid, got.Moves)) != got.Tile {
			t.Errorf("got %+v, %v, after %+v", got, err, seen)
		}
	})
}

func TestTheBeamFindsTheCap(t *testing.T) {
	grid := family.Random[0].Take(16, 1, 1)[0]
	sum := 0
	for _, tile := range slices.Concat(grid...) {
		sum += tile
	}
	result, err := Search(newFuse(3000), grid, 40, Options{Kernel: Planes, Threads: 1})
	if err != nil || result.Tile != puzzle.ExponentOf(sum).Tile() {
		t.Errorf("%+v, %v; the tiles add up to %d", result, err, sum)
	}
}

// Without bounds the memo is used from two moves left, and so fills at once.
func TestADeepSearchKeepsToItsMemoryLimit(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k Kernel) {
		grid := family.Random[0].Take(20, 1, 1)[0]
		allocatedWith := func(limit int) uint64 {
			runtime.GC() // Two collections drop what earlier searches have left for reuse.
			runtime.GC()
			return testboards.Allocated(func() {
				opts := Options{Kernel: k, Threads: 1, NoBounds: true, MemoryLimit: limit}
				if _, err := Search(newFuse(40_000), grid, 30, opts); !errors.Is(err, context.Canceled) {
					t.Fatal(err)
				}
			})
		}
		const limit, besides = 1 << 20, 1 << 20 // the workers, and the tasks
		if limited, free := allocatedWith(limit), allocatedWith(0); limited > limit+besides || free < 2*(limit+besides) {
			t.Errorf("%d bytes with the limit, and %d without", limited, free)
		}
	})
}

// Garbage is collected only once the heap has doubled, so a search must not make it anew.
func TestDeepSearchesInARowShareOneLimit(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector makes sync.Pool drop what it is given")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const limit = 8 << 20
	allocated := testboards.Allocated(func() {
		for _, grid := range family.Random[0].Take(20, 4, 1) {
			_, _ = Search(newFuse(40_000), grid, 30, Options{NoBounds: true, MemoryLimit: limit})
		}
	})
	if allocated > limit {
		t.Errorf("%d bytes, with a limit of %d", allocated, limit)
	}
}

// At this depth the upper bound is neither made nor refuted in any time.
func TestAHopelessSearchStillRaisesItsTile(t *testing.T) {
	grid := family.Random[0].Take(20, 2, 1)[1]
	result, err := Search(newFuse(30_000), grid, 28, Options{Threads: 1})
	if !errors.Is(err, context.Canceled) || result.Tile != result.UpperBound/2 || naive.Largest(testboards.Play(grid, result.Moves)) != result.Tile {
		t.Errorf("%+v, %v", result, err)
	}
}
