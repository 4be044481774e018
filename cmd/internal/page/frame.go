package page

import (
	"slices"

	"github.com/max2048/max2048/bitboard"
)

// A frame is the board after some moves of a line, with an account of the last one.
type frame struct {
	Board   bitboard.Board   `json:"board"`
	Largest int              `json:"largest"`
	Slides  []bitboard.Slide `json:"slides"`
	Wasted  bool             `json:"wasted"` // The last move changed nothing.
	// Followed is the tile that a zoomed board keeps in view: one that is part of the line's largest tile.
	Followed bitboard.Cell `json:"followed"`
}

// frameAt returns the frame after so many moves of a line.
func frameAt(start bitboard.Board, line bitboard.Line, step int) frame {
	turns := []bitboard.Turn{{Board: start}}
	for _, move := range line {
		turns = append(turns, turns[len(turns)-1].Board.Play(move))
	}
	step = min(max(step, 0), len(line))
	board := turns[step].Board
	return frame{
		Board: board, Largest: board.Largest(), Slides: append([]bitboard.Slide{}, turns[step].Slides...),
		Wasted: step > 0 && board == turns[step-1].Board, Followed: followed(turns, step),
	}
}

// followed finds the line's largest tile where it first appears, and traces it from there to a step.
func followed(turns []bitboard.Turn, step int) bitboard.Cell {
	largest := turns[len(turns)-1].Board.Largest()
	at := slices.IndexFunc(turns, func(turn bitboard.Turn) bool { return turn.Board.Largest() == largest })
	cell := cellOf(turns[at].Board, largest)
	for ; at > step; at-- {
		if i := slices.IndexFunc(turns[at].Slides, func(s bitboard.Slide) bool { return s.To == cell }); i >= 0 {
			cell = turns[at].Slides[i].From
		}
	}
	for ; at < step; at++ {
		if i := slices.IndexFunc(turns[at+1].Slides, func(s bitboard.Slide) bool { return s.From == cell }); i >= 0 {
			cell = turns[at+1].Slides[i].To
		}
	}
	return cell
}

func cellOf(board bitboard.Board, tile int) bitboard.Cell {
	at := slices.Index(slices.Concat(board.Grid()...), tile)
	return bitboard.Cell{Row: at / board.Size(), Column: at % board.Size()}
}
