// Package explain shows a line of moves board by board, as text or as a picture.
package explain

import (
	"fmt"
	"strings"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/solver"
)

// A Story is all that is shown of one board.
type Story struct {
	Title  string
	Frames []Frame
	// FirstMoves gives the best tile after each first move. It is empty at depth 0.
	FirstMoves string
}

// A Frame is the board at the start, or after a move.
type Frame struct {
	Caption string
	Board   bitboard.Board
	Merged  map[bitboard.Cell]bool
}

// Tell makes a story of a board's answer: with the given moves, or if they are nil with
// the answer's own.
func Tell(board bitboard.Board, depth int, a answer.Answer, moves bitboard.Line) Story {
	var story Story
	var aboutLine string
	if moves != nil {
		story.Frames = replay(board, moves)
		counted := min(len(moves), depth)
		a.Credit(moves[:counted], story.Frames[counted].Board.Largest())
		aboutLine = fmt.Sprintf("Your line of %s makes %d.", count(len(moves)), story.Frames[len(moves)].Board.Largest())
	} else {
		story.Frames, aboutLine = replay(board, a.Moves), describeLine(a.Result)
	}
	story.Title = fmt.Sprintf("Best tile within %s: %s. %s", count(depth), answer.Describe(a.Tile, a.UpperBound), aboutLine)

	if a.FirstMoves != nil {
		var options []string
		for move, m := range a.FirstMoves {
			options = append(options, fmt.Sprint(bitboard.Direction(move), " ", answer.Describe(m.Tile, m.UpperBound)))
		}
		story.FirstMoves = "Best tile by first move: " + strings.Join(options, "; ") + "."
	}
	return story
}

func count(moves int) string {
	if moves == 1 {
		return "1 move"
	}
	return fmt.Sprint(moves, " moves")
}

func describeLine(r solver.Result) string {
	switch {
	case len(r.Moves) == 0 && r.Exact:
		return "No move is needed."
	case len(r.Moves) == 0:
		return "No better line was found in time."
	case r.Shortest:
		return fmt.Sprintf("Shortest line: %s.", r.Moves)
	}
	return fmt.Sprintf("A line to %d, not proven the shortest: %s.", r.Tile, r.Moves)
}

func replay(board bitboard.Board, moves bitboard.Line) []Frame {
	frames := []Frame{{Caption: "start", Board: board}}
	for i, move := range moves {
		turn := board.Play(move)
		frame := Frame{fmt.Sprintf("%d. %v", i+1, move), turn.Board, map[bitboard.Cell]bool{}}
		for _, slide := range turn.Slides {
			frame.Merged[slide.To] = slide.Merged
		}
		if turn.Board == board {
			frame.Caption += " (no change)"
		}
		frames, board = append(frames, frame), turn.Board
	}
	return frames
}
