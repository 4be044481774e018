package search

import (
	"math"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// solveWithoutBounds is Solve for Options.NoBounds. It has no target to stop at, so the
// best tile is the answer once every line has been tried.
func (j *Job) solveWithoutBounds(depth int) {
	if j.tryEveryLine(goal{target: noTarget, depth: depth}) != Stopped {
		j.upperBound = j.worker.Best
	}
}

// noTarget is larger than any tile.
const noTarget puzzle.Exponent = math.MaxInt32

// tryEveryLine is decide with no prune but the memo, and on one thread.
func (j *Job) tryEveryLine(g goal) Verdict {
	const belowEveryTile = -puzzle.MaxDepth - 1 // On this floor, no move strands anything.
	w := &j.worker
	w.goal = g
	w.kernel.Start(belowEveryTile, 0)
	j.chooseMemo(g)
	if w.memo != nil && g.depth > puzzle.SoloDepth {
		w.memo = j.emptyLargeMemo()
	}
	return w.tryEveryLine(0, kernel.RootSlots)
}

// tryEveryLine builds the boards of every line through some slots, whether they are open or not.
func (w *worker) tryEveryLine(level int, slots kernel.Slots) Verdict {
	if w.mustStop() {
		return Stopped
	}
	movesLeft := w.goal.depth - level
	usesMemo := movesLeft >= w.policy.memoFrom
	for ; slots != 0; slots = slots.Rest() {
		if usesMemo && w.failedBefore(level, slots.First()) {
			continue
		}
		w.Steps++
		w.trail[level] = slots
		if largest := w.kernel.Expand(level, slots).Largest; largest > w.Best {
			w.record(largest, level)
		}
		if w.hasTarget() {
			return Found
		}
		if movesLeft > 1 {
			if verdict := w.tryEveryLine(level+1, kernel.AllSlots); verdict != Refuted {
				return verdict
			}
		}
		if usesMemo {
			w.rememberFailure(level, slots.First())
		}
	}
	return Refuted
}
