package check

import (
	"context"
	"flag"
	"iter"
	"os"
	"slices"
	"testing"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/check/mistake"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/ordered"
	"github.com/max2048/max2048/internal/sharp"
)

var pick = flag.Bool("pick", false, "choose the boards of picked.txt again; it takes a few minutes")

// TestPickBoards picks greedily from sharp boards, until each model that can
// fail on a small board does so several times.
func TestPickBoards(t *testing.T) {
	if !*pick {
		t.Skip("run with -pick after adding a mistake")
	}
	const candidates, killsEach = 4000, 4
	small := slices.DeleteFunc(mistake.Models(5), func(m *mistake.Model) bool {
		return len(m.Directions()) > 1 || m.Depth > 6 || m.Name == "moves-some-lines" || m.Name == "large-tiles-never-merge"
	})
	type candidate struct {
		grid  [][]int
		kills []int
	}
	rate := func(_ context.Context, grid [][]int) candidate {
		c := candidate{grid: grid}
		for i, m := range small {
			if want := sharp.Answer(grid, 5); m.Answer(grid, want) != want {
				c.kills = append(c.kills, i)
			}
		}
		return c
	}
	rateAll := func(boards iter.Seq[[][]int]) []candidate {
		return slices.Collect(ordered.Map(context.Background(), 4, boards, rate))
	}
	pool := rateAll(take(sharp.Seeded(5, newChecker(5, nil).Seed, []int{4, 3, 4}), candidates))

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
			turned = append(turned, naive.Symmetries(c.grid)[1:]...)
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
			t.Logf("%s, %v, fails on only %d boards", m.Name, m.Directions(), killed[i])
		}
	}
	if err := os.WriteFile("../../../internal/sharp/picked.txt", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
