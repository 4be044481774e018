package bench

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"unicode/utf8"
)

func cpuName() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	field := func(name string) string {
		if found := regexp.MustCompile(`(?m)^` + name + `\s*: (.*)$`).FindSubmatch(info); found != nil {
			return string(found[1])
		}
		return ""
	}
	if name := field("model name"); name != "" { // which a virtual machine may cut short
		return fmt.Sprintf("%s (family %s, model %s)", name, field("cpu family"), field("model"))
	}
	if name, err := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output(); err == nil {
		return strings.TrimSpace(string(name))
	}
	return "an unknown " + runtime.GOARCH
}

// commit asks git, since `go run` stamps none into the binary.
func commit() string {
	hash, err := exec.Command("git", "rev-parse", "--short", "HEAD").Output()
	if err != nil {
		return "unknown"
	}
	if exec.Command("git", "diff", "--quiet", "HEAD", "--", ":/*.go", ":/*.s").Run() != nil {
		return strings.TrimSpace(string(hash)) + " with changes"
	}
	return strings.TrimSpace(string(hash))
}

// Header says where and what was measured.
func (p Plan) Header() string {
	return fmt.Sprintf("- CPU: %s, %d cores\n- Kernel: %s\n- Go: %s %s/%s\n- Commit: %s\n- Seed: %d\n- Command: `%s`\n\n",
		cpuName(), runtime.NumCPU(), p.Kernels[0], runtime.Version(), runtime.GOOS, runtime.GOARCH, commit(), p.Seed, p.Command)
}

// table writes Markdown that is also lined up for a terminal. The first
// textColumns columns are set to the left, and the rest to the right.
func table(textColumns int, rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(text), 2)
		}
	}
	var out, rule strings.Builder
	for r, row := range rows {
		for i, text := range row {
			format, end := "| %*s ", ":"
			if i < textColumns {
				format, end = "| %-*s ", "-"
			}
			fmt.Fprintf(&out, format, widths[i], text)
			if r == 0 {
				rule.WriteString("|" + strings.Repeat("-", widths[i]+1) + end)
			}
		}
		if out.WriteString("|\n"); r == 0 {
			out.WriteString(rule.String() + "|\n")
		}
	}
	return out.String() + "\n"
}

