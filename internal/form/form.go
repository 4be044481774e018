// Package form holds the packed forms of a board, and the rules on each.
// Package bitboard wraps them in a value; the packed kernel runs them in place.
//
// A cell is its tile's exponent, or 0 if it is empty, so no cell holds the tile 1.
// A form is a board size; its methods work on slices of Len elements, of which
// none may overlap.
package form

import "github.com/max2048/max2048/internal/puzzle"

func cellOf(tile, doublings int) puzzle.Exponent { return puzzle.ExponentOf(tile<<(doublings&1) | 1) }

// A Form is a layout of an N×N board in words of type W.
type Form[W uint64 | byte] interface {
	~int
	Len() int
	Cell(board []W, row, column int) puzzle.Exponent
	// Pack writes a grid of tiles, doubled 0 or 1 times. They must then be 2 or more.
	Pack(dst []W, grid [][]int, doublings int)
	// Slide writes the board moved left, and the mirrored board moved left.
	Slide(left, mirroredLeft, board []W) Slid
	Transpose(dst, board []W)
	// Stranded counts the tiles of exponent e, not 0, that a vertical move leaves
	// unmerged, and those that a horizontal one does if the board was moved left.
	Stranded(board []W, e puzzle.Exponent) (inColumns, inRows int)
	// Holds reports whether some cell has the exponent e, which is not 0.
	Holds(board []W, e puzzle.Exponent) bool
	// CanMerge reports whether a board that was moved left has equal neighbours in a row.
	CanMerge(board []W) bool
}

// Slid says how a board and its two horizontal moves differ.
type Slid struct {
	LeftChanged, RightChanged bool
	// Differ says whether the two moves left different tiles, or tiles in a
	// different order, in some row.
	Differ bool
}
