// Package answer solves a stream of boards for the command line, in input order.
package answer

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"time"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/status"
	"github.com/max2048/max2048/internal/ordered"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/solver"
)

// ErrUnproven says that a time-out or an interrupt left something undone.
var ErrUnproven = errors.New("stopped before everything was proven")

// Settings says how to solve each board.
type Settings struct {
	Depth   int
	Kernel  solver.Kernel
	Timeout time.Duration // for each board; 0 for none
	Jobs    int
}

// A Solver calls package solver with the settings filled in. If a call is cut short,
// it returns what it knows and ErrUnproven.
type Solver struct {
	ctx  context.Context
	opts solver.Options
}

// Search is solver.Search.
func (s Solver) Search(grid [][]int, depth int, wantMoves bool) (solver.Result, error) {
	s.opts.Moves = wantMoves
	result, err := solver.Search(s.ctx, grid, depth, s.opts)
	return result, s.translate(err)
}

// FirstMoves is solver.FirstMoves.
func (s Solver) FirstMoves(board bitboard.Board, depth int) ([4]solver.Result, error) {
	results, err := solver.FirstMoves(s.ctx, board, depth, s.opts)
	return results, s.translate(err)
}

func (s Solver) translate(err error) error {
	if err != nil && errors.Is(err, s.ctx.Err()) {
		return ErrUnproven
	}
	return err
}

// A Task works on one board, and returns what to do with the outcome when its
// turn comes. It may return that together with ErrUnproven.
type Task func(grid [][]int, s Solver) (emit func(io.Writer) error, err error)

// Stream runs a task on each board, and emits the outcomes in order. It stops
// at the first error other than ErrUnproven, which it returns last.
func Stream(ctx context.Context, boards iter.Seq2[[][]int, error], s Settings, task Task, stdout, stderr io.Writer) error {
	type item struct {
		grid [][]int
		emit func(io.Writer) error
		err  error
	}
	items := func(yield func(item) bool) {
		boards(func(grid [][]int, err error) bool { return yield(item{grid: grid, err: err}) })
	}
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	p := &progress{line: status.New(stderr), out: bufio.NewWriter(stdout), giveUp: giveUp, since: time.Now()}
	pool := ordered.Pool{Workers: s.Jobs, Ahead: 32 * s.Jobs, Tick: p.tick}
	if s.Depth > puzzle.SoloDepth { // the threads share a board; up to that, they take one each
		pool.Workers, pool.Ahead = 1, 0
	}

	var unproven, failed error
	for it := range ordered.Map(ctx, pool, items, func(ctx context.Context, it item) item {
		if it.err == nil {
			it.emit, it.err = s.run(ctx, it.grid, task, p)
		}
		return it
	}) {
		if errors.Is(it.err, ErrUnproven) {
			unproven = ErrUnproven
		} else if failed = it.err; failed != nil {
			break
		}
		p.line.Clear()
		if failed = it.emit(p.out); failed != nil {
			break
		}
		p.boards++
	}
	p.line.Clear()
	if ctx.Err() != nil {
		unproven = ErrUnproven
	}
	return cmp.Or(p.out.Flush(), failed, unproven)
}

func (s Settings) run(ctx context.Context, grid [][]int, task Task, p *progress) (func(io.Writer) error, error) {
	if s.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.Timeout)
		defer cancel()
	}
	opts := solver.Options{Kernel: s.Kernel, Threads: s.Jobs}
	if s.Depth > puzzle.SoloDepth {
		opts.Progress = func(r solver.Result) { p.latest.Store(&r) }
		defer p.latest.Store(nil)
	}
	return task(grid, Solver{ctx, opts})
}
