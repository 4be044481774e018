package bench

import (
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/testboards"
	"github.com/max2048/max2048/solver"
)

func smallPlan() Plan {
	return Plan{
		Depth: 3, Sizes: []int{3, 4}, Families: family.Random[:2], Kernels: solver.Kernels(),
		Seed: 1, Count: 4, Repeats: minRepeats, Budget: time.Hour, Progress: cli.NewStatusLine(io.Discard),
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
	files, err := r.Files()
	if err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(files["report.md"], "# Benchmark\n\nVerdict: ") {
		t.Errorf("the report does not start with its verdict:\n%s", files["report.md"])
	}
	for _, want := range []string{"- CPU: ", "seed: 1", "| sparse-4 ", "| tables ", " × tables ", "as fast as pruned", "## Method"} {
		if !strings.Contains(files["report.md"], want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	samples := regexp.MustCompile(`(?m)^BenchmarkSolve/\S+ \d+ [\d.]+ ns/op`).FindAllString(files["samples.txt"], -1)
	if want := 4 * len(r.steps) * minRepeats; len(samples) != want {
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

func TestATimeAddsUpTheQuickestSampleOfEachChunk(t *testing.T) {
	s := series{
		chunks:  []chunk{{from: 0, to: 3, passes: 1}, {from: 3, to: 4, passes: 2}},
		repeats: [][]time.Duration{{30, 900}, {500, 20}, {34, 700}},
	}
	if all, even := s.time(), s.quickest(evenRepeats); all != (30+20/2)/4 || even != (30+700/2)/4 {
		t.Errorf("all repeats give %v, and the even ones %v", all, even)
	}
}

func TestChunksCoverARowAndTakeAboutASample(t *testing.T) {
	const sample = 1000
	for _, perBoard := range []time.Duration{1, 9, 77, 5000} {
		watch := func(c chunk) (time.Duration, error) { return perBoard * time.Duration((c.to-c.from)*c.passes), nil }
		chunks, _ := cut(100, sample, watch)
		next := 0
		for _, c := range chunks {
			if took, _ := watch(c); c.from != next || took < sample-perBoard || took > max(2*sample, perBoard) {
				t.Errorf("at %d a board, %+v follows board %d and takes %d", perBoard, c, next, took)
			}
			next = c.to
		}
		if next != 100 {
			t.Errorf("at %d a board, the chunks end at board %d", perBoard, next)
		}
	}
}

func TestAWrongAnswerFailsWithItsBoard(t *testing.T) {
	p := smallPlan()
	p.Files = []string{"-"}
	r := measured(t, p, "2\n2 2\n0 4\n")
	r.steps[1].solve = func([][]int, int) (solver.Result, error) { return solver.Result{Tile: 4}, nil }
	_, unchecked := p.check([]group{r.rows[0].group}, r.steps)
	for _, err := range []error{unchecked, r.Measure()} {
		if err == nil || !strings.HasSuffix(err.Error(), "says 4 but naive says 8, for\n2\n2 2\n0 4\n") {
			t.Error(err)
		}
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

func TestTooFewRepeatsConcludeNothing(t *testing.T) {
	p := smallPlan()
	for _, p.Repeats = range []int{1, minRepeats - 1} {
		r := measured(t, p, "")
		if !strings.HasPrefix(r.Verdict(), "No verdict") || strings.Contains(r.Summary(), "× tables") {
			t.Error(r.Summary(), r.Verdict())
		}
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
func coarseClock(readings int) func() time.Duration {
	count := 0
	return func() time.Duration {
		count++
		return time.Duration(count/readings) * time.Millisecond
	}
}

func TestNoTimeIsZeroOnACoarseClock(t *testing.T) {
	p := smallPlan()
	p.clock = coarseClock(5)
	for _, row := range measured(t, p, "").rows {
		for _, c := range row.cells {
			if c.time() <= 0 {
				t.Fatalf("%v has the samples %v", row.group, c.repeats)
			}
		}
	}
}

func TestTheOutputFitsATerminal(t *testing.T) {
	p := smallPlan()
	p.Depth, p.Families, p.Sizes, p.Count, p.clock = 2, family.Random, family.TimedSizes, 1, coarseClock(1)
	r := measured(t, p, "")
	for _, row := range r.rows { // Give it figures as wide as those of a real run.
		row.cells[r.stepNamed("naive")].repeats = slices.Repeat([][]time.Duration{{time.Minute}}, minRepeats)
		row.cells[r.stepNamed("pruned")].repeats = slices.Repeat([][]time.Duration{{time.Second / 2}}, minRepeats)
		row.cells[0].nodes = 1_000_000
	}
	lines := strings.Split(strings.TrimSpace(p.Header()+r.Summary()+r.Verdict()), "\n")
	if len(lines) > 40 {
		t.Errorf("%d lines", len(lines))
	}
	for _, line := range lines[1:] { // The CPU's name may be of any length.
		if utf8.RuneCountInString(line) > 100 {
			t.Error(line)
		}
	}
}

func TestTheNodesColumnAddsUpToTheSignature(t *testing.T) {
	p := smallPlan()
	p.Count = 3 * exhaustiveBoards
	r := measured(t, p, "")
	sum := 0
	for _, found := range regexp.MustCompile(`(\d+) \| +\d+% \|`).FindAllStringSubmatch(r.RowTable(), -1) {
		nodes, _ := strconv.Atoi(found[1])
		sum += nodes
	}
	signature := regexp.MustCompile(fmt.Sprintf(`(?m)^\| %s .* %d \|$`, p.Kernels[0], sum))
	if sum == 0 || !signature.MatchString(r.Summary()) {
		t.Errorf("the column adds up to %d:\n%s%s", sum, r.RowTable(), r.Summary())
	}
	if got, want := r.nodeSignature(r.stepNamed("naive")), int64(4*p.Count*(1+4+16+64)); got != want {
		t.Errorf("naive has %d nodes, want %d", got, want)
	}
}

func TestTheVerdictShrugsOffSlowSpellsButNotDisagreement(t *testing.T) {
	p := smallPlan()
	p.Kernels, p.Count = []solver.Kernel{solver.Planes}, 1
	r := measured(t, p, "")
	for want, kernelTimes := range map[string][][]time.Duration{
		"Verdict: at depth 3, planes is 100 times as fast as naive, and 10 times as fast as pruned here.\n": {{900}, {10}, {10}, {800}, {70}},
		"No verdict: the two halves of this run differ by 50%":                                              {{10}, {15}, {10}, {15}, {10}},
	} {
		for _, row := range r.rows {
			for i := range row.cells {
				row.cells[i].chunks = []chunk{{from: 0, to: 1, passes: 1}}
			}
			row.cells[0].repeats = slices.Repeat([][]time.Duration{{1000}}, minRepeats)
			row.cells[1].repeats = slices.Repeat([][]time.Duration{{100}}, minRepeats)
			row.cells[2].repeats = kernelTimes
		}
		if got := r.Verdict(); !strings.HasPrefix(got, want) {
			t.Errorf("got %s want %s", got, want)
		}
	}
}

func TestADeepRunHasNoBaselines(t *testing.T) {
	p := smallPlan()
	p.Depth, p.clock = naiveDepth+1, coarseClock(1)
	for want, kernels := range map[string][]solver.Kernel{
		"planes is 1.0 times as fast as packed here": {solver.Planes, solver.Packed},
		"planes takes 1.00 ms for a typical board":   {solver.Planes},
	} {
		p.Kernels = kernels
		if r := measured(t, p, ""); !strings.Contains(r.Verdict(), want) || strings.Contains(r.Summary(), "naive") {
			t.Error(r.Summary(), r.Verdict())
		}
	}
}
