package ordered

import (
	"context"
	"slices"
	"sync"
)

// A run is some items that follow each other, and go to one worker.
type run[T any] struct {
	items  []T
	weight int
	stage  stage
}

// A stage says how far a run has come. Each run goes through all stages in this order.
type stage int

const (
	growing stage = iota // The source may add items.
	waiting              // The run waits for a worker.
	working              // A worker has the run.
	done                 // The loop may yield the items.
)

// A queue holds the runs that are in hand, in their order. Three parties use it: the source
// adds items to the last run, the workers claim runs in order, and the loop takes the first.
//
// A party that cannot go on waits for its bell, and then looks at the queue again. Whoever
// changes the queue rings the bell of the party that the change may help.
type queue[T any] struct {
	maxRuns                           int
	sourceBell, workersBell, loopBell bell

	mu           sync.Mutex // guards the fields below, and each run's stage
	runs         []*run[T]
	claimed      int       // The first so many runs are working or done.
	spareRuns    []*run[T] // These runs are empty, and are kept for their memory.
	isInputEnded bool      // The loop need not wait for more items.
	isClosed     bool      // The loop has ended, so the workers must end too.
}

// A bell wakes one goroutine. If none is waiting, the bell keeps one ring for the next.
type bell chan struct{}

func newBell() bell { return make(bell, 1) }

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

func newQueue[T any](maxRuns int) *queue[T] {
	return &queue[T]{maxRuns: maxRuns, sourceBell: newBell(), workersBell: newBell(), loopBell: newBell()}
}

// The source's side.

// put adds an item to the last run, or to a new one. It waits while the queue is full, but
// only until ctx ends: an item that the source has given is never lost.
func (q *queue[T]) put(ctx context.Context, item *T, weight int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.fitsLastRun(weight) {
		q.releaseLastRun()
		q.awaitRoom(ctx)
		q.runs = append(q.runs, q.emptyRun())
	}
	last := q.lastRun()
	last.items = append(last.items, *item)
	last.weight += weight
	if last.weight >= RunWeight {
		q.releaseLastRun()
	}
}

// flush lets a worker have the last run, even though the run is not full.
func (q *queue[T]) flush() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.releaseLastRun()
}

// endInput tells the loop that it may end when the queue is empty.
func (q *queue[T]) endInput() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.releaseLastRun()
	q.isInputEnded = true
	q.loopBell.ring()
}

func (q *queue[T]) lastRun() *run[T] { return q.runs[len(q.runs)-1] }

// fitsLastRun reports whether an item may join the last run. A run that is waiting may still
// grow, so a source that flushes after each item fills runs while the workers are busy.
func (q *queue[T]) fitsLastRun(weight int) bool {
	hasUnclaimedRun := q.claimed < len(q.runs)
	return hasUnclaimedRun && q.lastRun().weight+weight <= RunWeight
}

func (q *queue[T]) releaseLastRun() {
	if len(q.runs) > 0 && q.lastRun().stage == growing {
		q.lastRun().stage = waiting
		q.workersBell.ring()
	}
}

// awaitRoom gives up the lock while it waits.
func (q *queue[T]) awaitRoom(ctx context.Context) {
	for len(q.runs) >= q.maxRuns && ctx.Err() == nil {
		q.mu.Unlock()
		select {
		case <-q.sourceBell:
		case <-ctx.Done():
		}
		q.mu.Lock()
	}
}

func (q *queue[T]) emptyRun() *run[T] {
	if len(q.spareRuns) == 0 {
		return new(run[T])
	}
	last := len(q.spareRuns) - 1
	spare := q.spareRuns[last]
	q.spareRuns = q.spareRuns[:last]
	return spare
}

// The workers' side.

// claim waits for the next run to work on. It returns nil once the queue is closed.
func (q *queue[T]) claim() *run[T] {
	q.mu.Lock()
	defer q.mu.Unlock()
	defer q.wakeWorkerIfNeeded() // A ring wakes only one worker, so each passes it on.
	for !q.isClosed && !q.canClaim() {
		q.mu.Unlock()
		<-q.workersBell
		q.mu.Lock()
	}
	if q.isClosed {
		return nil
	}
	next := q.runs[q.claimed]
	next.stage = working
	q.claimed++
	return next
}

// finish hands a run that has been worked on to the loop.
func (q *queue[T]) finish(r *run[T]) {
	q.mu.Lock()
	defer q.mu.Unlock()
	r.stage = done
	q.loopBell.ring()
}

func (q *queue[T]) canClaim() bool {
	if q.claimed == len(q.runs) {
		return false
	}
	next := q.runs[q.claimed]
	isHeavy := next.weight > RunWeight
	isFirst := q.claimed == 0
	return next.stage == waiting && (isFirst || !isHeavy)
}

func (q *queue[T]) wakeWorkerIfNeeded() {
	if q.isClosed || q.canClaim() {
		q.workersBell.ring()
	}
}

// The loop's side.

// firstIfDone returns the first run if that run is done. isOver says that no run will ever be.
func (q *queue[T]) firstIfDone() (first *run[T], isOver bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case len(q.runs) == 0:
		return nil, q.isInputEnded
	case q.runs[0].stage == done:
		return q.runs[0], false
	}
	return nil, false
}

func (q *queue[T]) hasItems() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.runs) > 0
}

// dropFirst removes the first run, whose items have all been yielded.
func (q *queue[T]) dropFirst() {
	q.mu.Lock()
	defer q.mu.Unlock()
	first := q.runs[0]
	q.runs = slices.Delete(q.runs, 0, 1)
	q.claimed--

	clear(first.items)
	*first = run[T]{items: first.items[:0]}
	q.spareRuns = append(q.spareRuns, first)

	q.sourceBell.ring()
	q.wakeWorkerIfNeeded() // A heavy run may have come first.
}

// close makes each worker end after the run that it has.
func (q *queue[T]) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.isClosed = true
	q.wakeWorkerIfNeeded()
}
