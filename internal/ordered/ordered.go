// Package ordered is the one pipeline for a stream of work. A source reads items on one
// goroutine, workers work on the items on several, and the caller's loop takes the items in
// the order in which they were read.
//
// Waking a goroutine takes longer than solving a small board, so items are handed on in runs.
package ordered

import (
	"context"
	"iter"
	"sync"
	"time"
)

const (
	// RunWeight is the total weight of the items that fill a run.
	RunWeight = 2048
	// TickInterval is how often a Pool calls Tick.
	TickInterval = 20 * time.Millisecond
)

// A Pool says how to work on items.
type Pool[T any] struct {
	Workers int
	// Ahead is the most runs that are in hand at once, and is at least 1.
	Ahead int
	Work  func(ctx context.Context, item *T)
	// Weigh, if set, says how much of a run an item fills. Without Weigh, each item fills a
	// whole run. An item of over RunWeight is heavy: it waits until all items before it have
	// been yielded, so that two heavy items are never worked on at once.
	Weigh func(item T) int

	// Idle, if set, is called on the loop's goroutine whenever the loop is about to wait.
	Idle func()
	// Tick, if set, is called on the loop's goroutine as time passes. busy says whether any
	// item is in hand.
	Tick func(busy bool)
}

// A Source calls put for each item, until put returns false. Before a Source waits for input
// it must call flush, or the items of a run that is not full would wait too.
type Source[T any] func(put func(T) bool, flush func())

// Each makes a Source of an iterator. An iterator may wait anywhere, so every item is flushed.
func Each[T any](items iter.Seq[T]) Source[T] {
	return func(put func(T) bool, flush func()) {
		items(func(item T) bool {
			defer flush()
			return put(item)
		})
	}
}

// Map yields work(input) for each input, as Run does. Each input is a run of its own.
func Map[In, Out any](ctx context.Context, workers int, inputs iter.Seq[In], work func(context.Context, In) Out) iter.Seq[Out] {
	type item struct {
		in  In
		out Out
	}
	pool := Pool[item]{Workers: workers, Ahead: 2 * workers}
	pool.Work = func(ctx context.Context, it *item) { it.out = work(ctx, it.in) }
	source := func(put func(item) bool, _ func()) {
		inputs(func(in In) bool { return put(item{in: in}) })
	}
	return func(yield func(Out) bool) {
		pool.Run(ctx, source)(func(it *item) bool { return yield(it.out) })
	}
}

// Run yields each item of the source once the item has been worked on. The pointer to an item
// is valid until the next item is yielded.
//
// When ctx ends, put returns false, and every item that was put is still worked on and yielded.
// When the loop over the results ends, Work's context has ended and every call of Work has
// returned. The source has returned too, unless it is blocked. If the source panics or calls
// runtime.Goexit, so does the loop.
func (p Pool[T]) Run(ctx context.Context, source Source[T]) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		ctx, cancel := context.WithCancel(ctx)
		q := newQueue[T](p.Ahead)
		feeder := startFeeder(ctx, func() { p.feed(ctx, source, q) }, q.endInput)
		workers := p.startWorkers(ctx, q)
		defer func() {
			cancel()
			repeatSourceExit := feeder.leave()
			q.close()
			workers.Wait()
			repeatSourceExit()
		}()
		p.yieldInOrder(q, yield)
	}
}

// feed puts the source's items in the queue.
func (p Pool[T]) feed(ctx context.Context, source Source[T], q *queue[T]) {
	put := func(item T) bool {
		weight := RunWeight
		if p.Weigh != nil {
			weight = p.Weigh(item)
		}
		q.put(ctx, &item, weight)
		if ctx.Err() != nil {
			q.flush() // This item is the last.
			return false
		}
		return true
	}
	if ctx.Err() == nil {
		source(put, q.flush)
	}
}

func (p Pool[T]) startWorkers(ctx context.Context, q *queue[T]) *sync.WaitGroup {
	var workers sync.WaitGroup
	for range p.Workers {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for r := q.claim(); r != nil; r = q.claim() {
				for i := range r.items {
					p.Work(ctx, &r.items[i])
				}
				q.finish(r)
			}
		}()
	}
	return &workers
}

// yieldInOrder is the loop. It returns when the queue is empty for good, or yield says to.
func (p Pool[T]) yieldInOrder(q *queue[T], yield func(*T) bool) {
	var ticks <-chan time.Time // A nil channel never ticks.
	if p.Tick != nil {
		ticks = time.Tick(TickInterval)
	}
	for {
		first, isOver := q.firstIfDone()
		if isOver {
			return
		}
		if first == nil {
			p.awaitNews(q, ticks)
			continue
		}
		for i := range first.items {
			if !yield(&first.items[i]) {
				return
			}
		}
		q.dropFirst()
	}
}

func (p Pool[T]) awaitNews(q *queue[T], ticks <-chan time.Time) {
	if p.Idle != nil {
		p.Idle()
	}
	select {
	case <-q.loopBell:
	case <-ticks:
		p.Tick(q.hasItems())
	}
}
