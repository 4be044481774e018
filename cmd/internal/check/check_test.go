package check

import (
	"context"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/max2048/max2048/cmd/internal/check/mistake"
	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/sharp"
	"github.com/max2048/max2048/internal/testboards"
)

func newChecker(depth int, program Program) *Checker {
	return &Checker{Program: program, Depth: depth, Seed: 1, Jobs: 2, Progress: cli.NewStatusLine(io.Discard), rng: rand.New(rand.NewPCG(1, 0))}
}

// modelled returns a checker of a program that is a model.
func modelled(m *mistake.Model) *Checker {
	return answering(5, func(grid [][]int) int { return m.Answer(grid, sharp.Answer(grid, 5)) })
}

func answering(depth int, answer func(grid [][]int) int) *Checker {
	return newChecker(depth, func(_ context.Context, grid [][]int) (Outcome, error) {
		return Outcome{Answer: int64(answer(grid))}, nil
	})
}

func countTiles(grid [][]int) int { return len(cellsWithTiles(grid)) }

func TestTheFixedBoardsCatchEveryModel(t *testing.T) {
	for i, m := range mistake.Models(5) {
		if !testboards.IsSampled(i, 8) {
			continue
		}
		if first, _, err := modelled(m).Find(context.Background(), nil, len(sharp.Suite())); first == nil || err != nil {
			t.Errorf("%s %v at depth %d is not caught: %v\n%s", m.Name, m.Directions(), m.Depth, err, m.Example())
		}
	}
}

func TestALargeFailureShrinks(t *testing.T) {
	c := answering(5, contestant{slips: map[string]string{"far end": "LRUD"}}.solve)
	for f, err := range c.try(context.Background(), sharp.Seeded(c.Depth, c.Seed, []int{20})) {
		if err != nil {
			t.Fatal(err)
		}
		if f.Fault != None {
			if small := c.shrink(context.Background(), f, Run.hasFailed, shrinkBudget); len(small.Grid) > 4 || countTiles(small.Grid) > 12 {
				t.Errorf("shrunk only to %v", small.Grid)
			}
			return
		}
	}
}

func TestAnInterruptKeepsTheSmallestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	c := newChecker(5, func(ctx context.Context, grid [][]int) (Outcome, error) {
		if len(grid) == 1 {
			cancel()
		}
		return Outcome{Fault: Crash}, ctx.Err()
	})
	c.Jobs = 1
	start := Run{Outcome: Outcome{Fault: Crash}, Grid: testboards.Parse("2 2 2 2 / 2 2 2 2 / 2 2 2 2 / 2 2 2 2")}
	if f := c.shrink(ctx, start, Run.hasFailed, shrinkBudget); len(f.Grid) != 2 || f.Fault != Crash {
		t.Errorf("got %+v", f)
	}
}

func TestBoardsAreLegalAndACorrectProgramPasses(t *testing.T) {
	for _, depth := range []int{0, 5, 10} {
		var mu sync.Mutex
		sizes, largest := map[int]bool{}, 0
		c := newChecker(depth, func(_ context.Context, grid [][]int) (Outcome, error) {
			mu.Lock()
			defer mu.Unlock()
			tiles := slices.DeleteFunc(slices.Concat(grid...), func(tile int) bool { return tile == 0 })
			if len(tiles) == 0 || slices.Min(tiles) < 2 || slices.Max(tiles) > 1024 {
				t.Errorf("the judge would not give %v", grid)
			}
			answer := sharp.Answer(grid, depth)
			if depth <= 5 && len(grid) <= 8 {
				answer = naive.Solve(grid, depth)
			}
			sizes[len(grid)], largest = true, max(largest, answer)
			return Outcome{Answer: int64(answer)}, nil
		})
		runs := len(sharp.Suite()) + len(sharp.Sizes)
		if depth > 5 && !testboards.IsThorough() {
			continue
		}
		f, passed, err := c.Find(context.Background(), nil, runs)
		if f != nil || passed != runs || err != nil || len(sizes) != 20 || largest != 1024<<min(depth, 8) {
			t.Errorf("depth %d: %+v after %d boards, %v; %d sizes, answers up to %d", depth, f, passed, err, len(sizes), largest)
		}
	}
}

func TestTheResultDependsOnTheSeedAlone(t *testing.T) {
	find := func(seed uint64, jobs int) Run {
		c := newChecker(3, func(_ context.Context, grid [][]int) (Outcome, error) {
			if len(grid) == 6 && countTiles(grid) > 2 {
				return Outcome{Fault: Crash}, nil
			}
			return Outcome{Answer: int64(sharp.Answer(grid, 3))}, nil
		})
		c.Seed, c.Jobs = seed, jobs
		first, _, err := c.Find(context.Background(), nil, 300)
		if first == nil {
			t.Fatal("no failure", err)
		}
		return c.shrink(context.Background(), *first, Run.hasFailed, shrinkBudget)
	}
	if a, b, other := find(1, 1), find(1, 7), find(2, 1); !reflect.DeepEqual(a, b) || reflect.DeepEqual(a, other) {
		t.Errorf("seed 1 gives %v and %v, and seed 2 %v", a.Grid, b.Grid, other.Grid)
	}
}
