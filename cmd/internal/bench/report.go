package bench

import (
	"fmt"
	"runtime"
	"strings"
)

// RowTable has every row's times for the baselines and the kernels, and says what its columns are.
func (r *Results) RowTable() string {
	type column struct {
		head string
		text func(row) string
	}
	fastest := r.fastest()
	columns := []column{
		{"row", row.String},
		{"boards", func(row row) string { return fmt.Sprint(len(row.boards)) }},
	}
	for i, s := range r.steps {
		if s.role != idea {
			columns = append(columns, column{s.name, func(row row) string { return duration(row.cells[i].time()) }})
		}
	}
	columns = append(columns, column{"nodes", func(row row) string { return fmt.Sprint(row.cells[fastest].nodes) }})
	legend := fmt.Sprintf("A row is the boards of one family, or file, and one N. Times are for one board at depth %d.\n"+
		"nodes counts those of %s on all the row's boards; the column adds up to its node signature.\n",
		r.plan.Depth, r.steps[fastest].name)
	if r.plan.Repeats > 1 {
		columns = append(columns, column{"noise", func(row row) string {
			c := row.cells[fastest]
			return fmt.Sprintf("%.0f%%", 100*gap(c.quickest(oddRepeats), c.quickest(evenRepeats)))
		}})
		legend += fmt.Sprintf("noise is the gap between the times that the odd and the even repeats give for %s.\n", r.steps[fastest].name)
	}

	lines := make([][]string, 1+len(r.rows))
	for _, c := range columns {
		lines[0] = append(lines[0], c.head)
		for i, row := range r.rows {
			lines[1+i] = append(lines[1+i], c.text(row))
		}
	}
	return table(1, lines) + legend + "\n"
}

const chartsSection = `## Charts

Each line is one step of the table above, and shows its time for one board. The scale is logarithmic: each grey rule is ten times the one below it. The bracket marks the gap between tables and bounds, where both were timed.

![Time against N](size.svg)

![Time against depth](depth.svg)

`

func (r *Results) method() string {
	return fmt.Sprintf(`## Method

The two baselines are in Go. naive allocates a grid for each move, as a first solution does. pruned is the fairer rival: it allocates nothing, skips moves that change nothing, and gives up where the largest tile cannot beat the best even by doubling on every move, or the best is over half the sum. Above depth %d, the baselines and the steps that try every line are left out.

Every other step is `+"`solver.Search`"+` with other options, so its time includes checking and packing the grid. All run on one core, and every answer agreed with that of %s. Above N = 16, the steps tables, memo, bounds and packed fall back from nibble words to a slice of bytes, which is slower.

A row's boards are cut into chunks that take about %v each, and one timing of a chunk is a sample. A repeat takes one sample of every chunk, for every step and row in turn; there were %d. A row's time adds up the quickest sample of each chunk. A mean is the geometric mean over the rows. There is a verdict only if the odd and the even repeats agree on it within %.0f%%.

The cost of trying every line hardly depends on the board, so naive is timed on a row's first %d boards, and tables and memo on the first %d. Most samples of naive end before any garbage is collected, which favours naive. The chart against depth is a rougher run, on up to %d boards. `+"`samples.txt`"+` has each repeat's time, for benchstat.
`, naiveDepth, r.plan.reference().name, r.plan.Sample, r.plan.Repeats, 100*noiseLimit, naiveBoards, exhaustiveBoards, depthChartBoards)
}

// samples writes each repeat's time in Go's benchmark format.
func (r *Results) samples() string {
	var out strings.Builder
	fmt.Fprintf(&out, "goos: %s\ngoarch: %s\ncpu: %s\n", runtime.GOOS, runtime.GOARCH, cpuName())
	for _, row := range r.rows {
		for i, c := range row.cells {
			name := fmt.Sprintf("BenchmarkSolve/family=%s/n=%d/depth=%d/step=%s", row.family, row.size, r.plan.Depth, r.steps[i].name)
			nodes := float64(c.nodes) / float64(len(row.boards))
			for repeat := range c.repeats {
				nanoseconds := c.quickest(func(other int) bool { return other == repeat })
				fmt.Fprintf(&out, "%s %d %.1f ns/op %.1f nodes/op %.0f allocs/op\n", name, c.boards(), nanoseconds, nodes, c.allocs)
			}
		}
	}
	return out.String()
}

// Files returns the full report, by file name.
func (r *Results) Files() (map[string]string, error) {
	byDepth, err := r.depthChart()
	if err != nil {
		return nil, err
	}
	report := "# Benchmark\n\n" + r.Verdict() + "\n" + r.plan.Header() + r.Summary() +
		chartsSection + "## Every row\n\n" + r.RowTable() + r.method()
	return map[string]string{
		"report.md":   report,
		"samples.txt": r.samples(),
		"size.svg":    r.sizeChart().svg(),
		"depth.svg":   byDepth.svg(),
	}, nil
}
