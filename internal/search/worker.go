package search

import (
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// A goal is a question: can the grid make the target within depth moves?
type goal struct {
	target puzzle.Exponent
	depth  int
}

// Findings is what a search has learnt so far.
type Findings struct {
	// Best is the largest tile known to be in reach.
	Best puzzle.Exponent
	// Witness leads to within two moves of Best, unless the grid holds Best already.
	Witness Path
	Counts
}

// Counts measures the work of a search.
type Counts struct {
	Steps int64 // expansions and probes
	Hits  int64 // in the memo
}

// A worker decides goals depth first, on one goroutine. It never sees a board.
type worker struct {
	kernel kernel.Kernel
	workerState

	// The rest is room to work in. A search writes each part before it reads that part.
	trail    [puzzle.MaxDepth]kernel.Slots // By level: the first slot of each set is being tried.
	outlines [2]kernel.Outline
	key      [kernel.MaxKeyWords]uint64
}

// A workerState is what a worker knows. Whoever takes a worker from a pool replaces the
// whole state.
type workerState struct {
	supervisor
	policy       policy
	keepsWitness bool
	memo         *memo // nil for none

	summary kernel.Summary // of the loaded grid
	Findings

	goal     goal
	deadEnds [puzzle.MaxDepth]bool // By level: the last slot expanded there left no slot open.
	// twoHalves says that the grid holds two halves of the target. Halves that are made
	// on the way seldom stay apart, and looking for such halves too would cost 9% on random boards.
	twoHalves bool
}

// A supervisor answers a worker's polls.
type supervisor interface {
	mustStop() bool
}

// hopeless is a node with no open slot.
var hopeless kernel.Node

// load starts on a grid, with room for depth moves.
func (w *worker) load(grid [][]int, summary kernel.Summary, depth int) {
	w.summary, w.Best = summary, summary.Largest()
	w.kernel.Load(grid, summary, depth)
}

// start sets a goal of at least one move, and returns the node of level 0.
//
// It also starts the mass bound. Proof: a tile doubles at most once a move. So with k moves
// left, only tiles of at least target/2^k, the floor, can become part of the target. Merging
// neither makes nor loses mass, so the tiles from the floor up must add up to the target. Their
// mass beyond the target is spare. Each move doubles the floor. A tile on the old floor keeps
// up if the move merges it, and is otherwise stranded below the new floor for good. So each step
// takes the stranded tiles off the spare mass, and a slot with negative spare mass cannot succeed.
func (w *worker) start(g goal) *kernel.Node {
	w.goal, w.deadEnds, w.twoHalves = g, [puzzle.MaxDepth]bool{}, false
	floor, mass := w.floorAt(0), w.summary.Sum
	// Counting the mass only where it differs from the sum makes 4×4 boards 4 to 11% faster.
	hasTileBelowFloor := floor > 0 && int(w.summary.Seen)&(floor.Tile()-1) != 0
	if hasTileBelowFloor {
		mass = w.kernel.Mass(floor)
	}
	if mass < g.target.Tile() {
		return &hopeless
	}
	root := w.kernel.Start(floor, int32(mass-g.target.Tile()))
	if half := g.target - 1; root.Open != 0 && w.summary.Largest() == half {
		w.twoHalves = w.kernel.Mass(half) == g.target.Tile()
	}
	return root
}
