package search

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// A walker takes a worker to any path. Work is handed out as paths, not boards:
// a path is small, and paths that follow each other share most of their moves.
type walker struct {
	*worker
	// The kernel holds the nodes of the trail down to this level.
	level int
	nodes [puzzle.MaxDepth + 1]*kernel.Node
}

// goTo returns the level at the end of a path, and its node.
func (w *walker) goTo(p *Path) (int, *kernel.Node) {
	for level, slot := range p.slots[:p.length] {
		isExpandedAlready := level < w.level && slot == w.trail[level].First()
		if !isExpandedAlready {
			w.level = level + 1
			w.nodes[level+1] = w.expand(level, slot.Alone())
		}
	}
	w.level = int(p.length)
	return w.level, w.nodes[w.level]
}

// expand makes both moves of the first of some slots, and returns the next node.
func (w *walker) expand(level int, slots kernel.Slots) *kernel.Node {
	w.Steps++
	w.trail[level] = slots
	next := w.kernel.Expand(level, slots)
	if next.Foreseen > w.Best {
		w.record(next.Foreseen, level)
	}
	return next
}

// A candidate is a slot that follows a path, and the disorder of the boards that the slot makes.
type candidate struct {
	disorder uint64
	parent   int32
	slot     kernel.Slot
}

// A frontier is some paths of one length, and the candidates for making them one slot longer.
type frontier struct {
	paths, unused []Path
	candidates    []candidate
	seen          map[uint64]bool // A beam keeps the hashes of a level's boards here.
}

// idleFrontiers lets a beam reuse the arrays of the beam before. If each beam grew its own,
// the garbage would soon pass the memory limit.
var idleFrontiers = sync.Pool{New: func() any { return &frontier{seen: map[uint64]bool{}} }}

// newFrontier returns a frontier that has only the empty path.
func newFrontier() *frontier {
	f := idleFrontiers.Get().(*frontier)
	f.paths = append(f.paths[:0], Path{})
	return f
}

// advance replaces the paths with the longer paths that the candidates stand for.
func (f *frontier) advance() {
	longer := slices.Grow(f.unused[:0], len(f.candidates))
	for _, c := range f.candidates {
		longer = append(longer, f.paths[c.parent].then(c.slot))
	}
	f.paths, f.unused = longer, f.paths
}

// listCandidates expands each open slot at the end of each of the frontier's paths, in order.
// A slot becomes a candidate if the node that it makes has an open slot, and accept takes that
// node's level. The list is incomplete if the walker finds the target or must stop.
func (w *walker) listCandidates(f *frontier, accept func(level int) bool) (isComplete bool) {
	f.candidates = slices.Grow(f.candidates[:0], slotsPerPath*len(f.paths))
	for i := range f.paths {
		level, n := w.goTo(&f.paths[i])
		for open := n.Open; open != 0; open = open.Rest() {
			next := w.expand(level, open)
			if w.hasTarget() {
				return false
			}
			if next.Open != 0 && accept(level+1) {
				disorder := w.kernel.Weigh(level+1, kernel.NearAlong, &disorderWeights)
				f.candidates = append(f.candidates, candidate{disorder, int32(i), open.First()})
			}
		}
		if w.mustStop() {
			return false
		}
	}
	return true
}

// split makes a team's tasks: every open path of some length, the most promising first.
func (w *walker) split() (tasks []Path, isComplete bool) {
	f := newFrontier()
	defer idleFrontiers.Put(f)
	acceptAll := func(int) bool { return true }
	byDisorder := func(a, b candidate) int { return cmp.Compare(a.disorder, b.disorder) }
	isFineEnough := func(paths, movesLeft int) bool {
		return paths == 0 || paths >= leastTasks || movesLeft <= handOver
	}
	for movesLeft := w.goal.depth; !isFineEnough(len(f.paths), movesLeft); movesLeft-- {
		if !w.listCandidates(f, acceptAll) {
			return nil, false
		}
		if isFineEnough(len(f.candidates), movesLeft-1) { // These candidates will be the tasks.
			slices.SortStableFunc(f.candidates, byDisorder)
		}
		f.advance()
	}
	return slices.Clone(f.paths), true
}

// A board's disorder is the sum of the disorderWeights of its tiles. The weights grow more
// slowly than the tiles do. So every merge lowers the disorder, and a merge of larger tiles
// lowers the disorder more.
var disorderWeights = func() (weights kernel.Weights) {
	for e := range weights {
		weights[e] = uint32(1000 * math.Pow(1.25, float64(e+1)))
	}
	return weights
}()
