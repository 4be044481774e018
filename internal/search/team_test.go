package search

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/testboards"
)

// decideAsTeam hands a goal to a team at once, with the table in use near the leaves too.
func decideAsTeam(ctx context.Context, e *Engine, opts Options, grid [][]int, g goal) bool {
	eager := e.policy
	eager.pollFrom, eager.tableFrom = 3, 3
	j := newEngine(e.Name, eager, e.newKernel).NewJob(ctx, opts)
	defer j.Close()
	j.worker.load(grid, e.Summarize(grid), g.depth)
	j.worker.goal, j.worker.table = g, &table{keyWords: kernel.MaxKeyWords}
	j.decideAsTeam(grid)
	return j.worker.reached()
}

// Boards that are small enough to search exhaustively seldom need a team.
func TestTeamsAgreeWithExhaustiveSearch(t *testing.T) {
	// The last leaves room for a few dozen entries, and the one before for none.
	options := []Options{{Threads: 1}, {Threads: 4}, {Threads: 2, MemoryLimit: 1}, {Threads: 3, MemoryLimit: 6000}}
	forEachEngine(t, func(t *testing.T, e *Engine) {
		for _, f := range family.Random {
			for i, grid := range f.Take(4, 8, 5) {
				for depth, answer := range testboards.Exhaustive(grid, 12) {
					for _, target := range []int{answer, 2 * answer} {
						if depth <= handOver || target == naive.Largest(grid) {
							continue
						}
						g := goal{puzzle.ExponentOf(target), depth}
						if got := decideAsTeam(context.Background(), e, options[(i+depth)%len(options)], grid, g); got != (target == answer) {
							t.Fatalf("%v at depth %d: %v for the target %d, but the answer is %d", grid, depth, got, target, answer)
						}
					}
				}
			}
		}
	})
}

// Each worker that gets deep into a task waits there for all the others.
func TestEveryThreadOfATeamTakesATask(t *testing.T) {
	const threads, deepLevel = 3, 20
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second) // which passes only if the test fails
	defer cancel()
	var arrived atomic.Int32
	e := wrapped(Engines[0], func(k kernel.Kernel) kernel.Kernel {
		wait := sync.OnceFunc(func() {
			if ctx.Err() == nil && arrived.Add(1) == threads {
				cancel()
			}
			<-ctx.Done()
		})
		return spy{k, func(_ bool, level int, _ kernel.Slots) {
			if level == deepLevel {
				wait()
			}
		}}
	})
	decideAsTeam(ctx, e, Options{Threads: threads, NoBounds: true}, family.Random[0].Take(8, 1, 1)[0], goal{outOfReach, 30})
	if arrived.Load() != threads {
		t.Errorf("%d threads were at work, want %d", arrived.Load(), threads)
	}
}
