// Package form holds the packed forms of a board, and the rules on each. Package
// bitboard wraps them in a value; the packed kernel runs Nibbles and Bytes in place.
//
// A nibble is its tile's exponent, or 0 if it is empty. The kernel counts exponents
// from a grid's smallest tile instead, to hold the tile 1 or a higher range.
package form

import (
	"github.com/max2048/max2048/internal/puzzle"
)

// CellOf counts a tile's exponent from that of the smallest tile, as 1. It looks that
// up by a de Bruijn sequence, as a bit scan is slow on some CPUs and absent on others.
func CellOf(tile int, smallest puzzle.Exponent) uint64 {
	return uint64(exponents[uint32(tile)>>(smallest&31)*(2*deBruijn)>>27])
}

const deBruijn = 0x077CB531

var exponents = func() (all [32]uint8) {
	for e := range all {
		all[uint32(deBruijn)<<e>>27] = uint8(e)
	}
	return all
}()

// Slid says how a board and its two horizontal moves differ.
type Slid struct {
	LeftChanged, RightChanged bool
	// Differ says whether the two moves left different tiles, or tiles in a
	// different order, in some row.
	Differ bool
}
