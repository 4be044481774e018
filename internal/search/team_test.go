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

// testCores is what the tests' teams take the number of cores to be, on any machine that has threads.
const testCores = 4

func withTestCores(e *Engine) *Engine {
	if runtime.GOARCH != "wasm" {
		e.cores = func() int { return testCores }
	}
	return e
}

// decideAsTeam hands a goal to a team at once, with the memo in use near the leaves too.
func decideAsTeam(ctx context.Context, e *Engine, opts Options, grid [][]int, g goal) Verdict {
	j := withTestCores(newEngine(e.Name, policy{pollFrom: 3, memoFrom: 3}, e.newKernel)).NewJob(ctx, opts)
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
	for threads, want := range map[int]int{0: testCores, 1: 1, 3: 3, 1 << 20: testCores} {
		grid, depth := hopelessBoard()
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute) // This time passes only if the test fails.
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
	e := withTestCores(watched(func(kernel.Kernel, int) { steps.Add(1) }))
	turns := 0
	j := e.NewJob(context.Background(), Options{Threads: 3})
	j.TakeTurns(func(Status) bool {
		turns++
		if turns < 20 {
			return true
		}
		for range 6000 {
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

// A slot that fails for a high target may well succeed for a low one. So the walker of a low
// goal must find its tile, even after the walker of a high goal has filled the team's memo.
func TestAWalkerForAnotherGoalDoesNotShareTheMemo(t *testing.T) {
	const depth = 8
	e := newEngine("plain", policy{pollFrom: depth + 1, memoFrom: 3}, plainEngine().newKernel)
	boardsThatFillTheMemo := 0
	for _, grid := range family.Random[0].Take(4, 60, 1) {
		answer := puzzle.ExponentOf(testboards.Exhaustive(grid, depth)[depth])
		if answer.Tile() == naive.Largest(grid) {
			continue
		}
		j := e.NewJob(context.Background(), Options{})
		high, low := goal{answer + 1, depth}, goal{answer, depth}
		j.worker.load(grid, e.Summarize(grid), depth)
		j.chooseMemo(high)
		crew := &team{job: j, grid: grid, goal: high, memo: j.emptyLargeMemo()}
		decide := func(g goal) (verdict Verdict) {
			crew.withWalker(g, func() {}, func(w *walker) {
				if w.nodes[0].Open != 0 {
					verdict = w.search(0, w.nodes[0])
				}
			})
			return verdict
		}
		decide(high)
		decide(high)
		if crew.findings.Hits > 0 {
			boardsThatFillTheMemo++
		}
		if decide(low) != Found {
			t.Errorf("%v: the tile %d was not found", grid, answer.Tile())
		}
		j.Close()
	}
	if boardsThatFillTheMemo == 0 {
		t.Error("no walker of the team's own goal used the memo")
	}
}

// A team that is stopped before it has any task has refuted all its tasks, but not the target.
func TestATeamThatIsStoppedWhileItSplitsProvesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	grid, depth := hopelessBoard()
	e := Engines[0]
	if got := decideAsTeam(ctx, e, Options{}, grid, goal{e.Summarize(grid).UpperBound(depth), depth}); got != Stopped {
		t.Errorf("the verdict is %v", got)
	}
}

func TestBeamsGrowUpToTheirShareOfTheMemory(t *testing.T) {
	const limit, endlessSteps = 1 << 20, 1 << 60
	budget, widestBytes := newBeamBudget(30, limit), 0
	for widestBytes <= limit && budget.allowsNext(endlessSteps, 1) {
		widestBytes = budget.width * beamBytes
		budget.widen()
	}
	if share := limit / beamMemoryShare; widestBytes > share || widestBytes <= share/beamGrowth {
		t.Errorf("the widest beam takes %d bytes of %d", widestBytes, limit)
	}
}
