package search

// This file has the two duties of a team's leader. Both run on the caller's goroutine.

// attendToCaller shows the team's findings to the caller, and ends the team's work if the
// caller has left. If the job's turn is over, the helpers rest until the job's next turn.
func (t *team) attendToCaller() {
	t.job.worker.Findings = t.findingsSoFar()
	if t.job.isTurnOver() {
		t.pause.Lock()
		defer t.pause.Unlock()
	}
	if hasLeft := t.job.poll(); hasLeft {
		t.isOver.Store(true)
	}
}

// climbIfAffordable runs the next, wider beams if their budget allows them.
func (t *team) climbIfAffordable() {
	shareDone := float64(1+t.refuted.Load()) / float64(len(t.tasks))
	if t.beams.allowsNext(t.findingsSoFar().Steps, shareDone) {
		t.climb()
		t.beams.widen()
	}
}

// climb raises the best tile: each beam aims at the next tile up, until a beam fails. So a
// search that is cut short has a good tile, however high the team's own target is.
func (t *team) climb() {
	for verdict := Found; verdict == Found; {
		t.attendToCaller()
		if t.isOver.Load() {
			return
		}
		nextUp := goal{target: t.findingsSoFar().Best + 1, depth: t.goal.depth}
		t.withWalker(nextUp, t.attendToCaller, func(w *walker) { verdict = w.beam(t.beams.width) })
		t.beams.spend()
	}
}
