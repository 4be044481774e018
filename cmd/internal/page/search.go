package page

import (
	"context"
	"errors"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/solver"
)

// memoryLimit suits a phone, on which two searches may run at once.
const memoryLimit = 64 << 20

// solve replies with the object that `max2048 query` would.
func solve(ctx context.Context, board bitboard.Board, depth int, tell func(any)) (answer.Object, error) {
	opts := solver.Options{MemoryLimit: memoryLimit, Progress: func(r solver.Result) {
		soFar := answer.Answer{Result: r}
		tell(soFar.Object(true))
	}}
	a, err := answer.Find(ctx, &answer.Question{Board: &board, Depth: depth, Moves: true, FirstMoves: depth > 0}, opts)
	return a.Object(true), err
}

// A prospect says whether a player can still make a tile.
type prospect struct {
	Verdict string        `json:"verdict"` // made, open, lost or unknown
	Line    bitboard.Line `json:"line"`    // from here, if it is open
}

// reach looks on from a line, of which the moves past the depth do not count.
func reach(ctx context.Context, board bitboard.Board, line bitboard.Line, tile, depth int, tell func(any)) (prospect, error) {
	line = line[:min(len(line), max(depth, 0))]
	board = after(board, line)
	if board.Largest() >= tile {
		return prospect{Verdict: "made"}, nil
	}
	opts := solver.Options{MemoryLimit: memoryLimit, Progress: func(r solver.Result) {
		if len(r.Moves) > 0 {
			tell(prospect{"open", r.Moves})
		}
	}}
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
