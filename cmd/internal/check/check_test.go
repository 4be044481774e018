package check

import (
	"context"
	"flag"
	"fmt"
	"io"
	"iter"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/sharp"
	"github.com/max2048/max2048/cmd/internal/status"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/ordered"
	"github.com/max2048/max2048/internal/testboards"
)

func newChecker(depth int, program Program) *Checker {
	return &Checker{Program: program, Depth: depth, Seed: 1, Jobs: 2, Progress: status.New(io.Discard)}
}

func TestModelsMatchTheKnownBoards(t *testing.T) {
	boards := map[string]struct {
		grid         string
		right, wrong int
	}{
		"merges again":                       {"0 2 2 / 2 4 2 / 2 2 0", 8, 16},
		"merges again across a gap":          {"8 2 2 32 / 2 0 4 4 / 4 2 4 2 / 32 2 2 4", 64, 32},
		"pairs from the far end":             {"4 2 2 / 2 4 2 / 2 2 4", 8, 16},
		"merges before closing gaps":         {"2 2 2 / 8 0 8 / 8 2 2", 32, 16},
		"leaves gaps after merging":          {"4 2 2 / 2 4 2 / 2 2 0", 8, 16},
		"merges across another tile":         {"0 2 2 / 2 4 2 / 2 2 0", 8, 16},
		"merges once a line":                 {"2 2 2 2 / 2 2 2 2 / 2 2 2 2 / 2 2 2 2", 32, 16},
		"drops the last tile":                {"2", 2, 0},
		"one move too few":                   {"0 0 8 / 2 2 2 / 8 0 0", 16, 8},
		"one move too many":                  {"0 2 2 / 2 4 2 / 2 2 0", 8, 16},
		"lacks a direction":                  {"0 0 8 / 0 2 2 / 8 0 0", 16, 8},
		"does not restore the board":         {"0 2 0 / 0 0 4 / 0 0 2", 8, 4},
		"scores merges only":                 {"2", 2, 0},
		"skips idle moves and scores leaves": {"2", 2, 0},
		"skips moves without a merge":        {"0 2 / 2 0", 4, 2},
		"never repeats":                      {"8 8 8 0 / 8 4 4 2 / 2 8 8 0 / 2 0 2 8", 64, 32},
		"never reverses":                     {"2 4 64 / 8 8 8 / 64 8 0", 128, 64},
		"stops at 1024":                      {"0 0 / 1024 1024", 2048, 1024},
		"stops at 2048":                      {"1024 1024 / 1024 1024", 4096, 2048},
		"scores one row":                     {"2 4 64 / 8 8 8 / 64 8 0", 128, 64},
		"scores one row of leaves":           {"2 4 64 / 8 8 8 / 64 8 0", 128, 64},
	}
	for _, m := range mistakes {
		if m.direction = everyDirection; m.name == "lacks a direction" {
			m.direction = naive.Down
		}
		c := boards[m.name]
		if grid := testboards.Parse(c.grid); !m.needsLarge && (naive.Solve(grid, 5) != c.right || m.solve(grid, 5) != c.wrong) {
			t.Errorf("%s: %s gives %d, want %d", m.name, c.grid, m.solve(grid, 5), c.wrong)
		}
	}
	t.Run("shared", checkSharedMistakes)
}

func checkSharedMistakes(t *testing.T) {
	text, err := os.ReadFile(testboards.Shared(t, "MISTAKES.md"))
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)\\| `([0-9 /]+)` \\| (\\d+) \\| (\\w+)").FindAllStringSubmatch(string(text), 18)
	if len(rows) != 18 {
		t.Fatalf("%d rows", len(rows))
	}
	for i, row := range rows {
		m := mistakes[i]
		if m.direction = everyDirection; m.name == "lacks a direction" {
			m.direction = naive.Down
		}
		if got := fmt.Sprint(m.solve(testboards.Parse(row[1]), 5)); got == row[2] || got != row[3] && row[3] != "less" {
			t.Errorf("%s: %s gives %s, want %s", m.name, row[1], got, row[3])
		}
	}
}

func TestEveryKnownMistakeIsCaughtAndShrunk(t *testing.T) {
	for _, m := range models() {
		if testing.Short() && m.direction != everyDirection {
			continue
		}
		t.Run(fmt.Sprint(m.name, m.direction), func(t *testing.T) {
			t.Parallel()
			c := m.checker(5)
			first, _, err := c.Find(context.Background(), 100)
			if first == nil || err != nil {
				t.Fatal("not caught", err)
			}
			f := c.Shrink(context.Background(), *first)
			if len(f.Grid) > max(4, m.movedLines+3) || f.Want != naive.Solve(f.Grid, 5) ||
				f.Answer != int64(m.solve(f.Grid, 5)) || f.Answer == int64(f.Want) {
				t.Errorf("shrunk to %+v", f)
			}
		})
	}
}

