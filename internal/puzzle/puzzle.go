// Package puzzle states the limits of the puzzle, and the one way in which the
// engine writes a tile.
package puzzle

import "math/bits"

// The limits of a search.
const (
	MaxSize  = 20 // rows, and columns
	MaxDepth = 64 // moves
)

// QuickDepth is the depth up to which a search takes microseconds.
const QuickDepth = 6

// SoloDepth is the depth up to which a search is too short to share among threads.
const SoloDepth = 10

// An Exponent is the base-2 logarithm of a tile: 0 for the tile 1, and 10 for
// 1024. No tile has a negative one.
type Exponent int32

// ExponentOf returns that of the largest tile within a sum, and -1 for 0.
func ExponentOf(sum int) Exponent { return Exponent(bits.Len(uint(sum))) - 1 }

// Tile returns the tile, or 0 for the exponent -1. It requires one from -1 to 30.
func (e Exponent) Tile() int { return int(uint(1) << ((e + 1) & 31) >> 1) }
