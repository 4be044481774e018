package search

import (
	"slices"

	"github.com/max2048/max2048/internal/kernel"
)

const (
	// handOver is the number of moves left at which paths go to the depth-first search.
	handOver = 4
	// beamBytes is the memory that a beam needs for each path of its width.
	beamBytes = 512
)

// beam keeps, at each level, only the width paths of least disorder. It proves
// nothing; but where moves are plenty it finds the target at once, while a
// depth-first search can stay for ever under a poor first move.
func (w *walker) beam(width int) {
	f, seen := newFrontier(), map[uint64]bool{}
	isNew := func(level int) bool {
		hash := hashKey(w.keyOf(level, kernel.NearAlong))
		again := seen[hash]
		seen[hash] = true
		return !again
	}
	for left := w.goal.depth; left > handOver && len(f.paths) > 0; left-- {
		if clear(seen); w.widen(f, isNew) {
			return
		}
		f.candidates = keepBest(f.candidates, width)
		f.advance()
	}
	for i := range f.paths {
		if w.search(w.goTo(&f.paths[i])) || w.mustStop() {
			return
		}
	}
}

// keepBest keeps about the best width candidates, in their order. It sorts
// only a sample, as a long sort would hold up a search that must stop.
func keepBest(candidates []candidate, width int) []candidate {
	if len(candidates) <= width {
		return candidates
	}
	var sample []uint64
	for i := 0; i < len(candidates); i += 1 + len(candidates)/4096 {
		sample = append(sample, candidates[i].disorder)
	}
	slices.Sort(sample)
	share := float64(width) / float64(len(candidates))
	cut := sample[int(share*float64(len(sample)-1))]

	ties := width
	for _, c := range candidates {
		if c.disorder < cut {
			ties--
		}
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		if c.disorder == cut {
			ties--
		}
		return c.disorder > cut || c.disorder == cut && ties < 0
	})
}
