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

	reported  time.Time // Progress was last called then.
	turnBegan int64     // The job had taken so many steps when endTurn last returned.
	yielded   time.Time // Other goroutines last had a chance to run then.
	slept     time.Time // JavaScript last had one then.
}

// poll does whatever is due to the caller, on its goroutine, and reports whether it has left.
func (j *Job) poll() bool {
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

// isProgressDue starts the clock at its first call, which most searches never make.
func (c *caller) isProgressDue() bool {
	now := time.Now()
	isDue := !c.reported.IsZero() && now.Sub(c.reported) >= ProgressInterval
	if isDue || c.reported.IsZero() {
		c.reported = now
	}
	return isDue
}

// yield lets whatever may end ctx run, as WebAssembly has one thread and preempts nothing.
// JavaScript runs only while every goroutine sleeps, so all searches sleep at the same
// marks of the clock; and seldom, since a browser makes a sleep last 4 ms.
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
