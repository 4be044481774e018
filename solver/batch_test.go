package solver

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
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
		if solved++; solved == taken || err != nil {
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
		if count++; count == 3 || solved.Tile != 8 || err != nil {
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
		if cancel(); solved.Exact != (solved.Board == easy) || solved.Exact != (err == nil) {
			t.Errorf("%+v, %v", solved.Result, err)
		}
		last = err
	}
	for _, err := range SolveAll(ctx, nil, 5, Options{}) {
		if !errors.Is(last, context.Canceled) || !errors.Is(err, ErrOption) {
			t.Errorf("the last error is %v, and that for no iterator %v", last, err)
		}
	}
}
