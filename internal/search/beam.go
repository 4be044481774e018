package search

import (
	"slices"

	"github.com/max2048/max2048/internal/kernel"
)

const (
	// handOver is the number of moves left at which paths go to the depth-first search.
	handOver = 4

	firstBeamWidth = 8
	beamGrowth     = 3 // Each climb is so many times wider than the last.
	// A beam expands up to so many slots for each path, at each level.
	slotsPerPath = 4
	// The beams may have so many steps for each that the tasks have had.
	beamStepsPerTaskStep = 4
	// They may have only one part in this of what the tasks look like needing in all. If those
	// will finish soon, a proof that the target is out of reach should not pay for beams.
	beamShareOfProof = 16
	// A beam may have one part in this of the memory, and the memo has the rest.
	beamMemoryShare = 4
	// beamBytes is what a beam allocates for each path of its width.
	beamBytes = 1024
)

// A beamBudget says when a team can afford its next, wider beams.
type beamBudget struct {
	width, maxWidth int
	depth           int
	spent           int64 // This counts each beam at its most steps.
}

func newBeamBudget(depth, memoryLimit int) beamBudget {
	return beamBudget{width: firstBeamWidth, maxWidth: memoryLimit / beamMemoryShare / beamBytes, depth: depth}
}

func (b *beamBudget) cost() int64 { return int64(slotsPerPath * b.width * b.depth) }
func (b *beamBudget) spend()      { b.spent += b.cost() }
func (b *beamBudget) widen()      { b.width *= beamGrowth }

// allowsNext takes all the steps so far, and the share of the tasks that they have done.
func (b *beamBudget) allowsNext(steps int64, shareDone float64) bool {
	taskSteps := float64(steps - b.spent)
	wholeProof := taskSteps / shareDone
	allowed := min(beamStepsPerTaskStep*taskSteps, wholeProof/beamShareOfProof)
	return b.width <= b.maxWidth && float64(b.spent+b.cost()) <= allowed
}

// beam keeps, at each level, only the width paths of least disorder. Where moves are plenty
// it finds the target at once, while a depth-first search can stay for ever under a poor
// first move. It proves nothing, so its verdict is Found or Stopped.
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
	for i := 0; i < len(f.paths) && !w.hasTarget() && !w.mustStop(); i++ {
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
		return c.disorder > cut || (c.disorder == cut && ties < 0)
	})
}
