package ordered

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"
)

// A run is some items that follow each other, and go to one worker.
type run[T any] struct {
	items   []T
	weight  int
	isReady bool // It may be claimed. Until it is, it may still grow.
	isDone  bool
}

// A queue holds the runs in hand. The source adds to the last, workers claim them in
// order, and the loop yields the first.
type queue[T any] struct {
	Pool[T]
	ctx   context.Context
	ticks <-chan time.Time // nil without Tick

	// The source waits for room, the workers for work, and the loop for news.
	mu               sync.Mutex
	hasRoom, hasWork sync.Cond
	news             chan struct{}

	runs     []*run[T]
	claimed  int // This many runs, from the first, have had a worker.
	spare    []*run[T]
	incoming T    // put weighs its item here.
	isClosed bool // The loop has ended.

	sourceEnded chan struct{}
	waited      sync.Once
	sourceExit  func() // This repeats a panic or a Goexit of the source.
}

func newQueue[T any](ctx context.Context, p Pool[T]) *queue[T] {
	q := &queue[T]{Pool: p, ctx: ctx, news: make(chan struct{}, 1), sourceEnded: make(chan struct{}), sourceExit: func() {}}
	q.hasRoom.L, q.hasWork.L = &q.mu, &q.mu
	if p.Tick != nil {
		q.ticks = time.Tick(TickInterval)
	}
	context.AfterFunc(ctx, q.flush)
	return q
}

// fill runs the source.
func (q *queue[T]) fill(source Source[T]) {
	hasReturned := false
	defer func() {
		q.flush()
		q.mu.Lock()
		defer q.mu.Unlock()
		if !hasReturned && !q.isClosed { // Once it is, a panic has nowhere to go but on.
			q.sourceExit = runtime.Goexit
			if value := recover(); value != nil {
				q.sourceExit = func() { panic(value) }
			}
		}
		close(q.sourceEnded)
	}()
	if q.ctx.Err() == nil {
		source(q.put, q.flush)
	}
	hasReturned = true
}

func (q *queue[T]) put(item T) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.incoming = item // So that it need not escape to the heap.
	weight := RunWeight
	if q.Weigh != nil {
		weight = q.Weigh(&q.incoming)
	}
	if len(q.runs) == q.claimed || q.last().weight+weight > RunWeight {
		q.startRun()
	}
	last := q.last()
	last.items = append(last.items, item)
	last.weight += weight
	if last.weight >= RunWeight || q.ctx.Err() != nil {
		q.readyLast()
	}
	return q.ctx.Err() == nil
}

func (q *queue[T]) last() *run[T] { return q.runs[len(q.runs)-1] }

// startRun waits for room, unless ctx has ended, and adds an empty run.
func (q *queue[T]) startRun() {
	q.readyLast()
	for len(q.runs) >= q.Ahead && q.ctx.Err() == nil {
		q.hasRoom.Wait()
	}
	r := new(run[T])
	if last := len(q.spare) - 1; last >= 0 {
		r, q.spare = q.spare[last], q.spare[:last]
	}
	q.runs = append(q.runs, r)
}

func (q *queue[T]) readyLast() {
	if len(q.runs) > 0 && !q.last().isReady {
		q.last().isReady = true
		q.hasWork.Signal()
	}
}

func (q *queue[T]) flush() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.readyLast()
	q.hasRoom.Signal() // This matters when ctx has ended.
}

func (q *queue[T]) canClaim() bool {
	if q.claimed == len(q.runs) {
		return false
	}
	next := q.runs[q.claimed]
	return next.isReady && (next.weight <= RunWeight || q.claimed == 0)
}

// work works on one run after another, until the queue is closed.
func (q *queue[T]) work() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.isClosed {
		if !q.canClaim() {
			q.hasWork.Wait()
			continue
		}
		r := q.runs[q.claimed]
		q.claimed++
		if q.canClaim() {
			q.hasWork.Signal()
		}
		q.mu.Unlock()
		for i := range r.items {
			q.Work(q.ctx, &r.items[i])
		}
		q.mu.Lock()
		r.isDone = true
		select {
		case q.news <- struct{}{}:
		default:
		}
	}
}

// first returns the first run if that is done, and whether there is any.
func (q *queue[T]) first() (done *run[T], busy bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.runs) > 0 && q.runs[0].isDone {
		return q.runs[0], true
	}
	return nil, len(q.runs) > 0
}

// awaitFirst returns the first run when it is done, or nil if no more will come.
func (q *queue[T]) awaitFirst() *run[T] {
	sourceEnded, ctxEnded := q.sourceEnded, q.ctx.Done()
	for {
		done, busy := q.first()
		if done != nil || (!busy && sourceEnded == nil) {
			return done
		}
		if q.Idle != nil {
			q.Idle()
		}
		select {
		case <-q.news:
		case <-q.ticks:
			_, busy = q.first()
			q.Tick(busy)
		case <-sourceEnded:
			sourceEnded = nil
		case <-ctxEnded:
			q.awaitSource()
			sourceEnded, ctxEnded = nil, nil
		}
	}
}

func (q *queue[T]) dropFirst() {
	q.mu.Lock()
	defer q.mu.Unlock()
	r := q.runs[0]
	clear(r.items)
	*r = run[T]{items: r.items[:0]}
	q.runs, q.spare = slices.Delete(q.runs, 0, 1), append(q.spare, r)
	q.claimed--
	q.hasRoom.Signal()
	if q.canClaim() {
		q.hasWork.Signal()
	}
}

// awaitSource is for when ctx has ended. It waits only once.
func (q *queue[T]) awaitSource() {
	q.waited.Do(func() {
		select {
		case <-q.sourceEnded:
		case <-time.After(patience):
		}
	})
}

// close ends the workers, once ctx has ended. It returns what the loop must do to end as the source did.
func (q *queue[T]) close() (exit func()) {
	q.awaitSource()
	q.mu.Lock()
	defer q.mu.Unlock()
	q.isClosed = true
	q.hasWork.Broadcast()
	return q.sourceExit
}
