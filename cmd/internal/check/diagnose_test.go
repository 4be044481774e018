package check

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/mistake"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/sharp"
)

// slipsOf reads a list such as "walks=LR, boxed". A slip with no letters is in all directions.
func slipsOf(text string) contestant {
	p := contestant{slips: map[string]string{}}
	for _, slip := range strings.Split(text, ", ") {
		name, directions, found := strings.Cut(slip, "=")
		p.slips[name] = directions
		if !found {
			p.slips[name] = compass
		}
	}
	return p
}

// examine returns the finding, its text, and the runs that it took.
func examine(t *testing.T, c *Checker) (f Finding, text string, runs int) {
	t.Helper()
	first, passed, err := c.Find(context.Background(), nil, 300)
	if first == nil {
		t.Fatal("not caught", err)
	}
	f = c.Examine(context.Background(), *first)
	if text, err = f.Diagnosis(c.Depth); err != nil {
		t.Fatal(err)
	}
	return f, text, len(c.runs) - passed - 1
}

func TestTheContestantIsRightWithoutASlip(t *testing.T) {
	if f, _, err := answering(5, contestant{}.solve).Find(context.Background(), nil, len(sharp.Suite())); f != nil || err != nil {
		t.Errorf("%+v, %v", f, err)
	}
}

func TestEveryMistakeIsNamedWithItsDirection(t *testing.T) {
	const anywhere = true
	var unnamed []string
	for _, m := range mistake.Models(5) {
		unnamed = append(unnamed, m.Name)
	}
	for i, c := range []struct {
		slip, name string
		directed   bool
	}{
		{"walks", "merges-twice", anywhere},
		{"far end", "pairs-from-far-end", anywhere},
		{"merge first", "merges-before-sliding", anywhere},
		{"no second push", "leaves-gaps", anywhere},
		{"seeks a partner", "merges-across-a-tile", anywhere},
		{"breaks", "one-merge-a-line", anywhere},
		{"no flush", "drops-last-tile", anywhere},
		{"boxed", "large-tiles-never-merge", anywhere},
		{"ten lines", "moves-some-lines", anywhere},
		{"needs a merge", "skips-moves-without-merge", anywhere},
		{"no repeat", "never-repeats", anywhere},
		{"no reverse", "never-reverses", anywhere},
		{"missing=D", "missing-direction", false},
		{"missing=RD", "missing-direction", false},
		{"far end=RD", "pairs-from-far-end", false},
		{"no restore", "board-not-restored", false},
		{"no restore=R", "board-not-restored", false},
		{"one backup", "board-not-restored", false},
		{"four moves", "too-few-moves", false},
		{"six moves", "too-many-moves", false},
		{"merges only", "scores-merges-only", false},
		{"merges only, best starts at 2", "scores-merges-only", false},
		{"skips idle", "skips-idle-moves", false},
		{"max of max", "scores-one-row", false},
		{"assigns the best", "overwrites-best", false},
		{"one cell", "slides-too-little", anywhere},
		{"no clearing", "keeps-old-cells", anywhere},
	} {
		unnamed = slices.DeleteFunc(unnamed, func(name string) bool { return name == c.name })
		programs := []string{c.slip}
		for turn := range len(compass) {
			if c.directed && (*everyDirection || turn == i%4) {
				programs = append(programs, c.slip+"="+compass[turn:turn+1])
			}
		}
		for _, slips := range programs {
			t.Run(slips, func(t *testing.T) {
				t.Parallel()
				if testing.Short() && i%8 != 0 {
					t.Skip("slow")
				}
				p := slipsOf(slips)
				f, text, runs := examine(t, answering(5, p.solve))
				_, letters, _ := strings.Cut(slips, "=")
				want, _ := bitboard.ParseLine(letters)
				if f.Mistake == nil || f.Mistake.Name != c.name || !slices.Equal(f.Directions, want) || runs > maxExtraRuns {
					t.Fatalf("after %d runs: %s", runs, text)
				}
				grid := f.Smallest.Grid
				t.Logf("%d runs, %v", runs, grid)
				if int64(p.solve(grid)) != f.Smallest.Answer || naive.Solve(grid, 5) != f.Smallest.Want || f.Smallest.Fault != WrongAnswer {
					t.Errorf("%+v is no counterexample", f.Smallest)
				}
				if most := map[string]int{"no repeat": 3, "ten lines": 11}[slips]; len(grid) > cmp.Or(most, len(grid)) || c.slip != "ten lines" && len(grid) > 4 {
					t.Errorf("the smallest board is %v", grid)
				}
			})
		}
	}
	if len(unnamed) > 0 {
		t.Errorf("no program has the mistake %s", unnamed[0])
	}
}

