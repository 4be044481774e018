package solver

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/max2048/max2048/internal/kernel"
)

// A team decides one deep goal. The tree is cut into tasks, which its threads
// take in turn; they share a memo. The caller's goroutine is one of them, and
// also runs ever wider beams between its steps.
type team struct {
	call *call
	goal goal
	grid [][]int

	tasks           []path
	claimed, failed atomic.Int64
	stop            atomic.Bool

	beamWidth int
	beamSteps int64

	mu      sync.Mutex // guards the rest: what the threads have reported
	best    kernel.Rank
	witness path
	counts
}

const (
	leastTasks = 512
	maxThreads = 256
	// The beam may have one part in beamMemoryShare of the memory, and the memo the rest.
	beamMemoryShare = 4
)

// decideAsTeam takes over the call's goal, and leaves the outcome in the call.
func (c *call) decideAsTeam(grid [][]int) {
	t := &team{
		call: c, goal: c.goal, grid: grid, beamWidth: 8,
		best: c.best, witness: c.witness, counts: c.counts,
	}
	if c.memo != nil {
		c.memo = c.sharedMemo(c.memo.keyWords)
	}
	t.withWalker(t.attend, t.split)

	threads := min(cmp.Or(c.opts.Threads, runtime.GOMAXPROCS(0)), maxThreads, len(t.tasks))
	var helpers sync.WaitGroup
	for range threads - 1 {
		helpers.Add(1)
		go func() {
			defer helpers.Done()
			t.withWalker(t.stop.Load, t.work)
		}()
	}
	allDone := make(chan struct{})
	go func() {
		defer close(allDone)
		helpers.Wait()
	}()
	defer func() { // even if Progress panics
		t.stop.Store(true)
		<-allDone
		c.best, c.witness, c.counts = t.best, t.witness, t.counts
	}()
	t.withWalker(func() bool { return t.runBeamIfDue() || t.attend() }, t.work)
	t.waitFor(allDone)
}

// sharedMemo returns the call's large memo, emptied.
func (c *call) sharedMemo(keyWords int) *memo {
	if c.grownMemo == nil || c.grownMemo.keyWords < keyWords {
		c.grownMemo = newGrowingMemo(keyWords, c.opts.MemoryLimit-c.opts.MemoryLimit/beamMemoryShare)
	}
	c.grownMemo.clear()
	return c.grownMemo
}

// withWalker runs a job on a search of its own, which polls shouldStop.
func (t *team) withWalker(shouldStop func() bool, job func(*walker)) {
	helper := t.call.engine.borrow()
	s := &search{
		kernel: helper.kernel, stack: helper.stack, tuning: t.call.tuning, memo: t.call.memo,
		tracing: true,
	}
	s.poll = func() bool {
		t.report(s)
		return shouldStop()
	}
	s.load(t.grid, t.call.summary, t.goal.depth)
	s.root(t.goal)
	job(&walker{search: s})
	t.report(s)
	t.call.engine.giveBack(helper)
}

// report moves what a search has learnt to the team.
func (t *team) report(s *search) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps, t.memoHits, s.counts = t.steps+s.steps, t.memoHits+s.memoHits, counts{}
	if s.best > t.best {
		t.best, t.witness = s.best, s.witness
	}
	if t.best == t.goal.target {
		t.stop.Store(true)
	}
}

// attend is call.attend for a team. It runs on the caller's goroutine.
func (t *team) attend() bool {
	t.mu.Lock()
	t.call.best, t.call.counts = t.best, t.counts
	t.mu.Unlock()
	if t.call.attend() {
		t.stop.Store(true)
	}
	return t.stop.Load()
}

func (t *team) waitFor(done <-chan struct{}) {
	ticker := time.NewTicker(10 * time.Millisecond)
	defer ticker.Stop()
	for !t.stop.Load() {
		select {
		case <-done:
			return
		case <-ticker.C:
			t.attend()
		}
	}
}

// split lists every open path of some length, the most promising first.
func (t *team) split(w *walker) {
	paths := []path{{}}
	var candidates []candidate
	for left := t.goal.depth; left > handOver && 0 < len(paths) && len(paths) < leastTasks; left-- {
		candidates = candidates[:0]
		if w.widen(paths, func(p path, n *kernel.Node) { candidates = append(candidates, w.rate(p, n)) }) {
			return
		}
		paths = paths[:0]
		for _, c := range candidates {
			paths = append(paths, c.path)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.disorder, b.disorder) })
	for _, c := range candidates {
		t.tasks = append(t.tasks, c.path)
	}
}

func (t *team) work(w *walker) {
	for {
		task := int(t.claimed.Add(1)) - 1
		if task >= len(t.tasks) || w.poll() || w.visit(w.goTo(t.tasks[task])) {
			return
		}
		t.failed.Add(1)
	}
}

// runBeamIfDue gives the beam as many steps as the tasks have had, but only a
// small part of what they look like needing in all: if they are going to
// finish soon, a proof that the target is out of reach should not pay for it.
func (t *team) runBeamIfDue() bool {
	c := t.call
	taskSteps := float64(c.steps - t.beamSteps)
	projected := taskSteps * float64(len(t.tasks)) / float64(1+t.failed.Load())
	cost := float64(4 * t.beamWidth * t.goal.depth)
	if c.noBounds || float64(t.beamSteps)+cost > min(taskSteps, projected/16) ||
		t.beamWidth > c.opts.MemoryLimit/beamMemoryShare/beamBytes {
		return false
	}
	t.withWalker(t.attend, func(w *walker) { w.beam(t.beamWidth) })
	t.beamSteps += int64(cost)
	t.beamWidth *= 3
	return t.stop.Load()
}
