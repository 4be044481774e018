package solver

import (
	"math"

	"github.com/max2048/max2048/internal/kernel"
)

// A walker takes a search to any path. Work is handed out as paths, not boards:
// they are small, and neighbours in order share most of their moves.
type walker struct {
	*search
	at       path
	branches [MaxDepth + 1]branch // along at
}

func (w *walker) goTo(p path) branch {
	level := 0
	for level < int(min(p.length, w.at.length)) && p.at(level) == w.at.at(level) {
		level++
	}
	for ; level < int(p.length); level++ {
		w.branches[level+1] = w.expand(w.branches[level], p.at(level))
	}
	w.at = p
	return w.branches[level]
}

// widen calls found, in order, for each path that is one slot longer than one of
// the given and has an open slot. It reports whether the search is over.
func (w *walker) widen(paths []path, found func(path, *kernel.Node)) bool {
	for _, p := range paths {
		for b := w.goTo(p); b.open != 0; b.open = b.open.Rest() {
			slot := b.open.First()
			child := w.expand(b, slot)
			if w.best == w.target {
				return true
			}
			if child.open != 0 {
				found(p.then(slot), child.node)
			}
		}
		if w.poll() {
			return true
		}
	}
	return false
}

// A candidate is a path and the disorder of the boards it leads to.
type candidate struct {
	disorder uint64
	path     path
}

func (w *walker) rate(p path, n *kernel.Node) candidate {
	return candidate{w.kernel.Weigh(n, kernel.Along, &disorderWeights), p}
}

// disorderWeights grow by less than 2 a rank, so that every merge lowers a
// board's disorder, and that of larger tiles by more.
var disorderWeights = func() (weights kernel.Weights) {
	for rank := 1; rank < len(weights); rank++ {
		weights[rank] = uint32(1000 * math.Pow(1.4, float64(rank)))
	}
	return weights
}()
