package search

import (
	"slices"

	"github.com/max2048/max2048/internal/kernel"
)

const (
	// handOver is the number of moves left at which paths go to the depth-first search.
	handOver = 4

	firstBeamWidth = 8
	beamGrowth     = 3 // Each climb is this many times wider than the last.
	// A beam expands up to this many slots for each path, at each level.
	slotsPerPath = 4
	// The beams may take this many steps for each step that the tasks have taken.
	beamStepsPerTaskStep = 4
	// The beams may also take only 1/16 of the steps that all the tasks are expected to need.
	// If the tasks will finish soon, their proof should not have to wait for beams.
	beamShareOfProof = 16
	// A beam may have 1/4 of the memory, and the memo has the rest.
	beamMemoryShare = 4
	// beamBytes is what a beam allocates for each path of its width.
	beamBytes = 1024
)

// A beamBudget says when a team can afford its next, wider beams.
type beamBudget struct {
	width, maxWidth int
	depth           int
	spent           int64 // steps so far, with each beam counted at the most that it can take
}

func newBeamBudget(depth, memoryLimit int) beamBudget {
	return beamBudget{width: firstBeamWidth, maxWidth: memoryLimit / beamMemoryShare / beamBytes, depth: depth}
}

func (b *beamBudget) cost() int64 { return int64(slotsPerPath * b.width * b.depth) }
func (b *beamBudget) spend()      { b.spent += b.cost() }
func (b *beamBudget) widen()      { b.width *= beamGrowth }

// allowsNext reports whether the next climb is affordable, given all the team's steps so far
// and the share of the tasks that is done.
func (b *beamBudget) allowsNext(steps int64, shareDone float64) bool {
	taskSteps := float64(steps - b.spent)
	wholeProof := taskSteps / shareDone
	allowed := min(beamStepsPerTaskStep*taskSteps, wholeProof/beamShareOfProof)
	fitsMemory := b.width <= b.maxWidth
	return fitsMemory && float64(b.spent+b.cost()) <= allowed
}

// beam keeps, at each level, only the width paths of least disorder. Where moves are plenty
// a beam finds the target at once, while a depth-first search can stay for ever under a poor
// first move. A beam proves nothing, so its verdict is Found or Stopped.
func (w *walker) beam(width int) Verdict {
	f := newFrontier()
	defer idleFrontiers.Put(f)
	isNew := func(level int) bool {
		hash := hashKey(w.keyOf(level, kernel.NearAlong))
		again := f.seen[hash]
		f.seen[hash] = true
		return !again
	}
	for movesLeft := w.goal.depth; movesLeft > handOver && len(f.paths) > 0; movesLeft-- {
		clear(f.seen)
		if !w.listCandidates(f, isNew) {
			break
		}
		f.candidates = keepBest(f.candidates, width)
		f.advance()
	}
	for i := range f.paths {
		if w.hasTarget() || w.mustStop() {
			break
		}
		w.search(w.goTo(&f.paths[i]))
	}
	if w.hasTarget() {
		return Found
	}
	return Stopped
}

// keepBest keeps about the best width candidates, in their order. It sorts
// only a sample, as a long sort would hold up a search that must stop.
func keepBest(candidates []candidate, width int) []candidate {
	if len(candidates) <= width {
		return candidates
	}
	const samples = 4096
	sample := make([]uint64, 0, samples)
	for i := 0; i < len(candidates); i += 1 + len(candidates)/samples {
		sample = append(sample, candidates[i].disorder)
	}
	slices.Sort(sample)
	share := float64(width) / float64(len(candidates))
	cut := sample[int(share*float64(len(sample)-1))]

	// Candidates below the cut all stay. Those right on the cut fill the places that are left.
	placesLeft := width
	for _, c := range candidates {
		if c.disorder < cut {
			placesLeft--
		}
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		if c.disorder != cut {
			return c.disorder > cut
		}
		placesLeft--
		return placesLeft < 0
	})
}
