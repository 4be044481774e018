// Package page answers the questions of the browser page, whose scripts know no rule
// of the game. cmd/page/static/engine.js has the same types, as JSON.
package page

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/solver"
)

// A Question has a topic, and the fields that the topic needs.
type Question struct {
	Topic, Text              string
	Board                    bitboard.Board
	Line                     bitboard.Line
	Depth, Size, Index, Tile int
}

// IsSearch reports whether the reply may take long.
func (q Question) IsSearch() bool { return q.Topic == "solve" || q.Topic == "reach" }

// Reply answers a question. A search tells what it knows as it goes, and returns that if ctx ends.
func Reply(ctx context.Context, q Question, tell func(any)) (any, error) {
	switch q.Topic {
	case "limits":
		return map[string]int{"size": solver.MaxSize, "depth": solver.MaxDepth}, nil
	case "read":
		return read(q.Text, q.Index, q.Depth)
	case "random":
		return random(q.Size)
	case "link":
		return link(q.Board, q.Depth), nil
	case "open":
		return open(q.Text)
	case "line":
		return bitboard.ParseLine(q.Text)
	case "frame":
		return frameAfter(q.Board, q.Line), nil
	case "solve":
		return solve(ctx, q.Board, q.Depth, tell)
	case "reach":
		return reach(ctx, q.Board, q.Line, q.Tile, q.Depth, tell)
	}
	return nil, fmt.Errorf("%q is no topic", q.Topic)
}

// maxNotes is how many of the reader's notes the page has room for.
const maxNotes = 5

// A reading is one of the boards of a text.
type reading struct {
	Board  [][]int  `json:"board"`
	Text   string   `json:"text"` // in the judge's format
	Boards int      `json:"boards"`
	Labels int      `json:"labels"`
	Notes  []string `json:"notes,omitempty"` // on the first places that could be read in two ways
}

// read returns the board at an index, or the last one if there are too few.
func read(text string, index, depth int) (r reading, err error) {
	reader := boardtext.NewReader(strings.NewReader(text), depth, func(note string) {
		if len(r.Notes) < maxNotes {
			r.Notes = append(r.Notes, "line "+note)
		}
	})
	for ; ; r.Boards++ {
		switch grid, err := reader.Next(); {
		case errors.Is(err, io.EOF):
			r.Text, r.Labels = boardtext.Format(r.Board), reader.Labels()
			return r, nil
		case err != nil:
			return reading{}, fmt.Errorf("line %w", err)
		case r.Boards <= max(index, 0):
			r.Board = grid
		}
	}
}

func random(size int) (string, error) {
	kind, err := family.Find(family.Random, "skewed")
	if err != nil || size < 1 || size > solver.MaxSize {
		return "", fmt.Errorf("there is no board of size %d", size)
	}
	return boardtext.Format(kind.Take(size, 1, rand.Uint64())[0]), nil
}

// A frame is the board after some moves, with an account of the last one.
type frame struct {
	Board   bitboard.Board   `json:"board"`
	Largest int              `json:"largest"`
	Slides  []bitboard.Slide `json:"slides"`
	Wasted  bool             `json:"wasted"` // the last move changed nothing
}

func frameAfter(board bitboard.Board, line bitboard.Line) frame {
	if len(line) == 0 {
		return frame{board, board.Largest(), []bitboard.Slide{}, false}
	}
	before := after(board, line[:len(line)-1])
	turn := before.Play(line[len(line)-1])
	return frame{turn.Board, turn.Board.Largest(), append([]bitboard.Slide{}, turn.Slides...), turn.Board == before}
}

func after(board bitboard.Board, line bitboard.Line) bitboard.Board {
	for _, move := range line {
		board = board.Move(move)
	}
	return board
}
