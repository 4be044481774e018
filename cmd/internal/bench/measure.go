package bench

import (
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/max2048/max2048/cmd/internal/bench/timer"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/internal/ordered"
)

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

// A cell is one step on one row.
type cell struct {
	series
	nodes  int64   // on all boards of the row
	allocs float64 // for one board
}

// Prepare draws or reads the boards, checks every step's answers, and counts the nodes.
func (p Plan) Prepare(stdin io.Reader) (*Results, error) {
	groups, err := p.groups(p.boardsFor, stdin)
	if err != nil {
		return nil, err
	}
	return p.check(groups, p.steps())
}

func (p Plan) check(groups []group, steps []step) (*Results, error) {
	defer p.Progress.Clear()
	type outcome struct {
		row row
		err error
	}
	checkOne := func(_ context.Context, g group) (o outcome) {
		o.row, o.err = p.checkRow(g, steps)
		return o
	}
	r := &Results{plan: p, steps: steps}
	for o := range ordered.Map(context.Background(), runtime.GOMAXPROCS(0), slices.Values(groups), checkOne) {
		if o.err != nil {
			return nil, o.err
		}
		r.rows = append(r.rows, o.row)
		p.Progress.Bar("rows checked", len(r.rows), len(groups))
	}
	return r, nil
}

func (p Plan) checkRow(g group, steps []step) (row, error) {
	checked, reference := row{group: g, cells: make([]cell, len(steps))}, p.reference()
	for at, grid := range g.boards {
		right, err := reference.solve(grid, p.Depth)
		if err != nil {
			return row{}, err
		}
		checked.answers = append(checked.answers, right.Tile)
		for i, s := range steps {
			result := right
			if s.name != reference.name {
				if result, err = s.solve(grid, p.Depth); err != nil {
					return row{}, err
				}
			}
			if result.Tile != right.Tile {
				return row{}, p.disagreement(g, at, s.name, result.Tile, reference.name, right.Tile)
			}
			checked.cells[i].nodes += result.Nodes
		}
	}
	return checked, nil
}

func (p Plan) disagreement(g group, at int, one string, oneSays int, other string, otherSays int) error {
	return fmt.Errorf("%v: at depth %d, %s says %d but %s says %d, for\n%s",
		g, p.Depth, one, oneSays, other, otherSays, boardtext.Format(g.boards[at]))
}

// Measure times every step on every row, on one core. A repeat goes through all of them,
// so that a slow spell of the machine falls on all alike.
func (r *Results) Measure() error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer r.plan.Progress.Clear()
	for repeat := range r.plan.Repeats {
		for i := range r.rows {
			r.plan.Progress.Bar("rows timed", repeat*len(r.rows)+i, r.plan.Repeats*len(r.rows))
			// Only naive makes garbage. It goes last, so that no other step pays for the collection.
			runtime.GC()
			for j, s := range slices.Backward(r.steps) {
				if err := r.sample(s, &r.rows[i], &r.rows[i].cells[j]); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (r *Results) sample(s step, row *row, c *cell) error {
	watch := r.stopwatch(s, row)
	if s.role != baseline { // The collection has emptied the solver's pools.
		if _, err := watch(chunk{from: 0, to: 1, passes: 1}); err != nil {
			return err
		}
	}
	if c.chunks == nil {
		return r.firstSample(c, min(len(row.boards), s.timedBoards), watch)
	}
	return sampleInTurn([]*series{&c.series}, []stopwatch{watch})
}

// firstSample also chooses a cell's chunks, and counts its allocations.
func (r *Results) firstSample(c *cell, boards int, watch stopwatch) (err error) {
	if c.chunks, err = cut(boards, r.plan.Sample, watch); err != nil {
		return err
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err = sampleInTurn([]*series{&c.series}, []stopwatch{watch})
	runtime.ReadMemStats(&after)
	c.allocs = float64(after.Mallocs-before.Mallocs) / float64(boards*c.chunks[0].passes)
	return err
}

func (r *Results) stopwatch(s step, row *row) stopwatch {
	now := timer.Now
	if r.plan.clock != nil {
		now = r.plan.clock
	}
	depth := r.plan.Depth
	return func(c chunk) (time.Duration, error) {
		start := now()
		for range c.passes {
			for at := c.from; at < c.to; at++ {
				result, err := s.solve(row.boards[at], depth)
				if err != nil {
					return 0, err
				}
				if result.Tile != row.answers[at] {
					return 0, r.plan.disagreement(row.group, at, s.name, result.Tile, r.plan.reference().name, row.answers[at])
				}
			}
		}
		return now() - start, nil
	}
}

// speedUp is how many times faster one step is than another.
func (r row) speedUp(step, than int) float64 { return r.cells[than].time() / r.cells[step].time() }

// meanSpeedUp is the geometric mean of the rows' speed-ups.
func (r *Results) meanSpeedUp(step, than int, counts selection) float64 {
	return r.meanTime(than, counts) / r.meanTime(step, counts)
}

// meanTime is the geometric mean of the rows' times.
func (r *Results) meanTime(step int, counts selection) float64 {
	logs := 0.0
	for _, row := range r.rows {
		logs += math.Log(row.cells[step].quickest(counts))
	}
	return math.Exp(logs / float64(len(r.rows)))
}

// stepNamed returns a step's index, or -1 if the run lacks that step.
func (r *Results) stepNamed(name string) int {
	return slices.IndexFunc(r.steps, func(s step) bool { return s.name == name })
}

// fastest is the index of the kernel that the grid and the verdict speak of.
func (r *Results) fastest() int { return len(r.steps) - 1 }

// baselines lists the indices of the baselines, which a deep run lacks.
func (r *Results) baselines() (steps []int) {
	for i, s := range r.steps {
		if s.role == baseline {
			steps = append(steps, i)
		}
	}
	return steps
}
