package bench

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/max2048/max2048/solver"
)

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
		out.WriteString("|\n")
		if r == 0 {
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

// twoDigits rounds a ratio to what is likely to hold on another day.
func twoDigits(value float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.1e", value), 64) // which is a number
	return strconv.FormatFloat(rounded, 'f', max(0, 1-int(math.Floor(math.Log10(rounded)))), 64)
}

// speedUp is how many times faster one step is than another.
func (r row) speedUp(step, than int) float64 { return r.cells[than].time() / r.cells[step].time() }

// yardsticks lists the steps that the others are compared with: the baselines, or
// else the first, if there is another.
func (r *Results) yardsticks() (steps []int) {
	for i, s := range r.steps {
		if s.isBaseline || (i == 0 && len(r.steps) > 1) {
			steps = append(steps, i)
		}
	}
	return steps
}

func (r *Results) stepNamed(name string) int {
	return slices.IndexFunc(r.steps, func(s step) bool { return s.name == name })
}

// rowTable has the times of the baselines and the kernels.
func (r *Results) rowTable() string {
	last, yardsticks := len(r.steps)-1, r.yardsticks()
	type column struct {
		head string
		text func(row) string
	}
	columns := []column{{"boards", row.String}}
	for i, s := range r.steps {
		if s.isBaseline || s.isKernel {
			columns = append(columns, column{s.name, func(row row) string { return duration(row.cells[i].time()) }})
		}
	}
	if r.plan.Repeats > 1 {
		columns = append(columns, column{"spread", func(row row) string { return fmt.Sprintf("±%.0f%%", 100*row.cells[last].spread()) }})
	}
	columns = append(columns, column{"nodes", func(row row) string { return number(row.cells[last].nodes) }})
	if slices.ContainsFunc(r.rows, func(row row) bool { return row.cells[last].allocs >= 0.5 }) {
		columns = append(columns, column{"allocs", func(row row) string { return number(row.cells[last].allocs) }})
	}
	if len(yardsticks) > 0 {
		than := yardsticks[len(yardsticks)-1]
		columns = append(columns, column{"× " + r.steps[than].name, func(row row) string { return number(row.speedUp(last, than)) }})
	}

	rows := make([][]string, 1+len(r.rows))
	for _, c := range columns {
		rows[0] = append(rows[0], c.head)
		for i, row := range r.rows {
			rows[1+i] = append(rows[1+i], c.text(row))
		}
	}
	return table(1, rows) + fmt.Sprintf("Times are per board, at depth %d. The columns after them are for %s.\n\n", r.plan.Depth, r.steps[last].name)
}

// summary returns the geometric mean of a step's speed-ups, and its worst row.
func (r *Results) summary(step, than int) (mean float64, worst row) {
	worst = r.rows[0]
	for _, row := range r.rows {
		mean += math.Log(row.speedUp(step, than))
		if row.speedUp(step, than) < worst.speedUp(step, than) {
			worst = row
		}
	}
	return math.Exp(mean / float64(len(r.rows))), worst
}

// stepTable says what each idea buys.
func (r *Results) stepTable() string {
	nodes, hits := make([]int64, len(r.steps)), make([]int64, len(r.steps))
	for _, row := range r.rows {
		for i, c := range row.cells {
			nodes[i] += c.totalNodes
			hits[i] += c.totalHits
		}
	}
	anyHit := slices.Max(hits) > 0

	head := []string{"step", "what it is"}
	for _, than := range r.yardsticks() {
		head = append(head, "mean × "+r.steps[than].name)
	}
	head = append(head, "node signature")
	if anyHit {
		head = append(head, "memo hits")
	}
	rows := [][]string{head}
	for i, s := range r.steps {
		texts := []string{s.name, s.about}
		for _, than := range r.yardsticks() {
			mean, _ := r.summary(i, than)
			texts = append(texts, number(mean))
		}
		texts = append(texts, fmt.Sprint(nodes[i]), fmt.Sprint(hits[i]))
		rows = append(rows, texts[:len(head)])
	}
	return table(2, rows) + fmt.Sprintf("Every step is counted on the same boards, the first %d of each row. A node is a board that was built\n"+
		"or probed. Their number is the same on every run and CPU, and changes only when the search does.\n\n", exhaustiveBoards)
}

// memoVerdict says what the memo buys in this run, if that measured it.
func (r *Results) memoVerdict() (text string) {
	for _, c := range [][3]string{{"With the bounds on", "packed", "bounds"}, {"With them off", "memo", "tables"}} {
		if with := r.stepNamed(c[1]); with >= 0 {
			gain, _ := r.summary(with, r.stepNamed(c[2]))
			verdict := "buys nothing"
			if gain > 1.05 {
				verdict = "pays"
			}
			text += fmt.Sprintf("%s, the memo %s at depth %d: %s is %.2f times as fast as %s.\n\n", c[0], verdict, r.plan.Depth, c[1], gain, c[2])
		}
	}
	return text
}

// conclusions sums up each kernel and the memo, unless the times cannot bear that.
func (r *Results) conclusions() string {
	if count, tooMany := r.noisyTimes(); tooMany {
		return fmt.Sprintf("- **This run is too noisy to trust:** %d of its %d times are uncertain by over %.0f%%.\n"+
			"  Run it again on an idle machine, or with more -repeats.\n", count, len(r.rows)*len(r.steps), 100*noiseLimit)
	}
	text := r.memoVerdict()
	for i, s := range slices.Backward(r.steps) {
		for _, than := range slices.Backward(r.yardsticks()) {
			if !s.isKernel || i == than {
				continue
			}
			mean, worst := r.summary(i, than)
			text += fmt.Sprintf("- **%s: %s times %s**", s.name, twoDigits(mean), r.steps[than].name)
			if len(r.rows) > 1 {
				text += fmt.Sprintf(" over %d rows, and %s times on the worst, %v", len(r.rows), twoDigits(worst.speedUp(i, than)), worst.group)
			}
			text += ".\n"
		}
	}
	for _, row := range r.rows {
		if row.cells[len(r.steps)-1].isNoisy() {
			text += fmt.Sprintf("- The row %v is too noisy to trust.\n", row.group)
		}
	}
	return text
}

// Text is the report without its header, method and charts.
func (r *Results) Text() (string, error) {
	text := r.rowTable() + r.stepTable()
	if r.plan.Depth == 5 && len(r.plan.Files) == 0 && slices.Contains(r.plan.Sizes, solver.MaxSize) {
		reading, solving, err := r.plan.readingCost()
		if err != nil {
			return "", err
		}
		text += fmt.Sprintf("A uniform 20×20 board takes %s to read, and %s to solve with %s.\n\n", duration(reading), duration(solving), solver.Kernels()[0])
	}
	return text + r.conclusions() + fmt.Sprintf("- Every timed answer agreed with %s.\n", r.plan.reference().name), nil
}

func (r *Results) method() string {
	return fmt.Sprintf(`## Method

The two baselines are in Go. naive allocates a grid for each move, as a first solution does. pruned is the fairer rival: it allocates nothing, skips moves that change nothing, and gives up where the largest tile cannot beat the best even by doubling on every move, or the best is over half the sum.

Every other step is `+"`solver.Search`"+` with other options, so its time includes checking and packing the grid. All run on one core, and every answer is compared with that of %s.

A sample solves a row's boards over and over for at least %v. A repeat takes one sample of every step on every row, and there are %d. A time is the median of its samples, and the spread is half their range. The steps that try every line are timed on a row's first %d boards, as their cost hardly varies. A mean is the geometric mean of the rows' ratios. `+"`samples.txt`"+` has every sample, for benchstat. The chart against depth is a rougher run, on up to %d boards.
`, r.plan.reference().name, r.plan.Sample, r.plan.Repeats, exhaustiveBoards, depthChartBoards)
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
