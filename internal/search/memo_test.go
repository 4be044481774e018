package search

import (
	"math"
	"runtime"
	"testing"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

// checkWithMemo solves many boards in one job, with the memo in use at every
// level. tamper is given the memo before each board.
func checkWithMemo(t *testing.T, tamper func(*memo)) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		j := e.takeJob()
		j.worker.policy.memoFrom = 1
		j.smallMemo.reuse(1, smallMemoBytes)
		hits := int64(0)
		for _, f := range family.Random {
			for _, grid := range f.Take(3, 100, 3) {
				for _, depth := range []int{5, 4} {
					tamper(&j.smallMemo)
					j.Solve(grid, e.Summarize(grid), depth)
					if j.best.Tile() != naive.Solve(grid, depth) {
						t.Fatalf("%v at depth %d: got %d", grid, depth, j.best.Tile())
					}
					hits += j.Status().Hits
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
	checkWithMemo(t, func(m *memo) { m.shards[0].stamp = math.MaxUint32 })
}

func TestMemoEntry(t *testing.T) {
	var m memo
	m.reuse(2, smallMemoBytes)
	key := []uint64{1, 2}
	m.remember(key, 5)
	if !m.failed(key, 5) || !m.failed(key, 4) || m.failed(key, 6) || m.failed(key[:1], 5) {
		t.Error("a failure must hold for its own key, and for no more moves than it had")
	}
	m.shards[0].stamp = math.MaxUint32
	m.reuse(2, smallMemoBytes)
	if m.failed(key, 5) {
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
	runtime.GC() // Two collections empty the pool of shards.
	runtime.GC()
	start := testboards.Allocated(func() {
		m = newLargeMemo(limit)
		m.empty(len(key))
		fill(0, 500)
	})
	rest := testboards.Allocated(func() { fill(500, 300_000) })
	key[0]--
	if start > limit/20 || start+rest < limit/2 || start+rest > limit || !m.failed(key, 9) {
		t.Errorf("%d bytes at first and %d more, of %d", start, rest, limit)
	}
}
