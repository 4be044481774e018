package bench

import (
	"encoding/xml"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/max2048/max2048/cmd/internal/status"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/testboards"
	"github.com/max2048/max2048/solver"
)

func smallPlan() Plan {
	return Plan{
		Depth: 3, Sizes: []int{3, 4}, Families: family.Random[:2], Kernels: solver.Kernels(),
		Seed: 1, Count: 4, Repeats: 2, Budget: time.Hour, Progress: status.New(io.Discard),
	}
}

func measured(t *testing.T, p Plan, stdin string) *Results {
	t.Helper()
	r, err := p.Prepare(strings.NewReader(stdin))
	if err == nil {
		err = r.Measure()
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestReport(t *testing.T) {
	p := smallPlan()
	p.clock = coarseClock(1) // which has no noise
	r := measured(t, p, "")
	text, err := r.Text()
	if err != nil {
		t.Fatal(err)
	}
	files, err := r.Files(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"- CPU: ", "- Seed: 1", "| sparse-4 ", "| tables ", "times pruned**", "times naive**", "the memo ", "## Method"} {
		if !strings.Contains(files["report.md"], want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	samples := regexp.MustCompile(`(?m)^BenchmarkSolve/\S+ \d+ [\d.]+ ns/op`).FindAllString(files["samples.txt"], -1)
	if want := 4 * len(r.steps) * 2; len(samples) != want {
		t.Errorf("%d samples, want %d", len(samples), want)
	}
	for _, name := range []string{"size.svg", "depth.svg"} {
		var svg struct {
			Lines []struct{} `xml:"polyline"`
		}
		for _, anchor := range regexp.MustCompile(`text-anchor="(.*?)"`).FindAllStringSubmatch(files[name], -1) {
			if !slices.Contains([]string{"start", "middle", "end"}, anchor[1]) {
				t.Errorf("%s has %s", name, anchor[0])
			}
		}
		if err := xml.Unmarshal([]byte(files[name]), &svg); err != nil || len(svg.Lines) != len(r.steps) {
			t.Errorf("%s: %d lines, %v", name, len(svg.Lines), err)
		}
		for _, s := range append(r.steps, step{about: "the bounds buy"}) {
			if !strings.Contains(files[name], s.about) {
				t.Errorf("%s does not say %q", name, s.about)
			}
		}
	}
}

func TestFigures(t *testing.T) {
	cells := func(slow float64, fast ...float64) []cell {
		c := []cell{{samples: []sample{{1, slow}}}, {}}
		for _, nanoseconds := range fast {
			c[1].samples = append(c[1].samples, sample{1, nanoseconds})
		}
		return c
	}
	r := Results{rows: []row{{group: group{size: 1}, cells: cells(800, 2, 1, 9)}, {group: group{size: 2}, cells: cells(100, 1)}}}
	if mean, worst := r.summary(1, 0); number(mean) != "200" || worst.size != 2 || r.rows[0].cells[1].spread() != 2 {
		t.Errorf("mean %v, worst %v, spread %v", mean, worst.group, r.rows[0].cells[1].spread())
	}
}

func TestAWrongAnswerFailsWithItsBoard(t *testing.T) {
	p := smallPlan()
	p.Files = []string{"-"}
	r := measured(t, p, "2\n2 2\n0 4\n")
	r.steps[1].solve = func([][]int, int) (solver.Result, error) { return solver.Result{Tile: 4}, nil }
	if err := r.Measure(); err == nil || !strings.HasSuffix(err.Error(), "says 4 but naive says 8, for\n2\n2 2\n0 4\n") {
		t.Error(err)
	}
}

func TestDeep(t *testing.T) {
	p := smallPlan()
	for budget, want := range map[time.Duration]string{time.Hour: `uniform-4 +\| +64 `, 1: `uniform-4 +\| +0 .*not proven`} {
		p.Budget = budget
		page, _ := p.Deep(nil)
		if text, err := page(); err != nil || !regexp.MustCompile(want).MatchString(text) {
			t.Errorf("with %v: %s%v", budget, text, err)
		}
	}
}

func TestThePrunedBaselineAgreesWithExhaustiveSearch(t *testing.T) {
	for _, f := range family.Random {
		for n := 1; n <= solver.MaxSize; n++ {
			for _, grid := range f.Take(n, 1+100/(n*n), 1) {
				for depth, want := range testboards.Exhaustive(grid, 4) {
					if got, _ := solvePruned(grid, depth); got.Tile != want {
						t.Fatalf("%v at depth %d: got %d, want %d", grid, depth, got.Tile, want)
					}
				}
			}
		}
	}
	grid := family.Random[0].Take(4, 1, 1)[0]
	if allocations := testing.AllocsPerRun(1, func() { _, _ = solvePruned(grid, 5) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestOneRepeatHasNoSpread(t *testing.T) {
	p := smallPlan()
	p.Repeats = 1
	if text := measured(t, p, "").rowTable(); strings.Contains(text, "spread") {
		t.Error(text)
	}
}

func TestTwoDigits(t *testing.T) {
	for value, want := range map[float64]string{1122: "1100", 99.7: "100", 57.4: "57", 9.96: "10", 6.04: "6.0", 0.392: "0.39"} {
		if got := twoDigits(value); got != want {
			t.Errorf("%v gives %s, want %s", value, got, want)
		}
	}
}

func TestEachFileHasANameOfItsOwn(t *testing.T) {
	got := rowNames([]string{"a/x.txt", "b/x.txt", "b/my boards.txt", "b/x.in", "y", "y"})
	if want := "a_x b_x my_boards b_x_2 y y_2"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestABuiltProgramNamesTheCommitThatItWasBuiltFrom(t *testing.T) {
	stamped := map[string]string{"vcs.revision": "0123456789abcdef", "vcs.modified": "true"}
	if got := commitOf(stamped, "/usr/bin/bench", "."); got != "0123456 with changes" {
		t.Errorf("with a stamp: %s", got)
	}
	if got := commitOf(nil, "/usr/bin/bench", "."); got != "unknown" {
		t.Errorf("without one: %s", got)
	}
}

func TestTheDepthChartTakesFewSamples(t *testing.T) {
	r := measured(t, smallPlan(), "")
	r.plan.Repeats = 1 << 30 // which would never end
	if _, err := r.depthChart(); err != nil {
		t.Error(err)
	}
}

// coarseClock moves on by a millisecond at every so many readings.
func coarseClock(readings int) func() time.Time {
	count := 0
	return func() time.Time {
		count++
		return time.UnixMilli(int64(count / readings))
	}
}

func TestNoTimeIsZeroOnACoarseClock(t *testing.T) {
	p := smallPlan()
	p.clock = coarseClock(5)
	for _, row := range measured(t, p, "").rows {
		for _, c := range row.cells {
			if slices.Min(c.times()) <= 0 {
				t.Fatalf("%v has the times %v", row.group, c.times())
			}
		}
	}
}

func TestTheTablesFitATerminal(t *testing.T) {
	p := smallPlan()
	p.Depth, p.Sizes, p.Count = 5, []int{20}, 8
	text, err := measured(t, p, "").Text()
	for _, line := range strings.Split(text, "\n") {
		if utf8.RuneCountInString(line) > 100 || err != nil {
			t.Errorf("%s %v", line, err)
		}
	}
}

func TestEveryStepIsCountedOnTheSameBoards(t *testing.T) {
	p := smallPlan()
	p.Count = 40 * exhaustiveBoards
	r := measured(t, p, "")
	cells := r.rows[0].cells
	if naive, pruned := cells[r.stepNamed("naive")], cells[r.stepNamed("pruned")]; pruned.totalNodes == 0 || pruned.totalNodes > naive.totalNodes {
		t.Errorf("naive has %d nodes, and pruned %d", naive.totalNodes, pruned.totalNodes)
	}
}

func TestANoisyRunDrawsNoConclusion(t *testing.T) {
	r := measured(t, smallPlan(), "")
	for times, wantNoisy := range map[[5]float64]bool{{10, 10, 10, 11, 90}: false, {10, 11, 30, 80, 90}: true} {
		for _, row := range r.rows {
			for i := range row.cells {
				row.cells[i].samples = nil
				for _, nanoseconds := range times {
					row.cells[i].samples = append(row.cells[i].samples, sample{1, nanoseconds})
				}
			}
		}
		if text := r.conclusions(); strings.Contains(text, "too noisy") != wantNoisy || strings.Contains(text, "times naive") == wantNoisy {
			t.Errorf("for %v:\n%s", times, text)
		}
	}
}
