// Package explain shows a line of moves board by board, as text or as a picture.
package explain

import (
	"cmp"
	"errors"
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

// Tell works out a board's story: with the given moves, or if they are nil with
// a shortest winning line. It may return one together with answer.ErrUnproven.
func Tell(grid [][]int, depth int, moves bitboard.Line, s answer.Solver) (Story, error) {
	result, err := s.Search(grid, depth, moves == nil)
	if err != nil && !errors.Is(err, answer.ErrUnproven) {
		return Story{}, err
	}
	board, _ := bitboard.FromGrid(grid) // Search has checked it
	story := Story{Title: fmt.Sprintf("Best tile within %s: %s. ", count(depth), answer.Describe(result))}
	if moves != nil {
		story.Frames = replay(board, moves)
		story.Title += fmt.Sprintf("Your line of %s makes %d.", count(len(moves)), story.Frames[len(moves)].Board.Largest())
	} else {
		story.Frames = replay(board, result.Moves)
		story.Title += describeLine(result)
	}
	if depth == 0 {
		return story, err
	}

	results, movesErr := s.FirstMoves(board, depth)
	var options []string
	for _, move := range bitboard.Directions() {
		options = append(options, fmt.Sprint(move, " ", answer.Describe(results[move])))
	}
	story.FirstMoves = "Best tile by first move: " + strings.Join(options, "; ") + "."
	return story, cmp.Or(err, movesErr)
}

func count(moves int) string {
	if moves == 1 {
		return "1 move"
	}
	return fmt.Sprint(moves, " moves")
}

func describeLine(r solver.Result) string {
	names := bitboard.Line(r.Moves)
	switch {
	case len(r.Moves) == 0 && r.Exact:
		return "No move is needed."
	case len(r.Moves) == 0:
		return "No better line was found in time."
	case r.Shortest:
		return fmt.Sprintf("Shortest line: %s.", names)
	}
	return fmt.Sprintf("A line to %d, not proven the shortest: %s.", r.Tile, names)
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
