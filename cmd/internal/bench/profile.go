package bench

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/google/pprof/profile"
)

// Profile runs some work under the CPU profiler, and returns the profile.
func Profile(work func() error) ([]byte, error) {
	runtime.GC() // so that the profile holds no collection of earlier garbage
	var data bytes.Buffer
	if err := pprof.StartCPUProfile(&data); err != nil {
		return nil, err
	}
	err := work()
	pprof.StopCPUProfile()
	return data.Bytes(), err
}

// label names the kernel and the row that this goroutine works on from now on, for a profile.
func label(kernel string, g group) context.Context {
	ctx := pprof.WithLabels(context.Background(), pprof.Labels("kernel", kernel, "row", g.String()))
	pprof.SetGoroutineLabels(ctx)
	return ctx
}

// RunKernels runs each chosen kernel for a time, and nothing else. The rows get equal parts of
// that time, as they have equal weight in the means.
func (r *Results) RunKernels(each time.Duration) error {
	defer pprof.SetGoroutineLabels(context.Background())
	defer r.plan.Progress.Clear()
	for _, s := range r.steps {
		if s.role != kernel {
			continue
		}
		for i, row := range r.rows {
			r.plan.Progress.Bar("rows profiled on "+s.name, i, len(r.rows))
			label(s.name, row.group)
			if err := r.runFor(each/time.Duration(len(r.rows)), s, row.boards); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Results) runFor(duration time.Duration, s step, boards [][][]int) error {
	var isOver atomic.Bool // To read a clock after each board would show in the profile.
	defer time.AfterFunc(duration, func() { isOver.Store(true) }).Stop()
	for {
		for _, grid := range boards {
			if _, err := s.solve(grid, r.plan.Depth); err != nil || isOver.Load() {
				return err
			}
		}
	}
}

// parts are what a kernel's time is divided into. Each takes the calls into a kernel whose
// names match; the last takes the rest.
var parts = []struct {
	name, about string
	calls       *regexp.Regexp
}{
	{"load", "checks the grid, packs it, and starts each goal", regexp.MustCompile(`Summarize|Load|Mass|Start`)},
	{"expand", "makes both moves on an axis", regexp.MustCompile(`Expand`)},
	{"probe", "looks at the last two moves without building their boards", regexp.MustCompile(`Probe`)},
	{"outline", "finds where the two largest tiles lie, for the meeting bound", regexp.MustCompile(`Outline`)},
	{"search", "is all the rest: choosing moves, the memo and the API", regexp.MustCompile(``)},
}

// partOf returns the index of the part that a sample fell in.
func partOf(sample *profile.Sample) int {
	call := outermostKernelCall(sample)
	i := 0
	for !parts[i].calls.MatchString(call) {
		i++
	}
	return i
}

// outermostKernelCall returns the function by which a sample's stack enters a kernel, or "".
// So the expansion that a kernel makes for a probe counts as part of that probe.
func outermostKernelCall(sample *profile.Sample) string {
	for _, location := range slices.Backward(sample.Location) {
		for _, inlined := range slices.Backward(location.Line) {
			if _, call, found := strings.Cut(inlined.Function.Name, "/internal/kernel"); found {
				return call
			}
		}
	}
	return ""
}

// Shares says where each chosen kernel's time went in a profile.
func (p Plan) Shares(data []byte) (string, error) {
	parsed, err := profile.ParseData(data)
	if err != nil {
		return "", err
	}
	lines, legend := [][]string{{"kernel"}}, ""
	for _, part := range parts {
		lines[0] = append(lines[0], part.name)
		legend += fmt.Sprintf("- %s %s\n", part.name, part.about)
	}
	lines[0] = append(lines[0], "samples")
	for _, k := range p.Kernels {
		counts, total := countByPart(parsed, string(k))
		if total == 0 {
			continue
		}
		line := []string{string(k)}
		for _, count := range counts {
			line = append(line, fmt.Sprintf("%.0f%%", 100*float64(count)/float64(total)))
		}
		lines = append(lines, append(line, fmt.Sprint(total)))
	}
	return "Where each kernel's time goes:\n" + table(1, lines) + legend + "\n", nil
}

func countByPart(parsed *profile.Profile, kernel string) (counts []int64, total int64) {
	counts = make([]int64, len(parts))
	for _, sample := range parsed.Sample {
		if sample.HasLabel("kernel", kernel) {
			counts[partOf(sample)] += sample.Value[0]
			total += sample.Value[0]
		}
	}
	return counts, total
}
