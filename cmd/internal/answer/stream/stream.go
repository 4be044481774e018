// Package stream answers the command's questions on all cores, and writes the answers in order.
// The questions come from files of boards, or from the lines of `max2048 query`, which
// docs/query.md describes.
package stream

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"runtime/debug"
	"sync"

	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/internal/ordered"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/search"
	"github.com/max2048/max2048/solver"
)

// ErrUnproven says that a time-out or an interrupt left something undone.
var ErrUnproven = errors.New("stopped before everything was proven")

// An Item is a question and then its answer, or an error in the place of either.
type Item struct {
	Question answer.Question
	Answer   answer.Answer
	Err      error

	// These are for a query, whose answer repeats its ID, and its board if moves were played.
	ID        json.RawMessage
	WasPlayed bool

	isLate bool // The stream was interrupted before its turn.
}

// A Stream says how to answer, and where.
type Stream struct {
	Kernel solver.Kernel
	Jobs   int
	// Write writes an item. An error ends the stream.
	Write          func(*bufio.Writer, *Item) error
	Stdout, Stderr io.Writer
}

// Boards returns the source that asks one question of each board of some files.
func Boards(files boardtext.Files, q answer.Question) ordered.Source[Item] {
	return func(put func(Item) bool, flush func()) {
		files.Depth, files.BeforeWait = q.Depth, flush
		for grid, err := range files.Boards {
			q.Grid = grid
			if !put(Item{Question: q, Err: err}) {
				return
			}
		}
	}
}

// weigh puts quick boards in runs. A slower board is a run of its own, and so gets a core. Deep
// boards take turns, as each uses all cores.
func weigh(it Item) int {
	const leastWeight, idBytesPerWeight = 4, 64
	switch q := &it.Question; {
	case q.Depth > puzzle.SoloDepth:
		return ordered.RunWeight + 1
	case q.Depth > puzzle.QuickDepth:
		return ordered.RunWeight
	default:
		weight := max(q.Size(), leastWeight) + len(it.ID)/idBytesPerWeight
		return min(weight, ordered.RunWeight)
	}
}

// Run answers the source's questions. It sends the answers on whenever it has nothing else
// to do. It reports whether any was cut short, and returns ErrUnproven if ctx has ended.
func (s Stream) Run(ctx context.Context, source ordered.Source[Item]) (isCutShort bool, err error) {
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	out, p := bufio.NewWriter(s.Stdout), newProgress(s.Stderr)
	pool := ordered.Pool[Item]{Workers: s.Jobs, Ahead: 6 * s.Jobs, Weigh: weigh}
	pool.Work = func(ctx context.Context, it *Item) { s.answer(ctx, it, p) }
	pool.Idle = func() {
		if out.Buffered() > 0 {
			p.line.Clear()
			if out.Flush() != nil {
				giveUp() // The last flush reports the error.
			}
		}
	}
	if cli.IsTerminal(s.Stderr) {
		pool.Tick = p.tick
	}

	for it := range pool.Run(ctx, source) {
		if it.isLate && isCutShort {
			break
		}
		isCutShort = isCutShort || it.Answer.IsCutShort
		p.line.Clear()
		err = s.Write(out, it)
		if err != nil || it.isLate {
			break
		}
		p.boards++
	}
	p.line.Clear()
	if err == nil && ctx.Err() != nil {
		err = ErrUnproven
	}
	return isCutShort, cmp.Or(out.Flush(), err)
}

// limitMemory has garbage collected before it takes the process past the solver's memory
// limit. Otherwise Go would let the heap grow to twice what is in use.
var limitMemory = sync.OnceFunc(func() {
	const outsideTheRuntime = 16 << 20 // The program's code is resident too.
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), search.DefaultMemoryLimit-outsideTheRuntime))
})

var defaultKernel = solver.Kernels()[0]

// needsNoOptions reports whether solver.SolveDepth answers a question in full.
func (s *Stream) needsNoOptions(q *answer.Question) bool {
	wantsOnlyTheTile := !q.Moves && !q.FirstMoves
	needsNoStop := q.Depth <= puzzle.QuickDepth && q.Timeout == 0
	return q.Grid != nil && wantsOnlyTheTile && needsNoStop && s.Kernel == defaultKernel
}

func (s *Stream) answer(ctx context.Context, it *Item, p *progress) {
	if it.Err != nil {
		return
	}
	it.isLate = ctx.Err() != nil
	if s.needsNoOptions(&it.Question) { // Leaving out the options makes 4×4 boards 15% faster.
		tile, err := solver.SolveDepth(it.Question.Grid, it.Question.Depth)
		it.Answer.Tile, it.Answer.UpperBound, it.Answer.Exact, it.Err = tile, tile, true, err
		return
	}
	opts := solver.Options{Kernel: s.Kernel, Threads: 1}
	if it.Question.Depth > puzzle.SoloDepth {
		limitMemory()
		opts.Threads = s.Jobs
		opts.Progress = func(r solver.Result) {
			lacksLine := it.Question.Moves && !r.Shortest
			if r.Exact && !lacksLine { // Only the first moves remain.
				p.latest.Store(nil)
			} else {
				p.latest.Store(&r)
			}
		}
		defer p.latest.Store(nil)
	}
	it.Answer, it.Err = answer.Find(ctx, &it.Question, opts)
}

// WriteTile writes the tile on a line.
func WriteTile(w *bufio.Writer, it *Item) error {
	if it.Err != nil {
		return it.Err
	}
	_, _ = w.WriteString(answer.Describe(it.Answer.Tile, it.Answer.UpperBound)) // The next write repeats an error.
	return w.WriteByte('\n')
}

// WriteObject writes the answer as JSON on a line.
func WriteObject(w *bufio.Writer, it *Item) error {
	if it.Err != nil {
		return it.Err
	}
	return json.NewEncoder(w).Encode(it.Answer.Object(it.Question.Moves))
}
