package solver

import (
	"reflect"
	"testing"

	"github.com/max2048/max2048/internal/family"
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

func TestMemoSavesNodesInDeepSearches(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k Kernel) {
		var with, without, hits int64
		for _, grid := range family.Random[0].Take(5, 20, 1) {
			result := mustSearch(t, grid, 16, Options{Kernel: k, Threads: 1})
			with, hits = with+result.Nodes, hits+result.MemoHits
			without += mustSearch(t, grid, 16, Options{Kernel: k, Threads: 1, NoMemo: true}).Nodes
		}
		if with >= without || hits == 0 {
			t.Errorf("%d nodes with %d hits, and %d without the memo", with, hits, without)
		}
	})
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
