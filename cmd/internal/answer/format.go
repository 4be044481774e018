package answer

import (
	"fmt"
	"strconv"

	"github.com/max2048/max2048/bitboard"
)

// Describe gives a tile; or, if that is not proven, words that no one could take for it.
func Describe(tile, upperBound int) string {
	if tile == upperBound {
		return strconv.Itoa(tile)
	}
	return fmt.Sprintf("unproven: at least %d, at most %d", tile, upperBound)
}

// An Object is an answer as JSON has it.
type Object struct {
	Tile       int            `json:"tile"`
	Moves      *bitboard.Line `json:"moves,omitempty"`
	Exact      bool           `json:"exact"`
	Shortest   bool           `json:"shortest"`
	UpperBound int            `json:"upper_bound"`
	FirstMoves *byDirection   `json:"first_moves,omitempty"`
}

type byDirection struct {
	Left  FirstMove `json:"left"`
	Right FirstMove `json:"right"`
	Up    FirstMove `json:"up"`
	Down  FirstMove `json:"down"`
}

// Object returns the answer's object, with its line or without.
func (a *Answer) Object(withMoves bool) Object {
	o := Object{Tile: a.Tile, Exact: a.Exact, Shortest: a.Shortest, UpperBound: a.UpperBound}
	if withMoves {
		o.Moves = &a.Moves
	}
	if m := a.FirstMoves; m != nil {
		o.FirstMoves = &byDirection{m[bitboard.Left], m[bitboard.Right], m[bitboard.Up], m[bitboard.Down]}
	}
	return o
}
