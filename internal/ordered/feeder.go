package ordered

import (
	"context"
	"runtime"
	"sync"
	"time"
)

// patience is how long a source has to return after its context has ended. A source that
// takes longer is held to be blocked on its input, and nobody waits for it.
const patience = 100 * time.Millisecond

// A feeder runs a source on a goroutine of its own. If the source panics or calls
// runtime.Goexit, the feeder keeps that exit for the loop, where the caller can handle it.
type feeder struct {
	ended   chan struct{} // This is closed when the source has ended.
	settled chan struct{} // This is closed when the source has ended, or is held to be blocked.

	mu          sync.Mutex
	repeatExit  func() // This ends a goroutine as the source's ended.
	isAbandoned bool   // The loop has ended, and will repeat no exit.
}

// startFeeder runs a source, and calls onSettled when no more items are to be expected of it.
func startFeeder(ctx context.Context, source, onSettled func()) *feeder {
	f := &feeder{ended: make(chan struct{}), settled: make(chan struct{}), repeatExit: func() {}}
	go f.run(source)
	go func() {
		f.awaitEnd(ctx)
		onSettled()
		close(f.settled)
	}()
	return f
}

func (f *feeder) run(source func()) {
	defer close(f.ended)
	hasReturned := false
	defer func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		// With the loop gone, a recovered panic would be lost. So it is left to end the program.
		if hasReturned || f.isAbandoned {
			return
		}
		if value := recover(); value != nil {
			f.repeatExit = func() { panic(value) }
		} else {
			f.repeatExit = runtime.Goexit
		}
	}()
	source()
	hasReturned = true
}

// awaitEnd waits until the source has ended, or has outlasted ctx by more than patience.
func (f *feeder) awaitEnd(ctx context.Context) {
	select {
	case <-f.ended:
		return
	case <-ctx.Done():
	}
	select {
	case <-f.ended:
	case <-time.After(patience):
	}
}

// leave is for the loop, after it has ended the source's context. The function that leave
// returns repeats the source's panic or Goexit, and does nothing if there was none.
func (f *feeder) leave() (repeatExit func()) {
	<-f.settled
	f.mu.Lock()
	defer f.mu.Unlock()
	f.isAbandoned = true
	return f.repeatExit
}
