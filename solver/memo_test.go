package solver

import (
	"context"
	"math"
	"reflect"
	"testing"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

func TestMemoSavesNodesAtDepthFive(t *testing.T) {
	check := func(t *testing.T, opts Options) {
		var with, without Result
		for _, grid := range family.Random[4].Take(5, 100, 1) {
			opts.NoMemo = false
			a := mustSearch(t, grid, 5, opts)
			opts.NoMemo = true
			b := mustSearch(t, grid, 5, opts)
			with.Nodes, with.MemoHits = with.Nodes+a.Nodes, with.MemoHits+a.MemoHits
			without.Nodes, without.MemoHits = without.Nodes+b.Nodes, without.MemoHits+b.MemoHits
		}
		if with.Nodes >= without.Nodes || with.MemoHits == 0 || without.MemoHits != 0 {
			t.Errorf("with the memo %+v, without %+v", with, without)
		}
	}
	t.Run("bounds", func(t *testing.T) { check(t, Options{Kernel: Packed}) })
	forEachKernel(t, func(t *testing.T, k Kernel) { check(t, Options{Kernel: k, NoBounds: true}) })
}

// checkWithMemo solves many boards in one call's state, with the memo in use at
// every level. tamper is given the memo before each board.
func checkWithMemo(t *testing.T, tamper func(*memo)) {
	forEachKernel(t, func(t *testing.T, k Kernel) {
		e, _ := engineFor(k)
		c := e.borrow() // and never given back
		c.configure(context.Background(), &Options{})
		c.carefulFrom, c.memoFrom = 1, 1
		c.pooledMemo.reuse(1, pooledMemoBytes)
		hits := int64(0)
		for _, f := range family.Random {
			for _, grid := range f.Take(3, 100, 3) {
				for _, depth := range []int{5, 4} {
					tamper(&c.pooledMemo)
					if c.findTile(grid, e.summarize(grid), depth); c.best.Tile() != naive.Solve(grid, depth) {
						t.Fatalf("%v at depth %d: got %d", grid, depth, c.best.Tile())
					}
					hits += c.memoHits
				}
			}
		}
		if hits == 0 {
			t.Error("the memo never hit")
		}
	})
}

func TestAnswersStandWhenEveryHashCollides(t *testing.T) {
	checkWithMemo(t, func(m *memo) { m.hash = func([]uint64) uint64 { return 7 } })
}

func TestAnswersStandWhenTheStampWraps(t *testing.T) {
	checkWithMemo(t, func(m *memo) { m.stamp = math.MaxUint32 })
}

func TestMemoEntry(t *testing.T) {
	var m memo
	m.reuse(2, pooledMemoBytes)
	key := []uint64{1, 2}
	m.remember(key, 5)
	if !m.failed(key, 5) || !m.failed(key, 4) || m.failed(key, 6) || m.failed(key[:1], 5) {
		t.Error("a failure must hold for its own key, and for no more moves than it had")
	}
	m.stamp = math.MaxUint32
	if m.clear(); m.failed(key, 5) {
		t.Error("an entry came back when the stamp wrapped round")
	}
}

func TestMemoGrowsUpToItsLimit(t *testing.T) {
	const limit = 9 << 20
	key := make([]uint64, 8)
	var m *memo
	fill := func(from, to int) {
		for key[0] = uint64(from); key[0] < uint64(to); key[0]++ {
			m.remember(key, 9)
		}
	}
	start := allocated(func() { m = newGrowingMemo(len(key), limit); fill(0, 500) })
	rest := allocated(func() { fill(500, 300_000) })
	if key[0]--; start > limit/20 || start+rest < limit/2 || start+rest > limit || !m.failed(key, 9) {
		t.Errorf("%d bytes at first and %d more, of %d", start, rest, limit)
	}
}

func TestNothingIsRememberedBetweenCalls(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k Kernel) {
		for _, f := range family.Random {
			for _, depth := range []int{5, 12} {
				grid, opts := f.Take(6, 1, 1)[0], Options{Kernel: k, Threads: 1}
				first := mustSearch(t, grid, depth, opts)
				second := mustSearch(t, grid, depth, opts)
				mustSearch(t, testboards.Parse("2 2 4 / 8 0 8 / 16 4 2"), 12, opts)
				if third := mustSearch(t, grid, depth, opts); !reflect.DeepEqual(first, second) || !reflect.DeepEqual(first, third) {
					t.Errorf("%v: %+v, then %+v, then %+v", grid, first, second, third)
				}
			}
		}
	})
}