// number keeps about three digits.
func number(value float64) string {
	switch {
	case value >= 100 || value < 0.005:
		return fmt.Sprintf("%.0f", value)
	case value >= 10:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.2f", value)
}

func duration(nanoseconds float64) string {
	for _, unit := range []string{"ns", "µs", "ms"} {
		if nanoseconds < 999.5 {
			return number(nanoseconds) + " " + unit
		}
		nanoseconds /= 1000
	}
	return number(nanoseconds) + " s"
}

// speedUp is how many times faster a step is than the first, which is naive where that can run.
func (r row) speedUp(step int) float64 { return r.cells[0].time() / r.cells[step].time() }

func (r *Results) rowTable() string {
	last := len(r.steps) - 1
	head := []string{"boards"}
	for _, s := range r.steps {
		head = append(head, s.name)
	}
	rows := [][]string{append(head, "spread", "nodes", "memo hits", "allocs", "× "+r.steps[0].name)}
	for _, row := range r.rows {
		line := []string{row.String()}
		var hits []string
		for i, c := range row.cells {
			if line = append(line, duration(c.time())); r.steps[i].isKernel {
				hits = append(hits, number(c.hits))
			}
		}
		c := row.cells[last]
		rows = append(rows, append(line, fmt.Sprintf("±%.0f%%", 100*c.spread()),
			number(c.nodes), strings.Join(hits, " / "), number(c.allocs), number(row.speedUp(last))))
	}
	return table(1, rows) + fmt.Sprintf("Times are per board, at depth %d. The columns after them are for %s, "+
		"but memo hits are given for each kernel.\n\n", r.plan.Depth, r.steps[last].name)
}

// summary returns a step's geometric mean speed-up, its worst row, and its sum of nodes.
func (r *Results) summary(step int) (mean float64, worst row, signature int64) {
	worst = r.rows[0]
	for _, row := range r.rows {
		mean, signature = mean+math.Log(row.speedUp(step)), signature+row.cells[step].totalNodes
		if row.speedUp(step) < worst.speedUp(step) {
			worst = row
		}
	}
	return math.Exp(mean / float64(len(r.rows))), worst, signature
}

func (r *Results) stepTable() string {
	rows := [][]string{{"step", "what it is", "mean × " + r.steps[0].name, "worst row", "node signature"}}
	for i, s := range r.steps {
		mean, worst, signature := r.summary(i)
		rows = append(rows, []string{s.name, s.about, number(mean), fmt.Sprintf("%s (%v)", number(worst.speedUp(i)), worst.group), fmt.Sprint(signature)})
	}
	rows[1][3] = ""
	return table(2, rows)
}

// Text is the report without its header, method and charts.
func (r *Results) Text() (string, error) {
	reading, solving, err := r.plan.readingCost()
	if err != nil {
		return "", err
	}
	text := r.rowTable() + r.stepTable() +
		fmt.Sprintf("A uniform 20×20 board takes %s to read, and %s to solve at depth 5.\n\n", duration(reading), duration(solving))
	for i, s := range r.steps {
		if mean, worst, _ := r.summary(i); s.isKernel && i > 0 {
			text += fmt.Sprintf("- **%s: %s times %s** over %d rows, and %s times on the worst, %v.\n",
				s.name, number(mean), r.steps[0].name, len(r.rows), number(worst.speedUp(i)), worst.group)
		}
	}
	return text + fmt.Sprintf("- Every timed answer agreed with %s.\n", r.plan.reference().name), nil
}

func (r *Results) method() string {
	return fmt.Sprintf(`## Method

Every step but naive is `+"`solver.Search`"+` with other options, so its time includes checking and packing the grid. All run on one core, and every answer is compared with that of %s.

A sample solves a row's boards over and over for at least %v. A repeat takes one sample of every step on every row, and there are %d. A time is the median of its samples, and the spread is half their range. The steps that try every line are timed on a row's first %d boards, as their cost hardly varies. A mean is the geometric mean of the rows' ratios.

A node is a board that was built or probed. The signature adds them up over all boards; it changes only when the search does. `+"`samples.txt`"+` has every sample, for benchstat.
`, r.plan.reference().name, r.plan.Sample, r.plan.Repeats, exhaustiveBoards)
}

// samples writes every sample in Go's benchmark format.
func (r *Results) samples() string {
	var out strings.Builder
	fmt.Fprintf(&out, "goos: %s\ngoarch: %s\ncpu: %s\n", runtime.GOOS, runtime.GOARCH, cpuName())
	for _, row := range r.rows {
		for i, c := range row.cells {
			for _, s := range c.samples {
				fmt.Fprintf(&out, "BenchmarkSolve/family=%s/n=%d/depth=%d/step=%s %d %.1f ns/op %.1f nodes/op %.0f allocs/op\n",
					row.family, row.size, r.plan.Depth, r.steps[i].name, s.solved, s.nanoseconds, c.nodes, c.allocs)
			}
		}
	}
	return out.String()
}

// Files returns the full report, by file name. text is what Text returned.
func (r *Results) Files(text string) (map[string]string, error) {
	byDepth, err := r.depthChart()
	if err != nil {
		return nil, err
	}
	return map[string]string{
		"report.md": "# Benchmark\n\n" + r.plan.Header() + text +
			"\n![Time against N](size.svg)\n\n![Time against depth](depth.svg)\n\n" + r.method(),
		"samples.txt": r.samples(),
		"size.svg":    r.sizeChart().svg(),
		"depth.svg":   byDepth.svg(),
	}, nil
}
