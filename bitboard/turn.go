package bitboard

import "github.com/max2048/max2048/internal/form"

// A Turn is what a move did.
type Turn struct {
	// Board is what Move returns.
	Board Board
	// Slides has one for each tile that there was, whether it moved or not. They go
	// line by line, and from the wall outwards.
	Slides []Slide
	// Score adds up the tiles that merges made, as the game does.
	Score int
}

// A Slide says where a tile went.
type Slide struct {
	From, To Cell
	Tile     int // before the move
	// Merged is set for both tiles of a pair, which have the same To.
	Merged bool
}

// A Cell is a place on a board, counted from 0.
type Cell struct{ Row, Column int }

// Play is Move with an account of it, for a score or an animation. It allocates.
func (b Board) Play(d Direction) Turn {
	turn, n := Turn{Board: b.Move(d)}, b.Size()
	first, step, laneStride := form.Lanes(n, uint8(d))
	cellAt := func(line, k int) Cell {
		at := first + line*laneStride + k*step
		return Cell{at / n, at % n}
	}
	for line := range n {
		rested, pending := 0, 0
		for k := range n {
			from := cellAt(line, k)
			switch tile := b.packed().Tile(from.Row, from.Column); {
			case tile == 0:
			case d > Down:
				turn.Slides = append(turn.Slides, Slide{From: from, To: from, Tile: tile})
			case tile == pending:
				turn.Slides[len(turn.Slides)-1].Merged = true
				turn.Slides = append(turn.Slides, Slide{From: from, To: cellAt(line, rested-1), Tile: tile, Merged: true})
				turn.Score, pending = turn.Score+2*tile, 0
			default:
				turn.Slides = append(turn.Slides, Slide{From: from, To: cellAt(line, rested), Tile: tile})
				rested, pending = rested+1, tile
			}
		}
	}
	return turn
}
