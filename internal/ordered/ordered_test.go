package ordered

import (
	"context"
	"runtime"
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
	got := slices.Collect(Map(context.Background(), 2, slices.Values([]int{0, 1, 2, 3}), work))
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
	got := slices.Collect(Map(ctx, 1, inputs, func(_ context.Context, i int) int { cancel(); return i }))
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
	for range Map(context.Background(), 3, slices.Values([]int{0, 1, 2, 3}), work) {
		break
	}
	if running.Load() != 0 {
		t.Error("work is still running")
	}
}

func TestLightItemsGoInRunsAndHeavyOnesAlone(t *testing.T) {
	weights := slices.Concat(slices.Repeat([]int{RunWeight / 4}, 8), slices.Repeat([]int{RunWeight + 1, 1}, 50))
	var heavy, yielded atomic.Int32
	type item struct{ index, weight, yieldedBefore int }
	pool := Pool[item]{Workers: 4, Ahead: 8, Weigh: func(it item) int { return it.weight }, Work: func(_ context.Context, it *item) {
		it.yieldedBefore = int(yielded.Load())
		if it.weight > RunWeight {
			if heavy.Add(1) > 1 {
				t.Error("two heavy items are worked on at once")
			}
			runtime.Gosched()
			heavy.Add(-1)
		}
	}}
	source := func(put func(item) bool, _ func()) {
		for i, weight := range weights {
			put(item{index: i, weight: weight})
		}
	}
	for it := range pool.Run(context.Background(), source) {
		isInRun, isHeavy := it.index < 8, it.weight > RunWeight
		if it.index != int(yielded.Load()) || (isHeavy && it.yieldedBefore != it.index) || (isInRun && it.yieldedBefore > it.index/4*4) {
			t.Errorf("after %d: %+v", yielded.Load(), *it)
		}
		yielded.Add(1)
	}
	if int(yielded.Load()) != len(weights) {
		t.Errorf("%d items", yielded.Load())
	}
}
