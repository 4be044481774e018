package trace

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/naive"
)

// A Board is a square of numbers. A wrong program's need not be tiles.
type Board [][]int

func (b Board) cells() []int { return slices.Concat(b...) }
func (b Board) largest() int { return naive.Largest(b) }

func (b Board) sum() (sum int64) {
	for _, cell := range b.cells() {
		sum += int64(cell)
	}
	return sum
}

func (b Board) move(d bitboard.Direction) Board { return naive.Move(b, int(d)) }

// key is the same only for equal boards.
func (b Board) key() string {
	var key []byte
	for _, row := range b {
		for _, cell := range row {
			key = binary.AppendVarint(key, int64(cell))
		}
	}
	return string(key)
}

// A shape stands for a board with all its turns and mirror images. Many programs turn the
// board for a move, and do not turn it back.
type shape string

func (b Board) shape() shape {
	var keys []string
	for _, image := range naive.Symmetries(b) {
		keys = append(keys, Board(image).key())
	}
	return shape(slices.Min(keys))
}

// mostCells bounds the work on a board's descendants.
const mostCells = 1 << 20

// descendants finds the boards that up to so many moves make. It stops
// early, and returns false, if the boards become too many or one holds the tile stopAt.
func descendants(start Board, depth int, stopAt int64) (found map[shape]bool, isComplete bool) {
	found = map[shape]bool{start.shape(): true}
	for level, made := []Board{start}, 1; made <= depth && len(level) > 0; made++ {
		var next []Board
		for _, board := range level {
			for _, d := range bitboard.Directions() {
				child := board.move(d)
				childShape := child.shape()
				if !found[childShape] {
					found[childShape] = true
					next = append(next, child)
				}
				if int64(child.largest()) >= stopAt {
					return found, false
				}
			}
			if len(found)*len(start)*len(start) > mostCells {
				return found, false
			}
		}
		level = next
	}
	return found, true
}

// IsNeverMade reports whether it is certain that no number of moves makes a tile so large on a board.
func IsNeverMade(start Board, tile int64) bool {
	if tile > start.sum() {
		return true
	}
	_, isComplete := descendants(start, math.MaxInt32, tile)
	return isComplete
}
