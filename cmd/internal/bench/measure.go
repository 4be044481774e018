package bench

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/ordered"
	"github.com/max2048/max2048/solver"
)

// exhaustiveBoards is how many boards of a row an exhaustive step is timed on, and every
// step is counted on.
const exhaustiveBoards = 8

// Results holds one run's measurements.
type Results struct {
	plan  Plan
	steps []step
	rows  []row
}

type row struct {
	group
	answers []int
	cells   []cell // by step
}

// A cell is one step on one row. Its figures are per board.
type cell struct {
	samples               []sample
	nodes, allocs         float64
	totalNodes, totalHits int64 // of the row's first exhaustiveBoards
}

type sample struct {
	solved      int
	nanoseconds float64
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

func (c cell) times() (times []float64) {
	for _, s := range c.samples {
		times = append(times, s.nanoseconds)
	}
	return times
}

func (c cell) time() float64 { return median(c.times()) }

// spread is half the range of the samples, as a share of their median.
func (c cell) spread() float64 { return (slices.Max(c.times()) - slices.Min(c.times())) / 2 / c.time() }

// noiseLimit is the spread that the middle half of a time's samples may have. A few stray
// samples outside it do not move a median.
const noiseLimit = 0.2

// isNoisy reports whether the median of the samples could well be off by over noiseLimit.
func (c cell) isNoisy() bool {
	sorted := slices.Sorted(slices.Values(c.times()))
	outer := len(sorted) / 4
	return (sorted[len(sorted)-1-outer]-sorted[outer])/2 > noiseLimit*c.time()
}

// noisyTimes counts the noisy times, and reports whether they are over one in ten.
func (r *Results) noisyTimes() (count int, tooMany bool) {
	for _, row := range r.rows {
		for _, c := range row.cells {
			if c.isNoisy() {
				count++
			}
		}
	}
	return count, 10*count > len(r.rows)*len(r.steps)
}

// Prepare draws or reads the boards, and finds their answers.
func (p Plan) Prepare(stdin io.Reader) (*Results, error) {
	groups, err := p.groups(p.boardsFor, stdin)
	if err != nil {
		return nil, err
	}
	return p.solve(groups), nil
}

func (p Plan) solve(groups []group) *Results {
	defer p.Progress.Clear()
	r, reference := &Results{plan: p, steps: p.steps()}, p.reference()
	solveAll := func(_ context.Context, g group) row {
		answers := make([]int, len(g.boards))
		for i, grid := range g.boards {
			result, _ := reference.solve(grid, p.Depth) // an error would come again when timed
			answers[i] = result.Tile
		}
		return row{g, answers, make([]cell, len(r.steps))}
	}
	for row := range ordered.Map(context.Background(), runtime.GOMAXPROCS(0), slices.Values(groups), solveAll) {
		r.rows = append(r.rows, row)
		p.Progress.Bar("rows solved by "+reference.name, len(r.rows), len(groups))
	}
	return r
}

// Measure times every step on every row, on one core. A repeat goes through all
// of them, so that a slow spell of the machine falls on all alike.
func (r *Results) Measure() error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer r.plan.Progress.Clear()
	for repeat := range r.plan.Repeats {
		for i, row := range r.rows {
			r.plan.Progress.Bar("rows timed", repeat*len(r.rows)+i, r.plan.Repeats*len(r.rows))
			for j, s := range r.steps {
				if err := r.sample(row, s, &row.cells[j]); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (r *Results) sample(row row, s step, c *cell) error {
	boards := row.boards
	if s.exhaustive {
		boards = boards[:min(len(boards), exhaustiveBoards)]
	}
	var nodes, hits int64
	pass := func(boards [][][]int) error {
		for i, grid := range boards {
			result, err := s.solve(grid, r.plan.Depth)
			if err != nil {
				return err
			}
			if result.Tile != row.answers[i] {
				return fmt.Errorf("%v: at depth %d, %s says %d but %s says %d, for\n%s", row.group, r.plan.Depth,
					s.name, result.Tile, r.plan.reference().name, row.answers[i], boardtext.Format(grid))
			}
			nodes, hits = nodes+result.Nodes, hits+result.MemoHits
		}
		return nil
	}
	runtime.GC() // so that no step pays for another's garbage
	counted := boards[:min(len(boards), exhaustiveBoards)]
	if len(c.samples) > 0 { // They have been counted, so one is enough to warm up.
		counted = counted[:1]
	}
	if err := pass(counted); err != nil {
		return err
	}
	if len(c.samples) == 0 {
		c.totalNodes, c.totalHits = nodes, hits
	}
	nodes = 0

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	passes, elapsed, err := r.plan.repeat(func() error { return pass(boards) })
	runtime.ReadMemStats(&after)

	solved := passes * len(boards)
	perBoard := func(total int64) float64 { return float64(total) / float64(solved) }
	c.samples = append(c.samples, sample{solved, perBoard(int64(elapsed))})
	c.nodes, c.allocs = perBoard(nodes), perBoard(int64(after.Mallocs-before.Mallocs))
	return err
}

// now is the clock. Tests put a coarse one in its place.
func (p Plan) now() time.Time {
	if p.clock != nil {
		return p.clock()
	}
	return time.Now()
}

// repeat runs a pass until it has taken the time of a sample, and until the clock has
// moved, which on Windows can take 16 ms. So no time is 0.
func (p Plan) repeat(pass func() error) (passes int, elapsed time.Duration, err error) {
	for start := p.now(); elapsed < max(p.Sample, 1); elapsed = p.now().Sub(start) {
		for range 1 + passes/4 { // so that tiny passes do not time the clock
			passes++
			if err := pass(); err != nil {
				return passes, elapsed, err
			}
		}
	}
	return passes, elapsed, nil
}

// readingCost returns the nanoseconds to read a uniform 20×20 board in the
// judge's format, and to solve it at depth 5.
func (p Plan) readingCost() (reading, solving float64, err error) {
	boards, text := family.Random[0].Take(solver.MaxSize, 100, p.Seed), ""
	for _, grid := range boards {
		text += boardtext.Format(grid)
	}
	passes := []func() error{
		func() (err error) {
			reader := boardtext.NewReader(strings.NewReader(text), 5, func(string) {})
			for i := 0; i < len(boards) && err == nil; i++ {
				_, err = reader.Next()
			}
			return err
		},
		func() (err error) {
			for i := 0; i < len(boards) && err == nil; i++ {
				_, err = solver.Solve(boards[i])
			}
			return err
		},
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var times [2][]float64
	for i := range 2 * p.Repeats {
		count, elapsed, err := p.repeat(passes[i%2])
		if err != nil {
			return 0, 0, err
		}
		times[i%2] = append(times[i%2], float64(elapsed)/float64(count*len(boards)))
	}
	return median(times[0]), median(times[1]), nil
}
