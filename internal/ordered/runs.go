package ordered

import (
	"iter"
	"sync"
	"time"
)

// patience is how long Runs waits for inputs to end before it takes them to be blocked.
const patience = 100 * time.Millisecond

// Runs starts to read inputs on a goroutine of its own, and yields them in runs of up
// to length: as many as have come, so that none waits for a later one. stop ends the
// reading and waits for it, unless it is blocked.
func Runs[T any](inputs iter.Seq[T], length int) (runs iter.Seq[[]T], stop func()) {
	var (
		mu             sync.Mutex
		changed        = sync.NewCond(&mu)
		run            []T
		ended, stopped bool
	)
	// when waits for a condition, and then makes a change.
	when := func(condition func() bool, change func()) {
		mu.Lock()
		defer mu.Unlock()
		for !condition() && !stopped {
			changed.Wait()
		}
		change()
		changed.Broadcast()
	}
	always, done := func() bool { return true }, make(chan struct{})

	go func() {
		defer close(done)
		inputs(func(input T) (more bool) {
			when(func() bool { return len(run) < length }, func() { run, more = append(run, input), !stopped })
			return more
		})
		when(always, func() { ended = true })
	}()
	runs = func(yield func([]T) bool) {
		for taken := []T(nil); ; {
			when(func() bool { return len(run) > 0 || ended }, func() { taken, run = run, make([]T, 0, len(run)) })
			if len(taken) == 0 || !yield(taken) {
				return
			}
		}
	}
	return runs, func() {
		when(always, func() { stopped = true })
		select {
		case <-done:
		case <-time.After(patience):
		}
	}
}
