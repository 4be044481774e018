package search

import (
	"context"
	"runtime"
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

// decideAsTeam hands a goal to a team at once, with the memo in use near the leaves too.
func decideAsTeam(ctx context.Context, e *Engine, opts Options, grid [][]int, g goal) Verdict {
	j := newEngine(e.Name, policy{pollFrom: 3, memoFrom: 3}, e.newKernel).NewJob(ctx, opts)
	defer j.Close()
	j.worker.load(grid, e.Summarize(grid), g.depth)
	j.worker.goal = g
	j.chooseMemo(g)
	return j.decideAsTeam(grid)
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
						if got := decideAsTeam(context.Background(), e, options[(i+depth)%len(options)], grid, g); got == Stopped || (got == Found) != (target == answer) {
							t.Fatalf("%v at depth %d: %v for the target %d, but the answer is %d", grid, depth, got, target, answer)
						}
					}
				}
			}
		}
	})
}

func needsHelpers(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("WebAssembly has one core, and so no helpers; one would never give it back")
	}
}

// hopelessBoard has an upper bound that is neither made nor refuted in any time.
func hopelessBoard() (grid [][]int, depth int) { return family.Random[0].Take(20, 2, 1)[1], 28 }

// watched returns an engine that calls a function whenever a kernel steps.
func watched(onStep func(k kernel.Kernel, level int)) *Engine {
	return wrapped(Engines[0], func(k kernel.Kernel) kernel.Kernel {
		return spy{k, func(_ bool, level int, _ kernel.Slots) { onStep(k, level) }}
	})
}

// Each worker of a team waits deep in its first task until the others have come, or until
// it is plain that no more will.
func TestATeamHasItsThreads(t *testing.T) {
	needsHelpers(t)
	const deepLevel = 20
	for threads, want := range map[int]int{0: Cores(), 1: 1, 3: 3} {
		grid, depth := hopelessBoard()
		ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second) // It passes only if the test fails.
		var arrived atomic.Int32
		var seen sync.Map
		e := watched(func(k kernel.Kernel, level int) {
			if _, again := seen.Load(k); level != deepLevel || again || ctx.Err() != nil {
				return
			}
			seen.Store(k, true)
			if int(arrived.Add(1)) == want {
				time.AfterFunc(20*time.Millisecond, cancel) // Any thread too many would come by then.
			}
			<-ctx.Done()
		})
		decideAsTeam(ctx, e, Options{Threads: threads, MemoryLimit: 1}, grid, goal{e.Summarize(grid).UpperBound(depth), depth})
		cancel()
		if int(arrived.Load()) != want {
			t.Errorf("with Threads at %d, %d were at work, want %d", threads, arrived.Load(), want)
		}
	}
}

func TestHelpersRestBetweenTurns(t *testing.T) {
	needsHelpers(t)
	grid, depth := hopelessBoard()
	var steps atomic.Int64
	e := watched(func(kernel.Kernel, int) { steps.Add(1) })
	turns := 0
	j := e.NewJob(context.Background(), Options{Threads: 3})
	j.TakeTurns(func(Status) bool {
		turns++
		if turns < 20 {
			return true
		}
		for range 200 {
			before := steps.Load()
			time.Sleep(20 * time.Millisecond)
			if steps.Load() == before {
				return false
			}
		}
		t.Error("the helpers worked on")
		return false
	})
	defer j.Close()
	j.Solve(grid, e.Summarize(grid), depth)
}