func TestALargeFailureShrinks(t *testing.T) {
	m := mistakes[2]
	m.direction = everyDirection
	c := m.checker(5)
	for f, err := range c.try(context.Background(), c.sharpBoards([]int{20})) {
		if err != nil {
			t.Fatal(err)
		}
		if f.Fault != None {
			if small := c.Shrink(context.Background(), f); len(small.Grid) > 4 || countTiles(small.Grid) > 9 {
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
	start := Failure{Outcome: Outcome{Fault: Crash}, Grid: testboards.Parse("2 2 2 2 / 2 2 2 2 / 2 2 2 2 / 2 2 2 2")}
	if f := c.Shrink(ctx, start); len(f.Grid) != 2 || f.Fault != Crash {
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
			tiles := tilesOf(slices.Concat(grid...))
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
		runs := len(suite()) + len(sharpSizes)
		if testing.Short() && depth > 5 {
			continue
		}
		f, passed, err := c.Find(context.Background(), runs)
		if f != nil || passed != runs || err != nil || len(sizes) != 20 || largest != 1024<<min(depth, 8) {
			t.Errorf("depth %d: %+v after %d boards, %v; %d sizes, answers up to %d", depth, f, passed, err, len(sizes), largest)
		}
	}
}

func TestTheResultDependsOnTheSeedAlone(t *testing.T) {
	find := func(seed uint64, jobs int) Failure {
		c := newChecker(3, func(_ context.Context, grid [][]int) (Outcome, error) {
			if len(grid) == 6 && countTiles(grid) > 2 {
				return Outcome{Fault: Crash}, nil
			}
			return Outcome{Answer: int64(sharp.Answer(grid, 3))}, nil
		})
		c.Seed, c.Jobs = seed, jobs
		first, _, err := c.Find(context.Background(), 300)
		if first == nil {
			t.Fatal("no failure", err)
		}
		return c.Shrink(context.Background(), *first)
	}
	if a, b, other := find(1, 1), find(1, 7), find(2, 1); !reflect.DeepEqual(a, b) || reflect.DeepEqual(a, other) {
		t.Errorf("seed 1 gives %v and %v, and seed 2 %v", a.Grid, b.Grid, other.Grid)
	}
}

var pick = flag.Bool("pick", false, "choose the boards of picked.txt again; it takes a few minutes")

// TestPickBoards picks greedily from sharp boards, until each model that can
// fail on a small board does so several times.
func TestPickBoards(t *testing.T) {
	if !*pick {
		t.Skip("run with -pick after adding a mistake")
	}
	const candidates, killsEach = 4000, 4
	small := slices.DeleteFunc(models(), func(m model) bool { return m.needsLarge || strings.HasPrefix(m.name, "stops at") })
	type candidate struct {
		grid  [][]int
		kills []int
	}
	rate := func(_ context.Context, grid [][]int) candidate {
		c := candidate{grid: grid}
		for i, m := range small {
			if m.solve(grid, 5) != sharp.Answer(grid, 5) {
				c.kills = append(c.kills, i)
			}
		}
		return c
	}
	rateAll := func(boards iter.Seq[[][]int]) []candidate {
		return slices.Collect(ordered.Map(context.Background(), ordered.Pool{Workers: 4, Ahead: 8}, boards, rate))
	}
	pool := rateAll(take(newChecker(5, nil).sharpBoards([]int{4, 3, 4}), candidates))

	// A board that shows a rare mistake shows it in another direction when turned.
	hits := make([]int, len(small))
	var turned [][][]int
	for _, c := range pool {
		for _, i := range c.kills {
			hits[i]++
		}
	}
	for _, c := range pool {
		if slices.ContainsFunc(c.kills, func(i int) bool { return hits[i] < 4*killsEach }) {
			turned = append(turned, testboards.Symmetries(c.grid)[1:]...)
		}
	}
	pool = append(pool, rateAll(slices.Values(turned))...)

	killed, text := make([]int, len(small)), ""
	worth := func(c candidate) (sum int) {
		for _, i := range c.kills {
			sum += max(killsEach-killed[i], 0)
		}
		return sum
	}
	for {
		slices.SortStableFunc(pool, func(a, b candidate) int { return worth(b) - worth(a) })
		if worth(pool[0]) == 0 {
			break
		}
		for _, i := range pool[0].kills {
			killed[i]++
		}
		text, pool = text+boardtext.Format(pool[0].grid), pool[1:]
	}
	for i, m := range small {
		if killed[i] < killsEach {
			t.Errorf("%s, direction %d, fails on only %d boards", m.name, m.direction, killed[i])
		}
	}
	if err := os.WriteFile("picked.txt", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
