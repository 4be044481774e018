// Package ordered is the one pipeline for a stream of work: it reads items on one goroutine,
// works on them on several, and yields them in their order.
//
// To wake a goroutine takes longer than to solve a small board, so items are handed on in runs.
package ordered

import (
	"context"
	"iter"
	"sync"
	"time"
)

const (
	// RunWeight is the weight of the items that fill a run.
	RunWeight = 2048
	// TickInterval is how often a Pool calls Tick.
	TickInterval = 20 * time.Millisecond
	// patience is how long a source has to return, before it is taken to be blocked.
	patience = 100 * time.Millisecond
)

// A Pool says how to work on items.
type Pool[T any] struct {
	Workers int
	// Ahead is the most runs that are in hand at once, and at least 1.
	Ahead int
	Work  func(ctx context.Context, item *T)
	// Weigh, if set, says how much of a run an item fills; without it, each fills one. An
	// item of over RunWeight also waits until all before it have been yielded, so that no
	// two of those are worked on at once.
	Weigh func(item *T) int

	// These are called, if set, on the goroutine that takes the results. Idle is called
	// before that waits. Tick is called as time passes, and told whether any item is in hand.
	Idle func()
	Tick func(busy bool)
}

// A Source calls put for each item, until that returns false. Before it waits for input it
// must call flush, or the items of a run that is not full would wait too.
type Source[T any] func(put func(T) bool, flush func())

// Each makes a Source of an iterator, which may wait anywhere.
func Each[T any](items iter.Seq[T]) Source[T] {
	return func(put func(T) bool, flush func()) {
		items(func(item T) bool {
			defer flush()
			return put(item)
		})
	}
}

// Map yields work(input) for each input, as Run does, with each input a run of its own.
func Map[In, Out any](ctx context.Context, workers int, inputs iter.Seq[In], work func(context.Context, In) Out) iter.Seq[Out] {
	type item struct {
		in  In
		out Out
	}
	pool := Pool[item]{Workers: workers, Ahead: 2 * workers, Work: func(ctx context.Context, it *item) { it.out = work(ctx, it.in) }}
	source := func(put func(item) bool, _ func()) {
		inputs(func(in In) bool { return put(item{in: in}) })
	}
	return func(yield func(Out) bool) {
		pool.Run(ctx, source)(func(it *item) bool { return yield(it.out) })
	}
}

// Run yields each item of the source once it has been worked on. An item is good until the next.
//
// When ctx ends, put returns false, and all that was put is still worked on and yielded. When
// the loop ends, Work's context has ended and every call of it has returned. So has the
// source, unless it is blocked. If it panics or calls runtime.Goexit, so does the loop.
func (p Pool[T]) Run(ctx context.Context, source Source[T]) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		ctx, cancel := context.WithCancel(ctx)
		q := newQueue(ctx, p)
		go q.fill(source)
		var workers sync.WaitGroup
		for range p.Workers {
			workers.Add(1)
			go func() {
				defer workers.Done()
				q.work()
			}()
		}
		defer func() {
			cancel()
			exit := q.close()
			workers.Wait()
			exit()
		}()

		for r := q.awaitFirst(); r != nil; r = q.awaitFirst() {
			for i := range r.items {
				if !yield(&r.items[i]) {
					return
				}
			}
			q.dropFirst()
		}
	}
}
