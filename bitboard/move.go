package bitboard

import (
	"fmt"

	"github.com/max2048/max2048/internal/form"
)

// A Direction is the wall that a move slides the tiles to.
type Direction uint8

// The four moves.
const (
	Left Direction = iota
	Right
	Up
	Down
)

// String returns "left", "right", "up" or "down".
func (d Direction) String() string {
	if d > Down {
		return fmt.Sprintf("Direction(%d)", uint8(d))
	}
	return [...]string{"left", "right", "up", "down"}[d]
}

// Directions returns the four, in their order.
func Directions() [4]Direction { return [4]Direction{Left, Right, Up, Down} }

// Move slides every tile to a wall. Two equal tiles that meet become one, the
// pair nearest the wall first, and a tile merges once at most. No tile appears.
// Any direction but the four leaves the board as it is.
func (b Board) Move(d Direction) Board {
	(*form.Board)(&b).Move(uint8(d)) // so short that it is inlined, which spares a copy of the board
	return b
}

// CanMove reports whether any move changes the board. If none does, a game is over.
func (b Board) CanMove() bool {
	return b.Move(Left) != b || b.Move(Right) != b || b.Move(Up) != b || b.Move(Down) != b
}

// Mirror swaps left and right.
func (b Board) Mirror() Board {
	b.packed().Mirror()
	return b
}

// Transpose swaps rows and columns.
func (b Board) Transpose() Board {
	b.packed().Transpose()
	return b
}
