// Package page answers the questions of the browser page, whose scripts know no rule
// of the game. cmd/page/static/engine.js has the same types, as JSON.
package page

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/sharp"
	"github.com/max2048/max2048/solver"
)

// A Question has a topic, and the fields that the topic needs.
type Question struct {
	Topic, Text                    string
	Board                          bitboard.Board
	Line                           bitboard.Line
	Depth, Size, Index, Tile, Step int
	Edits                          map[int]string // These are by cell, counted row by row.
}

// IsSearch reports whether the reply may take long.
func (q Question) IsSearch() bool { return q.Topic == "solve" || q.Topic == "reach" }

// Reply answers a question. A search tells what it knows as it goes, and returns that if ctx ends.
func Reply(ctx context.Context, q Question, tell func(any)) (any, error) {
	switch q.Topic {
	case "limits":
		return map[string]int{"size": solver.MaxSize, "depth": solver.MaxDepth}, nil
	case "read":
		return read(q.Text, q.Index, q.Depth, q.Edits)
	case "random":
		return random(q.Size, q.Depth)
	case "open":
		return open(q.Text)
	case "line":
		return parseLine(q.Text)
	case "frame":
		return frameAt(q.Board, q.Line, q.Step), nil
	case "solve":
		return solve(ctx, q.Board, q.Depth, tell)
	case "reach":
		return reach(ctx, q.Board, q.Line, q.Tile, q.Depth, tell)
	}
	return nil, fmt.Errorf("%q is no topic", q.Topic)
}

// random draws a board that needs three moves, or as many as its size and the depth allow.
func random(size, depth int) (string, error) {
	const tries = 2000
	kind, err := family.Find(family.Random, "skewed")
	if err != nil || size < 1 || size > solver.MaxSize {
		return "", fmt.Errorf("there is no board of size %d", size)
	}
	rng := rand.New(rand.NewPCG(rand.Uint64(), 0))
	for moves := min(max(depth, 1), 3); moves > 0; moves-- {
		for range tries {
			if grid := kind.Draw(rng, size); sharp.Answer(grid, moves) > sharp.Answer(grid, moves-1) {
				return boardtext.Format(grid), nil
			}
		}
	}
	return boardtext.Format(kind.Draw(rng, size)), nil
}

// parseLine reads a line that is being typed, and so may end in part of a word.
func parseLine(text string) (bitboard.Line, error) {
	line, err := bitboard.ParseLine(text)
	if err == nil {
		return line, nil
	}
	// An arrow at the end may be about to part two words.
	text = strings.TrimSuffix(strings.TrimSpace(text), "→")
	endings := []string{""}
	for _, word := range []string{"left", "right", "down", "오른", "아래"} {
		for cut := range word {
			if cut > 0 && strings.HasSuffix(strings.ToLower(text), word[:cut]) {
				endings = append(endings, word[cut:])
			}
		}
	}
	for _, ending := range endings {
		if line, err := bitboard.ParseLine(text + ending); err == nil {
			return line, nil
		}
	}
	return nil, badMove(err)
}

func after(board bitboard.Board, line bitboard.Line) bitboard.Board {
	for _, move := range line {
		board = board.Move(move)
	}
	return board
}