var everyDirection = flag.Bool("directions", false, "put each slip in each direction, and not only in one")

func TestOtherSlipsGetNoName(t *testing.T) {
	for i, c := range []struct{ slips, seen string }{
		{"stops once doubled", "Every wrong answer seen was too low"},
		{"scores the diagonal", "is less than a tile that is there"},
		{"scores the inside", ""},
		{"not the last line", "too low"},
		{"not the last line=D", ""},
		{"one step", "were too low and"},
		{"not at the wall", ""},
		{"not at the wall=R", "were too low and"},
		{"no twos", "too low"},
		{"keeps the partner", "is more than the sum of the tiles"},
		{"adds any", "is no power of two"},
		{"never moves", "no tile ever merges"},
		{"two pairs", "Things to try"},
		{"squares=U", "only where the right answer is 8 or more"},
		{"halves large answers", "only where the right answer is 8192 or more"},
		{"walks, four moves", ""},
		{"far end=D, breaks=L", ""},
		{"merge first, missing=U", ""},
		{"no flush=R, no repeat", ""},
		{"walks=L, no second push=R", ""},
		{"max of max, six moves", ""},
	} {
		t.Run(c.slips, func(t *testing.T) {
			t.Parallel()
			if testing.Short() && i%6 != 0 {
				t.Skip("slow")
			}
			f, text, runs := examine(t, answering(5, slipsOf(c.slips).solve))
			t.Logf("%d runs, with the shrinking", runs)
			if f.Mistake != nil || !strings.HasPrefix(text, "No known mistake") || !strings.Contains(text, c.seen) || strings.Contains(text, "failed only") != strings.Contains(c.seen, "only where") {
				t.Error(text)
			}
		})
	}
}

func TestAProgramForAnotherDepthIsToldWhich(t *testing.T) {
	for _, c := range [][2]int{{5, 10}, {10, 5}, {10, 9}, {3, 1}, {12, 11}} {
		asked, searched := c[0], c[1]
		f, text, runs := examine(t, answering(asked, func(grid [][]int) int { return sharp.Answer(grid, searched) }))
		if f.Mistake == nil || !f.Mistake.IsDepth() || !strings.Contains(text, fmt.Sprintf("try --depth %d.", searched)) || runs > maxExtraRuns {
			t.Errorf("%d moves under --depth %d, after %d runs: %s", searched, asked, runs, text)
		}
	}
}

// solveDeeply is a solution for ten moves that skips idle moves, and scores only after the last.
func solveDeeply(grid [][]int) (best int) {
	boards := map[string][][]int{"": grid}
	for range 10 {
		next := map[string][][]int{}
		for _, board := range boards {
			for direction := range 4 {
				if moved := naive.Move(board, direction); !isSame(moved, board) {
					next[boardtext.Format(moved)] = moved
				}
			}
		}
		boards = next
	}
	for _, board := range boards {
		best = max(best, naive.Largest(board))
	}
	return best
}

func TestAMistakeIsNamedAtDepthTen(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	f, text, _ := examine(t, answering(10, solveDeeply))
	if f.Mistake == nil || f.Mistake.Name != "skips-idle-moves" || !strings.Contains(text, "small boards tried") {
		t.Error(text)
	}
}

func TestARareFailureGetsNoThreshold(t *testing.T) {
	// It fails on some boards that hold a 512 and a 2, which halving cannot keep apart from others.
	_, text, _ := examine(t, answering(5, func(grid [][]int) int {
		if tiles := tilesOf(grid); slices.Contains(tiles, 512) && slices.Contains(tiles, 2) {
			return 4096
		}
		return sharp.Answer(grid, 5)
	}))
	if strings.Contains(text, "failed only") {
		t.Error(text)
	}
}

