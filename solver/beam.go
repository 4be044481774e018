package solver

import (
	"slices"

	"github.com/max2048/max2048/internal/kernel"
)

const (
	// handOver is the number of moves left at which paths go to visit.
	handOver = 4
	// beamBytes is the memory that a beam needs for each path of its width.
	beamBytes = 512
)

// beam keeps, at each level, only the width paths of least disorder. It proves
// nothing; but where moves are plenty it finds the target at once, while a
// depth-first search can stay for ever under a poor first move.
func (w *walker) beam(width int) {
	paths := []path{{}}
	var candidates []candidate
	seen := map[uint64]struct{}{}
	for left := w.depth; left > handOver && len(paths) > 0; left-- {
		candidates = candidates[:0]
		clear(seen)
		over := w.widen(paths, func(p path, n *kernel.Node) {
			hash := hashKey(w.keyOf(n, kernel.Along))
			if _, again := seen[hash]; !again {
				seen[hash] = struct{}{}
				candidates = append(candidates, w.rate(p, n))
			}
		})
		if over {
			return
		}
		paths = keepBest(paths[:0], candidates, width)
	}
	for _, p := range paths {
		if w.visit(w.goTo(p)) || w.poll() {
			return
		}
	}
}

// keepBest appends about the best width candidates, in their order. It sorts
// only a sample, as a long sort would hold up a search that must stop.
func keepBest(paths []path, candidates []candidate, width int) []path {
	if len(candidates) == 0 {
		return paths
	}
	var sample []uint64
	for i := 0; i < len(candidates); i += 1 + len(candidates)/4096 {
		sample = append(sample, candidates[i].disorder)
	}
	slices.Sort(sample)
	share := min(1, float64(width)/float64(len(candidates)))
	cut := sample[int(share*float64(len(sample)-1))]

	ties := width
	for _, c := range candidates {
		if c.disorder < cut {
			ties--
		}
	}
	for _, c := range candidates {
		if c.disorder == cut {
			ties--
		}
		if c.disorder < cut || c.disorder == cut && ties >= 0 {
			paths = append(paths, c.path)
		}
	}
	return paths
}
