package search

import (
	"context"
	"runtime"
	"time"
)

const (
	// ProgressInterval is the time between two calls of Options.Progress.
	ProgressInterval = 100 * time.Millisecond
	turnSteps        = 4000
	yieldInterval    = 2 * time.Millisecond
	sleepInterval    = 40 * time.Millisecond
)

// A caller is what a job keeps of whoever called the API.
type caller struct {
	ctx     context.Context
	endTurn EndTurn
	hasLeft bool // ctx has been seen to end, or endTurn has said to stop.

	reported  time.Time // when Progress was last called
	turnBegan int64     // the job's count of steps when endTurn last returned
	yielded   time.Time // when other goroutines last had a chance to run
	slept     time.Time // when JavaScript last had a chance to run
}

// poll reports progress and ends a turn, if either is due, and looks whether the caller has
// left. It must run on the caller's goroutine.
func (j *Job) poll() (hasLeft bool) {
	c := &j.caller
	if j.opts.Progress != nil && c.isProgressDue() {
		j.opts.Progress(j.Status())
	}
	if j.isTurnOver() && !c.hasLeft {
		c.hasLeft = !c.endTurn(j.Status())
		c.turnBegan = j.worker.Steps
	}
	done := c.ctx.Done()
	if runtime.GOARCH == "wasm" && done != nil {
		c.yield()
	}
	select {
	case <-done:
		c.hasLeft = true
	default:
	}
	return c.hasLeft
}

func (j *Job) isTurnOver() bool {
	return j.caller.endTurn != nil && j.worker.Steps-j.caller.turnBegan >= turnSteps
}

// isProgressDue reports true once in each ProgressInterval. The first interval starts at the
// first poll, because most searches end without one, and so need not read the clock.
func (c *caller) isProgressDue() bool {
	now := time.Now()
	if c.reported.IsZero() {
		c.reported = now
	}
	if now.Sub(c.reported) < ProgressInterval {
		return false
	}
	c.reported = now
	return true
}

// yield gives timers and event handlers a chance to end ctx. WebAssembly needs this, as it has
// one thread and preempts nothing. JavaScript runs only while every goroutine sleeps, so all
// searches sleep at the same marks of the clock. The marks are far apart, because a browser
// makes any sleep last 4 ms.
func (c *caller) yield() {
	now := time.Now()
	switch {
	case runtime.GOOS == "js" && now.Truncate(sleepInterval).After(c.slept):
		c.slept = now
		time.Sleep(time.Millisecond)
	case now.Sub(c.yielded) >= yieldInterval:
		runtime.Gosched()
		c.yielded = time.Now()
	}
}
