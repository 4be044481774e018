package page

import (
	"context"
	"errors"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/solver"
)

// memoryLimit suits a phone, on which two searches may run at once.
const memoryLimit = 64 << 20

// bounds hold a best tile between them. They are equal once it is proven.
type bounds struct {
	Tile       int `json:"tile"`
	UpperBound int `json:"upperBound"`
}

type solution struct {
	bounds
	Line       bitboard.Line     `json:"line"`
	Shortest   bool              `json:"shortest"`
	FirstMoves map[string]bounds `json:"firstMoves"`
}

func solve(ctx context.Context, board bitboard.Board, depth int, tell func(any)) (solution, error) {
	of := func(r solver.Result) solution {
		return solution{bounds{r.Tile, r.UpperBound}, r.Moves, r.Shortest, map[string]bounds{}}
	}
	opts := solver.Options{Moves: true, MemoryLimit: memoryLimit, Progress: func(r solver.Result) { tell(of(r)) }}
	result, err := solver.Search(ctx, board.Grid(), depth, opts)
	s := of(result)
	if unlessStopped(err) != nil || depth == 0 {
		return s, unlessStopped(err)
	}
	tell(s)
	results, err := solver.FirstMoves(ctx, board, depth, solver.Options{MemoryLimit: memoryLimit})
	if len(s.Line) > 0 { // which a search that was stopped may not have found again
		results[s.Line[0]].Tile = max(results[s.Line[0]].Tile, s.Tile)
	}
	for move, r := range results {
		s.FirstMoves[bitboard.Direction(move).String()] = bounds{r.Tile, min(r.UpperBound, s.UpperBound)}
	}
	return s, unlessStopped(err)
}

// A prospect says whether a player can still make a tile.
type prospect struct {
	Verdict string        `json:"verdict"` // made, open, lost or unknown
	Line    bitboard.Line `json:"line"`    // from here, if it is open
}

// reach looks on from a line, of which the moves past the depth do not count.
func reach(ctx context.Context, board bitboard.Board, line bitboard.Line, tile, depth int, tell func(any)) (prospect, error) {
	line = line[:min(len(line), max(depth, 0))]
	if board = after(board, line); board.Largest() >= tile {
		return prospect{Verdict: "made"}, nil
	}
	opts := solver.Options{MemoryLimit: memoryLimit, Progress: func(r solver.Result) { tell(prospect{"open", r.Moves}) }}
	switch rest, found, err := solver.FewestMoves(ctx, board, tile, depth-len(line), opts); {
	case found:
		return prospect{"open", rest}, nil
	case err != nil:
		return prospect{Verdict: "unknown"}, unlessStopped(err)
	}
	return prospect{Verdict: "lost"}, nil
}

func unlessStopped(err error) error {
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
