// Package ordered runs work on several goroutines and keeps the results in order.
package ordered

import (
	"context"
	"iter"
	"sync"
	"time"
)

// TickInterval is how often a Pool calls Tick.
const TickInterval = 20 * time.Millisecond

// A Pool says how Map runs.
type Pool struct {
	Workers int
	// Ahead is how many inputs may be taken beyond the one whose result is due.
	Ahead int
	// Tick, if set, is called on the consumer's goroutine as time passes. busy
	// says whether it is waiting for work, or else for input.
	Tick func(busy bool)
}

// Map yields work(input) for each input, in order. Once ctx ends, it takes no
// more input, and yields only the results of those it took. When the loop over
// it ends, work's context has ended and every call of work has returned; but a
// read of inputs that is blocked, as on a terminal, is left behind.
func Map[In, Out any](ctx context.Context, pool Pool, inputs iter.Seq[In], work func(context.Context, In) Out) iter.Seq[Out] {
	type job struct {
		input  In
		result chan Out
	}
	return func(yield func(Out) bool) {
		ctx, cancel := context.WithCancel(ctx)
		todo, due := make(chan job, pool.Ahead), make(chan chan Out, pool.Ahead)
		go func() {
			defer close(due)
			for input := range inputs {
				j := job{input, make(chan Out, 1)}
				if ctx.Err() != nil || !send(ctx, due, j.result) || !send(ctx, todo, j) {
					return
				}
			}
		}()

		var workers sync.WaitGroup
		for range pool.Workers {
			workers.Add(1)
			go func() {
				defer workers.Done()
				for ctx.Err() == nil {
					select {
					case j := <-todo:
						j.result <- work(ctx, j.input)
					case <-ctx.Done():
					}
				}
			}()
		}
		defer workers.Wait()
		defer cancel()

		ticker := time.NewTicker(TickInterval)
		defer ticker.Stop()
		for {
			result, ok := receive(ctx, due, ticker, pool.Tick, false)
			if !ok {
				return
			}
			out, ok := receive(ctx, result, ticker, pool.Tick, true)
			if !ok { // ctx has ended, so work that has begun will soon return
				workers.Wait()
				out, ok = receive(ctx, result, ticker, nil, true)
			}
			if !ok || !yield(out) {
				return
			}
		}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

// receive prefers a value that is there to the end of ctx.
func receive[T any](ctx context.Context, from <-chan T, ticker *time.Ticker, tick func(bool), busy bool) (value T, ok bool) {
	for {
		select {
		case value, ok = <-from:
			return value, ok
		case <-ticker.C:
			if tick != nil {
				tick(busy)
			}
		case <-ctx.Done():
			if len(from) == 0 {
				return value, false
			}
		}
	}
}
