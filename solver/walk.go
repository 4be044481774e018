package solver

import (
	"math"

	"github.com/max2048/max2048/internal/kernel"
)

// A walker takes a search to any path. Work is handed out as paths, not boards:
// they are small, and neighbours in order share most of their moves.
type walker struct {
	*search
	at path // whose nodes are on the stack
}

// goTo returns the node at the end of a path. To try the node's slots uses
// them up, so a path must not be gone to again after that.
func (w *walker) goTo(p path) *kernel.Node {
	n, shared := w.stack.Root, true
	for level := range int(p.length) {
		if shared = shared && level < int(w.at.length) && p.at(level) == w.at.at(level); !shared {
			n.Open = p.at(level).Alone()
			w.expand(n)
		}
		n = n.Next
	}
	w.at = p
	return n
}

// widen calls found, in order, for each path that is one slot longer than one of
// the given and has an open slot. It reports whether the search is over.
func (w *walker) widen(paths []path, found func(path, *kernel.Node)) bool {
	for _, p := range paths {
		for n := w.goTo(p); n.Open != 0; n.Open = n.Open.Rest() {
			goesOn := w.expand(n)
			if w.best == w.target {
				return true
			}
			if goesOn {
				found(p.then(n.Open.First()), n.Next)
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
