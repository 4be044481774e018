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

// FirstMoves returns what each first move can lead to, indexed by its Direction. The
// depth counts that move, and so is at least 1. A Result's Moves start with it, and are
// the shortest that do. A move that changes nothing still uses up a turn.
//
// If ctx ends first, all four results are still true, as that of Search is. Progress
// tells of one move after another.
func FirstMoves(ctx context.Context, board bitboard.Board, depth int, opts Options) (results [4]Result, err error) {
	engine, err := opts.checkWith(&board, depth, 1)
	if err != nil {
		return results, err
	}
	for _, move := range bitboard.Directions() {
		result, stopped := opts.searchBoard(ctx, engine, board.Move(move), depth-1)
		if result.Moves != nil {
			result.Moves = slices.Insert(result.Moves, 0, move)
		}
		results[move], err = result, cmp.Or(err, stopped)
	}
	return results, err
}

// FewestMoves returns the first of the shortest lines that make a tile, or a larger one.
// It is empty if the board holds one already. found is false if it takes over depth moves.
//
// If ctx ends first, it returns ctx.Err(), and the shortest line so far if it has found
// any. It ignores Options.Moves. It calls Options.Progress only once, with just the tile
// and the first line found, as the search for a shorter one can take far longer.
func FewestMoves(ctx context.Context, board bitboard.Board, tile, depth int, opts Options) (line bitboard.Line, found bool, err error) {
	engine, err := opts.checkWith(&board, depth, 0)
	if err != nil {
		return nil, false, err
	}
	if tile < 1 || tile&(tile-1) != 0 {
		return nil, false, fmt.Errorf("%w: %d is no power of two", ErrTile, tile)
	}
	progress := opts.Progress
	opts.Progress = nil
	job := engine.NewJob(ctx, opts.forSearch())
	defer job.Close()
	finder := lineFinder{job, tile}
	line, found = finder.reach(board, depth)
	proven := depth == 0 || !job.Stopped()
	if found && progress != nil {
		progress(Result{Tile: tile, Moves: slices.Clone(line)})
	}
	if found {
		line, proven = finder.shortest(board, line)
	}
	if !proven {
		return line, found, ctx.Err()
	}
	return line, found, nil
}

// checkWith is check, for a board and a depth too.
func (o *Options) checkWith(board *bitboard.Board, depth, leastDepth int) (*search.Engine, error) {
	engine, err := o.check()
	return engine, cmp.Or(err, checkBoard((*form.Board)(board)), checkDepth(depth, leastDepth))
}

func (o *Options) searchBoard(ctx context.Context, engine *search.Engine, board bitboard.Board, depth int) (Result, error) {
	u := unpack(&board)
	defer u.release()
	return o.search(ctx, engine, u.grid, engine.Summarize(u.grid), depth)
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
