package search

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/kerneltest"
	"github.com/max2048/max2048/internal/kernel/plain"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/testboards"
)

// No test may leave a goroutine behind.
func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("runtime.handleEvent")) // which serves timers in WebAssembly
}

func forEachEngine(t *testing.T, test func(t *testing.T, e *Engine)) {
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) {
			for _, e := range Engines {
				if e.Name == name {
					test(t, e)
					return
				}
			}
			t.Skipf("this CPU or build has no %s", name)
		})
	}
}

// wrapped returns an engine like e, on kernels that wrap e's.
func wrapped(e *Engine, wrap func(kernel.Kernel) kernel.Kernel) *Engine {
	return newEngine(e.Name, e.policy, func() kernel.Kernel { return wrap(e.newKernel()) })
}

func plainEngine() *Engine {
	return newEngine("plain", lanesPolicy, func() kernel.Kernel { return &plain.Kernel{} })
}

func solve(e *Engine, grid [][]int, depth int) Status {
	j := e.NewJob(context.Background(), Options{Threads: 1})
	defer j.Close()
	j.Solve(grid, e.Summarize(grid), depth)
	return j.Status()
}

// Small boards are where a closed slot or a bound is most often all that stands
// between the search and a wrong answer. The plain kernel closes all that any may.
func TestPrunesAgainstExhaustiveSearch(t *testing.T) {
	engines := append([]*Engine{plainEngine()}, Engines...)
	for _, f := range family.Random {
		for n := 2; n <= 5; n++ {
			for _, grid := range f.Take(n, []int{2: 30, 200, 100, 20}[n], 2) {
				for depth, want := range testboards.Exhaustive(grid, 7) {
					for _, e := range engines {
						if got := solve(e, grid, depth).Best.Tile(); got != want {
							t.Fatalf("%v at depth %d on %s: got %d, want %d", grid, depth, e.Name, got, want)
						}
					}
				}
			}
		}
	}
}

// Cropping begins above 6×6, and the vector kernels use the memo from eleven moves. Few
// tiles keep the boards in reach of an exhaustive search, and crop them soonest.
func TestCroppingAndTheMemoAgainstExhaustiveSearch(t *testing.T) {
	hits := map[string]int64{}
	check := func(grid [][]int, deepest int) {
		for depth, want := range testboards.Exhaustive(grid, deepest) {
			for _, e := range Engines {
				status := solve(e, grid, depth)
				if status.Best.Tile() != want {
					t.Fatalf("%v at depth %d on %s: got %d, want %d", grid, depth, e.Name, status.Best.Tile(), want)
				}
				hits[e.Name] += status.Hits
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range slices.Repeat([]int{7, 8, 10, 13, 16, 17, 20}, 4) {
		grid := family.Fill(n, func(int, int) int { return 0 })
		for range 2 * n {
			grid[random.IntN(n)][random.IntN(n)] = 2 << random.IntN(5)
		}
		check(grid, 7)
	}
	if testing.Short() {
		return
	}
	for _, grid := range family.Random[0].Take(4, 60, 1) {
		check(grid, 22)
	}
	for _, e := range Engines {
		if hits[e.Name] == 0 {
			t.Errorf("the memo of %s never hit", e.Name)
		}
	}
}

func TestEveryNodeOfASearchMatchesThePlainKernel(t *testing.T) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		e = wrapped(e, func(k kernel.Kernel) kernel.Kernel { return &kerneltest.Lockstep{Kernel: k, T: t} })
		for n := 1; n <= puzzle.MaxSize; n++ {
			for i, f := range family.Random {
				if testing.Short() && (n+i)%4 != 0 {
					continue
				}
				for _, grid := range f.Take(n, 1+60/(n*n), 3) {
					if got, want := solve(e, grid, 5).Best.Tile(), naive.Solve(grid, 5); got != want {
						t.Fatalf("%v: got %d, want %d", grid, got, want)
					}
				}
			}
		}
	})
}

// The node signature is the work done on fixed boards. If you meant to change the
// search or a kernel's closings, put the new one here, and say why in the commit.
func TestNodeSignatures(t *testing.T) {
	want := map[string]string{
		"avx2":   "[{6225 0} {30162 0} {176584 1}]",
		"neon":   "[{6243 0} {30196 0} {176808 1}]",
		"planes": "[{6509 0} {31407 0} {183557 1}]",
		"packed": "[{6604 2} {31312 28} {181794 733}]",
	}
	forEachEngine(t, func(t *testing.T, e *Engine) {
		var signature []Counts
		for _, c := range []struct{ depth, largest, count int }{{5, 20, 10}, {10, 12, 3}, {16, 8, 10}} {
			var sum Counts
			for _, f := range family.Random {
				for n := 4; n <= c.largest; n += 1 + n/4 {
					for _, grid := range f.Take(n, c.count, 1) {
						status := solve(e, grid, c.depth)
						sum.Steps, sum.Hits = sum.Steps+status.Steps, sum.Hits+status.Hits
					}
				}
			}
			signature = append(signature, sum)
		}
		if got := fmt.Sprint(signature); got != want[e.Name] {
			t.Errorf("the steps and hits at each depth are %s, want %s", got, want[e.Name])
		}
	})
}

// spy is a kernel that tells of each step before it takes it.
type spy struct {
	kernel.Kernel
	onStep func(isProbe bool, level int, slots kernel.Slots)
}

func (k spy) Expand(level int, slots kernel.Slots) *kernel.Node {
	k.onStep(false, level, slots)
	return k.Kernel.Expand(level, slots)
}

func (k spy) Probe(level int, slots kernel.Slots) kernel.Probed {
	k.onStep(true, level, slots)
	return k.Kernel.Probe(level, slots)
}

func TestAfterADeadEndTheSearchProbesFirst(t *testing.T) {
	const depth = 7
	forEachEngine(t, func(t *testing.T, e *Engine) {
		early := 0 // with more than the last two moves left
		e = wrapped(e, func(k kernel.Kernel) kernel.Kernel {
			return spy{k, func(isProbe bool, level int, _ kernel.Slots) {
				if isProbe && depth-level > 2 {
					early++
				}
			}}
		})
		for _, grid := range family.Random[0].Take(12, 20, 1) {
			solve(e, grid, depth)
		}
		if early == 0 {
			t.Error("only the last two moves were probed")
		}
	})
}

func TestAProbeThatMissesGivesALowerTile(t *testing.T) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		// 16 needs every tile, and no second move merges all four 4s. But one makes an 8.
		grid := testboards.Parse("2 2 2 2 / 0 0 0 0 / 2 2 0 0 / 0 0 0 4")
		w := &e.takeJob().worker
		w.load(grid, e.Summarize(grid), 3)
		if left := w.firstAlive(0, w.start(goal{target: 4, depth: 3}).Open); left != 0 || w.Best.Tile() != 8 {
			t.Errorf("the slots %#x are left, and the best tile is %d", left, w.Best.Tile())
		}
	})
}
