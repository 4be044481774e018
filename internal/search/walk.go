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
// they are small, and neighbours in order share most of their moves.
type walker struct {
	*worker
	// The kernel holds the nodes of the trail down to this level.
	level int
	nodes [puzzle.MaxDepth + 1]*kernel.Node
}

// goTo returns the level at the end of a path, and its node.
func (w *walker) goTo(p *Path) (int, *kernel.Node) {
	for level, slot := range p.slots[:p.length] {
		if level >= w.level || slot != w.trail[level].First() {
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

// A candidate is a slot that follows a path, and the disorder of the boards it makes.
type candidate struct {
	disorder uint64
	parent   int32
	slot     kernel.Slot
}

// A frontier is some paths of one length, and the candidates for the next.
type frontier struct {
	paths, unused []Path
	candidates    []candidate
	seen          map[uint64]bool // A beam keeps the hashes of a level's boards here.
}

// idleFrontiers spares each beam the garbage of growing one, which would soon pass the memory limit.
var idleFrontiers = sync.Pool{New: func() any { return &frontier{seen: map[uint64]bool{}} }}

// newFrontier returns one that has the empty path.
func newFrontier() *frontier {
	f := idleFrontiers.Get().(*frontier)
	f.paths = append(f.paths[:0], Path{})
	return f
}

// advance makes the candidates the paths.
func (f *frontier) advance() {
	longer := slices.Grow(f.unused[:0], len(f.candidates))
	for _, c := range f.candidates {
		longer = append(longer, f.paths[c.parent].then(c.slot))
	}
	f.paths, f.unused = longer, f.paths
}

// listCandidates lists, in order, the candidates that follow the frontier's paths and have
// an open slot, but for those that accept turns down. It reports whether it came to the end,
// as it does unless it finds the target or must stop.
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
	for movesLeft := w.goal.depth; movesLeft > handOver && len(f.paths) > 0 && len(f.paths) < leastTasks; movesLeft-- {
		if !w.listCandidates(f, func(int) bool { return true }) {
			return nil, false
		}
		if isLast := movesLeft-1 == handOver || len(f.candidates) >= leastTasks; isLast {
			slices.SortStableFunc(f.candidates, func(a, b candidate) int { return cmp.Compare(a.disorder, b.disorder) })
		}
		f.advance()
	}
	return slices.Clone(f.paths), true
}

// disorderWeights grow by less than the tiles do, so that every merge lowers a
// board's disorder, and that of larger tiles by more.
var disorderWeights = func() (weights kernel.Weights) {
	for e := range weights {
		weights[e] = uint32(1000 * math.Pow(1.25, float64(e+1)))
	}
	return weights
}()
