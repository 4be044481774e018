package solver

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

// No move of this board is proven in any time, so one that did not share would take all of it.
func TestFirstMovesShareTheTime(t *testing.T) {
	grid := family.Random[3].Take(20, 1, 1)[0]
	results, err := FirstMoves(newFuse(8000), boardOf(t, grid), 20, Options{Kernel: Planes, Threads: 1})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	for move, r := range results {
		if r.Tile < 4096 || r.Nodes < results[0].Nodes/2 || naive.Largest(testboards.Play(grid, r.Moves)) != r.Tile {
			t.Errorf("move %d: %+v", move, r)
		}
	}
}

func TestFirstMovesThatTakeTurnsAgreeWithSearch(t *testing.T) {
	const depth = 13
	for _, grid := range family.Random[0].Take(12, 2, 1) {
		results, err := FirstMoves(context.Background(), boardOf(t, grid), depth, Options{Moves: true})
		for move, got := range results {
			want := mustSearch(t, naive.Move(grid, move), depth-1, Options{Moves: true})
			if err != nil || got.Tile != want.Tile || !got.Shortest || !slices.Equal(got.Moves[1:], want.Moves) {
				t.Errorf("got %+v, %v; want %+v", got, err, want)
			}
		}
	}
}

// goleak, in TestMain, would see a search that was left behind.
func TestAPanicInProgressEndsAllFirstMoves(t *testing.T) {
	defer func() {
		if r, ok := recover().(Result); !ok || r.Tile < 1024 || r.UpperBound <= r.Tile {
			t.Errorf("got %+v", r)
		}
	}()
	board := boardOf(t, family.Random[0].Take(20, 2, 1)[1])
	_, _ = FirstMoves(context.Background(), board, 28, Options{Progress: func(r Result) { panic(r) }})
}

func TestFirstMovesShareOneMemoryLimit(t *testing.T) {
	board := boardOf(t, family.Random[0].Take(20, 1, 1)[0])
	allocatedWith := func(limit int) uint64 {
		runtime.GC() // Two collections drop what earlier searches have left for reuse.
		runtime.GC()
		return testboards.Allocated(func() {
			opts := Options{NoBounds: true, MemoryLimit: limit}
			if _, err := FirstMoves(newFuse(60_000), board, 30, opts); !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
		})
	}
	const limit, besides = 2 << 20, 1 << 20 // the four workers
	if limited, free := allocatedWith(limit), allocatedWith(0); limited > limit+besides || free < 4*limit {
		t.Errorf("%d bytes with the limit, and %d without", limited, free)
	}
}
