package search

import (
	"math"
	"testing"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

// checkWithTable solves many boards in one job, with the table in use at every
// level. tamper is given the table before each board.
func checkWithTable(t *testing.T, tamper func(*table)) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		j := newJob(e)
		j.worker.policy.tableFrom = 1
		j.smallTable.reuse(1, smallTableBytes)
		hits := int64(0)
		for _, f := range family.Random {
			for _, grid := range f.Take(3, 100, 3) {
				for _, depth := range []int{5, 4} {
					tamper(&j.smallTable)
					if j.Solve(grid, e.Summarize(grid), depth); j.best.Tile() != naive.Solve(grid, depth) {
						t.Fatalf("%v at depth %d: got %d", grid, depth, j.best.Tile())
					}
					hits += j.Status().Hits
				}
			}
		}
		if hits == 0 {
			t.Error("the table never hit")
		}
	})
}

func TestAnswersStandWhenEveryHashCollides(t *testing.T) {
	checkWithTable(t, func(m *table) { m.hash = func([]uint64) uint64 { return 7 } })
}

func TestAnswersStandWhenTheStampWraps(t *testing.T) {
	checkWithTable(t, func(m *table) { m.stamp = math.MaxUint32 })
}

func TestTableEntry(t *testing.T) {
	var m table
	m.reuse(2, smallTableBytes)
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

func TestTableGrowsUpToItsLimit(t *testing.T) {
	const limit = 9 << 20
	key := make([]uint64, 8)
	var m *table
	fill := func(from, to int) {
		for key[0] = uint64(from); key[0] < uint64(to); key[0]++ {
			m.remember(key, 9)
		}
	}
	start := testboards.Allocated(func() { m = newSharedTable(len(key), limit); fill(0, 500) })
	rest := testboards.Allocated(func() { fill(500, 300_000) })
	if key[0]--; start > limit/20 || start+rest < limit/2 || start+rest > limit || !m.failed(key, 9) {
		t.Errorf("%d bytes at first and %d more, of %d", start, rest, limit)
	}
}
