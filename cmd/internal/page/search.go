package page

import (
	"context"
	"errors"
	"time"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/solver"
)

// memoryLimit suits a phone, on which two searches may run at once.
const memoryLimit = 64 << 20

// solve replies with the object that `max2048 query` would.
func solve(ctx context.Context, board bitboard.Board, depth int, tell func(any)) (answer.Object, error) {
	tellOf := func(r solver.Result) {
		soFar := answer.Answer{Result: r}
		tell(soFar.Object(true))
	}
	seeker := lineSeeker{board: board, depth: depth, began: time.Now(), tile: board.Largest()}
	opts := solver.Options{MemoryLimit: memoryLimit, Progress: func(r solver.Result) {
		tellOf(r)
		if len(r.Moves) > 0 {
			return
		}
		if r.Moves = seeker.lineTo(ctx, r.Tile); len(r.Moves) > 0 {
			tellOf(r)
		}
	}}
	a, err := answer.Find(ctx, &answer.Question{Board: &board, Depth: depth, Moves: true, FirstMoves: depth > 0}, opts)
	return a.Object(true), err
}

// A lineSeeker finds the lines to the tiles that a long search tells of, as its progress has no moves.
type lineSeeker struct {
	board bitboard.Board
	depth int
	began time.Time
	tile  int       // No line is needed up to this tile.
	rests time.Time // After a failure, the search has the thread to itself until then.
}

// lineTo returns a line that makes just this tile, or nil if it has been found before or is not found in time.
// The search has met the tile by now, so twice its time is mostly enough to meet the tile again.
func (s *lineSeeker) lineTo(ctx context.Context, tile int) (line bitboard.Line) {
	if tile <= s.tile || time.Now().Before(s.rests) {
		return nil
	}
	patience := 2*time.Since(s.began) + time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	stopAtFirstLine := func(r solver.Result) {
		if len(r.Moves) > 0 {
			cancel()
		}
	}
	opts := solver.Options{MemoryLimit: memoryLimit / 4, Progress: stopAtFirstLine}
	line, found, _ := solver.FewestMoves(ctx, s.board, tile, s.depth, opts)
	if !found {
		s.rests = time.Now().Add(patience)
		return nil
	}
	s.tile = tile
	for after(s.board, line).Largest() > tile { // The line may go on to a tile that the search has not told of.
		line = line[:len(line)-1]
	}
	return line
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