func TestAProgramNearTheLimitIsSlow(t *testing.T) {
	for again, want := range map[time.Duration]string{900 * time.Millisecond: "time-out: Your program is slow", time.Millisecond: "unsteady: Your program is unsteady"} {
		var runs atomic.Int32
		c := newChecker(5, func(_ context.Context, grid [][]int) (Outcome, error) {
			if len(grid) == 1 && grid[0][0] == 2 && runs.Add(1) == 1 {
				return Outcome{Fault: TimeOut, Took: time.Second}, nil
			}
			return Outcome{Answer: int64(sharp.Answer(grid, 5)), Took: again}, nil
		})
		f, text, _ := examine(t, c)
		var summary Summary
		if err := summary.Describe(f); err != nil || !strings.HasPrefix(summary.Verdict+": "+text, want) {
			t.Errorf("%s: %s", summary.Verdict, text)
		}
	}
}

func TestAPassTellsOfARunOverTheJudgesSecond(t *testing.T) {
	for cpu, want := range map[time.Duration]bool{time.Second: false, 3 * time.Second: true} {
		c := newChecker(5, func(_ context.Context, grid [][]int) (Outcome, error) {
			return Outcome{Answer: int64(sharp.Answer(grid, 5)), CPU: cpu / time.Duration(len(grid))}, nil
		})
		_, passed, _ := c.Find(context.Background(), nil, 9)
		if text := c.Passed(passed); strings.Contains(text, "more than the judge's") != want {
			t.Error(text)
		}
	}
}

func TestObservations(t *testing.T) {
	wrongIf := func(condition func(grid [][]int) bool) func([][]int) int {
		return func(grid [][]int) int {
			if condition(grid) {
				return 5
			}
			return sharp.Answer(grid, 7)
		}
	}
	for seen, condition := range map[string]func([][]int) bool{
		"only where N is 7 or more": func(g [][]int) bool { return len(g) >= 7 },
		"mirrored or turned": func(g [][]int) bool {
			return len(g) > 1 && g[0][0]+g[len(g)-1][0] > g[0][len(g)-1]+g[len(g)-1][len(g)-1]
		},
		"needs every one of its 7 moves": func(g [][]int) bool { return sharp.Answer(g, 6) != sharp.Answer(g, 7) },
		"only those that small boards":   func([][]int) bool { return true },
	} {
		if f, text, _ := examine(t, answering(7, wrongIf(condition))); f.Mistake != nil || !strings.Contains(text, seen) {
			t.Errorf("%q is not in: %s", seen, text)
		}
	}
}

func TestAnUnsteadyProgramIsNotDiagnosed(t *testing.T) {
	var runs atomic.Int32
	c := newChecker(5, func(_ context.Context, grid [][]int) (Outcome, error) {
		if len(grid) == 3 && runs.Add(1) == 1 {
			return Outcome{Answer: 1}, nil
		}
		return Outcome{Answer: int64(sharp.Answer(grid, 5))}, nil
	})
	c.Jobs = 1
	if f, text, runs := examine(t, c); f.Other == nil || f.Mistake != nil || !strings.Contains(text, "unsteady") || runs > repeats {
		t.Errorf("after %d runs: %s", runs, text)
	}
}

func TestAnInterruptedDiagnosisNamesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var wrong atomic.Int32
	c := answering(5, func(grid [][]int) int {
		answer := sharp.Answer(grid, 4)
		if answer != sharp.Answer(grid, 5) && wrong.Add(1) == 12 {
			cancel()
		}
		return answer
	})
	first, _, _ := c.Find(ctx, nil, 100)
	f := c.Examine(ctx, *first)
	if text, _ := f.Diagnosis(5); f.Mistake != nil || f.Smallest.Fault != WrongAnswer || !strings.Contains(text, "interrupted") || !strings.Contains(text, "too low") {
		t.Errorf("%+v: %s", f.Smallest, text)
	}
}
