package bench

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"time"

	"github.com/max2048/max2048/cmd/internal/bench/timer"
	"github.com/max2048/max2048/solver"
)

// samplesPerSession is how often one pair of processes times each chunk.
const samplesPerSession = 3

// A comparison times the working tree against a base, in sessions. Each session starts both
// solvers afresh, because a process can be lucky or unlucky for life in where its memory lies.
type comparison struct {
	plan       Plan
	base, work version
	groups     []group
	duels      []*duel
}

// A duel is the comparison on one kernel.
type duel struct {
	kernel               solver.Kernel
	baseNodes, workNodes int64
	chunks               [][]chunk   // by row; empty if either version lacks the kernel
	logRatios            [][]float64 // by row and then session: the base's time over the working tree's
}

// Against times the working tree's solver against that of a revision, and says what changed.
func (p Plan) Against(ctx context.Context, revision string, stdin io.Reader) (string, error) {
	defer p.Progress.Clear()
	groups, err := p.groups(p.boardsFor, stdin)
	if err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp("", "max2048-bench-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)

	p.Progress.Set("building both versions")
	c := comparison{plan: p, groups: groups}
	c.base, c.work, err = buildVersions(ctx, revision, scratch)
	for session := 0; err == nil && session < p.Repeats; session++ {
		p.Progress.Bar("repeats", session, p.Repeats)
		err = c.runSession(ctx)
	}
	switch {
	case ctx.Err() != nil:
		return "", errors.New("interrupted")
	case err != nil:
		return "", err
	}
	return c.text(), nil
}

// A session is a running process of each version.
type session struct{ base, work *process }

func (c *comparison) runSession(ctx context.Context) (err error) {
	job := timer.Job{Depth: c.plan.Depth}
	for _, g := range c.groups {
		job.Rows = append(job.Rows, g.boards)
	}
	var s session
	if s.base, err = c.base.start(ctx, job); err != nil {
		return err
	}
	defer s.base.stop()
	if s.work, err = c.work.start(ctx, job); err != nil {
		return err
	}
	defer s.work.stop()

	if c.duels == nil {
		if err := c.prepareDuels(s); err != nil {
			return err
		}
	}
	for _, d := range c.duels {
		for row := range d.chunks {
			if err := d.timeRow(s, row); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *comparison) prepareDuels(s session) error {
	for _, k := range c.plan.Kernels {
		d := &duel{kernel: k, logRatios: make([][]float64, len(c.groups))}
		c.duels = append(c.duels, d)
		if !slices.Contains(s.base.kernels, k) || !slices.Contains(s.work.kernels, k) {
			continue
		}
		for row := range c.groups {
			if err := c.prepareRow(s, d, row); err != nil {
				return err
			}
		}
	}
	return nil
}

// prepareRow checks that both versions agree on a row, counts their nodes, and cuts the row into chunks.
func (c *comparison) prepareRow(s session, d *duel, row int) error {
	g := c.groups[row]
	whole := chunk{from: 0, to: len(g.boards), passes: 1}
	base, err := s.base.solve(d.kernel, row, whole)
	if err != nil {
		return err
	}
	work, err := s.work.solve(d.kernel, row, whole)
	if err != nil {
		return err
	}
	for at := range g.boards {
		if work.Tiles[at] != base.Tiles[at] {
			return c.plan.disagreement(g, at, string(d.kernel)+" in "+c.work.name, work.Tiles[at], c.base.name, base.Tiles[at])
		}
	}
	d.baseNodes += base.Nodes
	d.workNodes += work.Nodes

	chunks, err := cut(len(g.boards), c.plan.Sample, s.base.stopwatch(d.kernel, row))
	d.chunks = append(d.chunks, chunks)
	return err
}

func (d *duel) timeRow(s session, row int) error {
	base, work := &series{chunks: d.chunks[row]}, &series{chunks: d.chunks[row]}
	sides := []*series{base, work}
	watches := []stopwatch{s.base.stopwatch(d.kernel, row), s.work.stopwatch(d.kernel, row)}
	if sessions := len(d.logRatios[row]); sessions%2 == 1 { // Neither side always goes first.
		slices.Reverse(sides)
		slices.Reverse(watches)
	}
	for range samplesPerSession {
		if err := sampleInTurn(sides, watches); err != nil {
			return err
		}
	}
	d.logRatios[row] = append(d.logRatios[row], math.Log(base.time()/work.time()))
	return nil
}

func (p *process) stopwatch(k solver.Kernel, row int) stopwatch {
	return func(c chunk) (time.Duration, error) {
		reply, err := p.solve(k, row, c)
		return reply.Took, err
	}
}
