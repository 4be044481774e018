package solver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/search"
)

// SolveBoard is SolveDepth for a Board. Up to ten moves, it allocates nothing once warm.
//
// Here and in the other calls on a Board, a tile may be larger than MaxTile. The tiles
// must add up to at most 400·2^20, as they do after any moves from a legal grid.
func SolveBoard(board bitboard.Board, depth int) (int, error) {
	if err := cmp.Or(checkBoard((*form.Board)(&board)), checkDepth(depth, 0)); err != nil {
		return 0, err
	}
	u := unpack(&board)
	defer u.release()
	return defaultEngine.Solve(u.grid, defaultEngine.Summarize(u.grid), depth).Tile(), nil
}

// SearchBoard is Search for a Board.
func SearchBoard(ctx context.Context, board bitboard.Board, depth int, opts Options) (Result, error) {
	engine, err := opts.checkWith(&board, depth, 0)
	if err != nil {
		return Result{}, err
	}
	return opts.searchBoard(ctx, engine, board, depth, nil)
}

// Hint returns the first move of the shortest line to the best tile within depth moves.
// ok is false if no tile can be made that is larger than those on the board. A player who
// follows one hint after another makes the best tile, or a larger one.
//
// If ctx ends first, Hint returns ctx.Err(), and the first move of the best line so far if
// it has found any. It ignores Options.Moves.
func Hint(ctx context.Context, board bitboard.Board, depth int, opts Options) (move bitboard.Direction, ok bool, err error) {
	opts.Moves = true
	result, err := SearchBoard(ctx, board, depth, opts)
	if len(result.Moves) == 0 {
		return 0, false, err
	}
	return result.Moves[0], true, err
}

// FewestMoves returns the first of the shortest lines that make a tile, or a larger one.
// It is empty if the board holds one already. found is false if it takes over depth moves.
//
// If ctx ends first, it returns ctx.Err(), and the shortest line so far if it has found
// any. It ignores Options.Moves.
//
// Options.Progress is told of the board at this depth, as in Search. It is also called as
// soon as there is a line, as the search for a shorter one can take far longer. From then
// on, Moves is the shortest line so far, and Tile is what that makes.
func FewestMoves(ctx context.Context, board bitboard.Board, tile, depth int, opts Options) (line bitboard.Line, found bool, err error) {
	engine, err := opts.checkWith(&board, depth, 0)
	if err != nil {
		return nil, false, err
	}
	if tile < 1 || tile&(tile-1) != 0 {
		return nil, false, fmt.Errorf("%w: %d is no power of two", ErrTile, tile)
	}
	progress := lineProgress{report: opts.Progress, board: board}
	if opts.Progress != nil {
		opts.Progress = progress.tell
	}
	job := engine.NewJob(ctx, opts.forSearch())
	defer job.Close()
	u := unpack(&board)
	job.Begin(engine.Summarize(u.grid), depth)
	u.release()

	finder := lineFinder{job: job, target: tile}
	if opts.Progress != nil {
		finder.onLine = func(line bitboard.Line) { progress.setLine(line, resultOf(job.Status())) }
	}
	line, verdict := finder.reach(board, depth)
	switch verdict {
	case search.Refuted:
		return nil, false, nil
	case search.Stopped:
		return nil, false, ctx.Err()
	}
	line, isProven := finder.shortest(board, line)
	if !isProven {
		return line, true, ctx.Err()
	}
	return line, true, nil
}

// A lineProgress adds the best line so far to the progress of FewestMoves.
type lineProgress struct {
	report func(Result)
	board  bitboard.Board
	line   bitboard.Line
}

func (p *lineProgress) setLine(line bitboard.Line, known Result) {
	isFirst := p.line == nil
	p.line = line
	if isFirst {
		p.tell(known)
	}
}

func (p *lineProgress) tell(known Result) {
	if p.line != nil {
		end := p.board
		for _, move := range p.line {
			end = end.Move(move)
		}
		known.Moves, known.Tile = slices.Clone(p.line), end.Largest()
		known.Exact = known.Tile == known.UpperBound
	}
	p.report(known)
}

// checkWith is check, for a board and a depth too.
func (o *Options) checkWith(board *bitboard.Board, depth, leastDepth int) (*search.Engine, error) {
	engine, err := o.check()
	return engine, cmp.Or(err, checkBoard((*form.Board)(board)), checkDepth(depth, leastDepth))
}

func (o *Options) searchBoard(ctx context.Context, engine *search.Engine, board bitboard.Board, depth int, endTurn search.EndTurn) (Result, error) {
	u := unpack(&board)
	defer u.release()
	return o.search(ctx, engine, u.grid, engine.Summarize(u.grid), depth, endTurn)
}

// unpacked is a board as a grid, in memory that is used again.
type unpacked struct {
	grid  [][]int
	tiles [MaxSize * MaxSize]int
}

var idleGrids = sync.Pool{New: func() any { return new(unpacked) }}

func unpack(board *bitboard.Board) *unpacked {
	u, packed := idleGrids.Get().(*unpacked), (*form.Board)(board)
	packed.Fill(u.tiles[:])
	if n := packed.Size(); n != len(u.grid) {
		u.grid = u.grid[:0]
		for row := range n {
			u.grid = append(u.grid, u.tiles[row*n:][:n])
		}
	}
	return u
}

func (u *unpacked) release() { idleGrids.Put(u) }
