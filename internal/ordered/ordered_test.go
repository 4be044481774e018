package ordered

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
)

func TestResultsKeepTheirOrder(t *testing.T) {
	secondDone := make(chan struct{})
	work := func(_ context.Context, i int) int {
		switch i {
		case 0:
			<-secondDone
		case 1:
			close(secondDone)
		}
		return -i
	}
	got := slices.Collect(Map(context.Background(), Pool{Workers: 2, Ahead: 2}, slices.Values([]int{0, 1, 2, 3}), work))
	if !slices.Equal(got, []int{0, -1, -2, -3}) {
		t.Error(got)
	}
}

func TestAnEndedContextYieldsTheWorkInHand(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	never := make(chan struct{})
	defer close(never)
	inputs := func(yield func(int) bool) {
		yield(7)
		<-never
	}
	got := slices.Collect(Map(ctx, Pool{Workers: 1}, inputs, func(_ context.Context, i int) int { cancel(); return i }))
	if !slices.Equal(got, []int{7}) {
		t.Error(got)
	}
}

func TestBreakStopsAndAwaitsTheWork(t *testing.T) {
	var running atomic.Int32
	work := func(ctx context.Context, i int) int {
		running.Add(1)
		defer running.Add(-1)
		if i > 0 {
			<-ctx.Done()
		}
		return i
	}
	for range Map(context.Background(), Pool{Workers: 3, Ahead: 3}, slices.Values([]int{0, 1, 2, 3}), work) {
		break
	}
	if running.Load() != 0 {
		t.Error("work is still running")
	}
}
