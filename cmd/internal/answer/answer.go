// Package answer finds what the command, its queries and the page all ask of a board: the
// best tile, a line to it, and what each first move leads to.
package answer

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/solver"
)

// A Question is about one board.
type Question struct {
	// The board is Grid, which solver.Search must take, or else Board.
	Grid  [][]int
	Board *bitboard.Board

	Depth             int
	Timeout           time.Duration // 0 for none
	Moves, FirstMoves bool
	// FirstLines asks for the line of each first move too, if FirstMoves is set.
	FirstLines bool
}

// Size returns N.
func (q *Question) Size() int {
	if q.Board != nil {
		return q.Board.Size()
	}
	return len(q.Grid)
}

// An Answer is what was found in time. No figure in it is below what another one shows.
type Answer struct {
	solver.Result
	FirstMoves *[4]FirstMove // These are by Direction, or nil if they were not asked for.
	// IsCutShort says that something which was asked for is not proven.
	IsCutShort bool
}

// A FirstMove is what one move leads to.
type FirstMove struct {
	Tile       int  `json:"tile"`
	UpperBound int  `json:"upper_bound"`
	Exact      bool `json:"exact"`
	Changes    bool `json:"changes"` // The move changes the board.
	// Moves starts with the move, and makes Tile. It is nil unless FirstLines asked for it.
	Moves bitboard.Line `json:"moves,omitempty"`
}

// Find answers a question as far as it can before ctx ends, or its time. Only bad input is
// an error. opts.Progress is also told of the tile and its line before the first moves are begun.
func Find(ctx context.Context, q *Question, opts solver.Options) (Answer, error) {
	if q.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, q.Timeout)
		defer cancel()
	}
	if q.FirstMoves {
		return q.withFirstMoves(ctx, opts)
	}
	return q.search(ctx, opts)
}

func (q *Question) search(ctx context.Context, opts solver.Options) (a Answer, err error) {
	opts.Moves = q.Moves
	if q.Board != nil {
		a.Result, err = solver.SearchBoard(ctx, *q.Board, q.Depth, opts)
	} else {
		a.Result, err = solver.Search(ctx, q.Grid, q.Depth, opts)
	}
	if err != nil && errors.Is(err, ctx.Err()) {
		a.IsCutShort, err = true, nil
	}
	return a, err
}

// withFirstMoves gives the board itself up to half of the time, the first moves what they
// need of the rest, and then the board again whatever remains.
func (q *Question) withFirstMoves(ctx context.Context, opts solver.Options) (Answer, error) {
	a, err := Find(ctx, &Question{Grid: q.Grid, Board: q.Board, Depth: q.Depth, Timeout: q.Timeout / 2, Moves: q.Moves}, opts)
	if err != nil {
		return Answer{}, err
	}
	if opts.Progress != nil {
		opts.Progress(a.Result)
		opts.Progress = nil
	}
	board := q.Packed()
	// If the answer is not exact, a first move may find a better tile, which needs its line.
	opts.Moves = q.FirstLines || !a.Exact
	results, err := solver.FirstMoves(ctx, board, q.Depth, opts)
	if err != nil && !errors.Is(err, ctx.Err()) {
		return Answer{}, err
	}
	lacksFirstLine := q.FirstLines && err != nil

	if a.IsCutShort && ctx.Err() == nil {
		again, _ := q.search(ctx, opts) // The input has proved good.
		a.raise(again.Moves, again.Tile)
		a.UpperBound = min(a.UpperBound, again.UpperBound)
		if !again.IsCutShort {
			a = again
		}
	}
	a.FirstMoves = new([4]FirstMove)
	upperBound := 0
	for move, r := range results {
		a.FirstMoves[move] = FirstMove{Tile: r.Tile, UpperBound: r.UpperBound, Changes: board.Move(bitboard.Direction(move)) != board}
		if q.FirstLines {
			a.FirstMoves[move].Moves = r.Moves
		}
		upperBound = max(upperBound, r.UpperBound)
		a.raise(r.Moves, r.Tile)
	}
	a.UpperBound = min(a.UpperBound, upperBound)
	a.Credit(a.Moves, a.Tile)
	lacksLine := q.Moves && !a.Shortest
	lacksFirstTile := slices.ContainsFunc(a.FirstMoves[:], func(m FirstMove) bool { return !m.Exact })
	a.IsCutShort = !a.Exact || lacksLine || lacksFirstTile || lacksFirstLine
	return a, nil
}

// Packed returns the board of a question that has been searched.
func (q *Question) Packed() bitboard.Board {
	if q.Board != nil {
		return *q.Board
	}
	board, _ := bitboard.FromGrid(q.Grid) // It takes every grid that a search does.
	return board
}

// raise takes a line if the tile that it makes is larger than the answer's.
func (a *Answer) raise(line bitboard.Line, tile int) {
	if tile > a.Tile {
		a.Tile, a.Moves = tile, line
	}
}

// Credit makes the answer agree with a line that is known to make a tile within the depth.
func (a *Answer) Credit(line bitboard.Line, tile int) {
	a.raise(line, tile)
	a.Exact = a.Tile == a.UpperBound
	if a.FirstMoves == nil {
		return
	}
	for move := range a.FirstMoves {
		m := &a.FirstMoves[move]
		startsTheLine := len(line) > 0 && line[0] == bitboard.Direction(move)
		if startsTheLine && tile > m.Tile {
			m.Tile = tile
			if m.Moves != nil {
				m.Moves = line
			}
		}
		m.UpperBound = min(m.UpperBound, a.UpperBound)
		m.Exact = m.Tile == m.UpperBound
	}
}
