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
	"github.com/max2048/max2048/cmd/internal/check/mistake"
	"github.com/max2048/max2048/cmd/internal/words"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/sharp"
	"github.com/max2048/max2048/internal/testboards"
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
func examine(t *testing.T, c *Checker) (f Diagnosis, text string, runs int) {
	t.Helper()
	first, passed, err := c.Find(context.Background(), nil, 300)
	if first == nil {
		t.Fatal("not caught", err)
	}
	f = c.Examine(context.Background(), *first)
	return f, textOf(f, c.Depth), len(c.runs) - passed - 1
}

func textOf(d Diagnosis, depth int) string {
	var w words.Writer
	d.Report(&w, depth, "solution.py")
	return w.String()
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
		{"plays the index", "plays-one-line", false},
		{"skips idle, patches one cell", "skips-idle-moves", false},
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
				if !testboards.IsSampled(i, 7) {
					testboards.NeedsThoroughRun(t)
				}
				p := slipsOf(slips)
				f, text, runs := examine(t, answering(5, p.solve))
				_, letters, _ := strings.Cut(slips, "=")
				want, _ := bitboard.ParseLine(letters)
				if f.Named == nil || f.Named.Name != c.name || !slices.Equal(f.Named.Directions, want) || runs > maxExtraRuns {
					t.Fatalf("after %d runs: %s", runs, text)
				}
				grid := f.Smallest.Grid
				t.Logf("%d runs, %v", runs, grid)
				if int64(p.solve(grid)) != f.Smallest.Answer || naive.Solve(grid, 5) != f.Smallest.Want || f.Smallest.Fault != WrongAnswer {
					t.Errorf("%+v is no counterexample", f.Smallest)
				}
				if most := cmp.Or(map[string]int{"ten lines": 11}[c.slip], smallSize); len(grid) > most && (c.slip != "ten lines" || slips == c.slip) {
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
	const aboveSum, belowLargest, noPower, noMerge = "more than the sum", "less than a tile", "no power of two", "no tile ever merges"
	for i, c := range []struct {
		slips string
		facts []string // all that hold, and no others
		moves int      // the most that the smallest board may need
	}{
		{"stops once doubled", nil, 2},
		{"scores the diagonal", []string{belowLargest}, 0},
		{"not the last line=D", nil, 5},
		{"one step", nil, 2},
		{"no twos", nil, 1},
		{"keeps the partner", []string{aboveSum}, 1},
		{"adds any", []string{noPower}, 0},
		{"never moves", []string{noMerge}, 1},
		{"halves large answers", nil, 5},
		{"walks, four moves", nil, 2},
		{"far end=D, breaks=L", nil, 5},
		{"merge first, missing=U", nil, 5},
		{"max of max, six moves", []string{belowLargest}, 0},
	} {
		t.Run(c.slips, func(t *testing.T) {
			t.Parallel()
			if len(c.facts) == 0 && !testboards.IsSampled(i, 6) {
				testboards.NeedsThoroughRun(t)
			}
			f, text, _ := examine(t, answering(5, slipsOf(c.slips).solve))
			if f.Named != nil || !strings.HasPrefix(text, "No known mistake") || !strings.Contains(text, "print(board, file=sys.stderr)") {
				t.Error(text)
			}
			for _, fact := range []string{aboveSum, belowLargest, noPower, noMerge} {
				if strings.Contains(text, fact) != slices.Contains(c.facts, fact) {
					t.Errorf("want just the facts %q in:\n%s", c.facts, text)
				}
			}
			if f.Smallest.Moves > c.moves || len(f.Smallest.winningMoves(5)) != f.Smallest.Moves {
				t.Errorf("%v needs %d moves", f.Smallest.Grid, f.Smallest.Moves)
			}
		})
	}
}

func TestEachFactHoldsOnlyPastItsLimit(t *testing.T) {
	grid := [][]int{{8, 4}, {2, 0}}
	for answer, want := range map[int64][3]bool{
		7: {false, true, false}, 8: {}, 12: {false, false, true}, 14: {false, false, true}, 15: {true, false, false}, 16: {true, false, false},
	} {
		for i, f := range facts {
			if got := f.shows(Run{Outcome: Outcome{Fault: WrongAnswer, Answer: answer}, Grid: grid}); got != want[i] {
				t.Errorf("for the answer %d, %q is %v", answer, f.sentence.En, got)
			}
		}
	}
	if facts[2].holds(16, 18, 8) {
		t.Error("16 is a power of two")
	}
}

func TestAProgramIsNotFailedForItsPrinting(t *testing.T) {
	printsTooLong := func(solve func([][]int) int) *Checker {
		return newChecker(5, func(_ context.Context, grid [][]int) (Outcome, error) {
			if len(grid) >= 8 {
				return Outcome{Fault: TimeOut, StderrBytes: 1 << 20}, nil
			}
			return Outcome{Answer: int64(solve(grid))}, nil
		})
	}
	// No fixed board has N = 6, so this failure comes after the time-outs.
	wrongAtSix := func(grid [][]int) int {
		if len(grid) == 6 {
			return 0
		}
		return sharp.Answer(grid, 5)
	}
	if first, _, _ := printsTooLong(wrongAtSix).Find(context.Background(), nil, 300); first == nil || !first.isWrong() {
		t.Errorf("got %+v", first)
	}
	f, text, _ := examine(t, printsTooLong(func(grid [][]int) int { return sharp.Answer(grid, 5) }))
	if f.Smallest.Fault != TimeOut || len(f.Smallest.Grid) != 8 || !strings.Contains(text, "take the printing out") {
		t.Errorf("%+v: %s", f.Smallest, text)
	}
}

func TestAProgramForAnotherDepthIsToldWhich(t *testing.T) {
	cases := [][2]int{{5, 10}, {3, 1}}
	if testboards.IsThorough() {
		cases = append(cases, [][2]int{{10, 5}, {10, 9}, {12, 11}}...)
	}
	for _, c := range cases {
		asked, searched := c[0], c[1]
		f, text, runs := examine(t, answering(asked, func(grid [][]int) int { return sharp.Answer(grid, searched) }))
		if f.Named == nil || !f.Named.IsDepth() || !strings.Contains(text, fmt.Sprintf("try --depth %d.", searched)) || runs > maxExtraRuns {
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
	testboards.NeedsThoroughRun(t)
	f, text, _ := examine(t, answering(10, solveDeeply))
	if f.Named == nil || f.Named.Name != "skips-idle-moves" || !strings.Contains(text, "small boards tried") {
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
		if summary.Describe(f); !strings.HasPrefix(summary.Verdict+": "+text, want) {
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
		var w words.Writer
		c.ReportPass(&w, passed)
		if text := w.String(); strings.Contains(text, "more than the judge's") != want {
			t.Error(text)
		}
	}
}

func TestADeepCheckSaysWhatItCannotName(t *testing.T) {
	_, text, _ := examine(t, answering(7, func([][]int) int { return 5 }))
	if !strings.Contains(text, "only those that small boards show") || !strings.Contains(text, "No number of moves makes 5") {
		t.Error(text)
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
	if f, text, runs := examine(t, c); f.Other == nil || f.Named != nil || !strings.Contains(text, "unsteady") || runs > repeats {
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
	if text := textOf(f, 5); f.Named != nil || f.Smallest.Fault != WrongAnswer || !strings.Contains(text, "interrupted") {
		t.Errorf("%+v: %s", f.Smallest, text)
	}
}
