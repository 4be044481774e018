// Package bitboard is a 2048 board of any size up to 20×20, packed into machine
// words, with the rules of the game. Package solver finds the best moves on one.
//
// A cell is stored as its tile's exponent in four bits. A 4×4 board is one uint64,
// a 5×5 board 128 bits, and up to 16×16 a row is one uint64; such boards move and
// take new tiles without allocating. The tile 1, and those above 32768, take a fifth
// bit, and make a move slower. A larger board takes a byte a cell. A tile never wraps.
package bitboard

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/puzzle"
)

// MaxSize is the largest number of rows and columns.
const MaxSize = puzzle.MaxSize // 20

// Every error of this package wraps one of these. The first two are package solver's too.
var (
	ErrShape = errors.New("bad grid shape")
	ErrTile  = errors.New("bad tile")
	ErrMove  = errors.New("no move")
)

// A CellError reports a cell that cannot be a tile of its board. It wraps ErrTile.
type CellError struct {
	Row, Column int // These are indices into the grid; the message counts from 1.
	Value       int
}

func (e *CellError) Error() string {
	cause := "is neither 0 nor a power of two"
	if isTile(e.Value) {
		cause = "brings the sum of the tiles to 2^31"
	}
	return fmt.Sprintf("%v: row %d, column %d: %d %s", ErrTile, e.Row+1, e.Column+1, e.Value, cause)
}

// Unwrap returns ErrTile.
func (e *CellError) Unwrap() error { return ErrTile }

// A Board is an immutable square of tiles. Two boards are == just if they have
// the same size and tiles, so a Board can be a map key. The zero Board has no cells.
type Board form.Board

func (b *Board) packed() *form.Board { return (*form.Board)(b) }

// FromGrid makes a board from N rows of N cells. A cell is 0 if it is empty, or
// a power of two from 1. The tiles must add up to less than 2^31, so that no
// move can overflow an int. For a bad cell, the error is a *CellError.
func FromGrid(grid [][]int) (Board, error) {
	if len(grid) < 1 || len(grid) > MaxSize {
		return Board{}, fmt.Errorf("%w: it has %d rows, but N is from 1 to %d", ErrShape, len(grid), MaxSize)
	}
	sum := 0
	for row, tiles := range grid {
		if len(tiles) != len(grid) {
			return Board{}, fmt.Errorf("%w: row %d has %d columns, but N is %d", ErrShape, row+1, len(tiles), len(grid))
		}
		for column, tile := range tiles {
			if !fits(tile, sum) {
				return Board{}, &CellError{Row: row, Column: column, Value: tile}
			}
			sum += tile
		}
	}
	return Board(form.NewBoard(grid, sum)), nil
}

func isTile(cell int) bool { return cell >= 0 && cell&(cell-1) == 0 }

// fits reports whether a cell may join tiles that have some sum.
func fits(cell, sum int) bool { return isTile(cell) && cell <= math.MaxInt32-sum }

// Size returns the number of rows, and of columns.
func (b Board) Size() int { return b.packed().Size() }

func (b *Board) contains(row, column int) bool {
	n := b.packed().Size()
	return 0 <= row && row < n && 0 <= column && column < n
}

// Tile returns the tile in a cell, counted from 0, or 0 if the cell is empty or
// outside the board.
func (b Board) Tile(row, column int) int {
	if !b.contains(row, column) {
		return 0
	}
	return b.packed().Tile(row, column)
}

// With returns the board with one cell changed, as a game does to add a tile.
// The rules of FromGrid apply.
func (b Board) With(row, column, tile int) (Board, error) {
	if !b.contains(row, column) {
		return Board{}, fmt.Errorf("%w: row %d, column %d is outside it, as N is %d", ErrShape, row+1, column+1, b.Size())
	}
	if !fits(tile, b.packed().Sum()-b.packed().Tile(row, column)) {
		return Board{}, &CellError{Row: row, Column: column, Value: tile}
	}
	b.packed().Set(row, column, tile)
	return b, nil
}

// Grid returns the tiles as a new grid.
func (b Board) Grid() [][]int {
	n := b.Size()
	tiles := make([]int, n*n)
	b.packed().Fill(tiles)
	return slices.AppendSeq(make([][]int, 0, n), slices.Chunk(tiles, max(n, 1)))
}

// Largest returns the largest tile, or 0 if there is none.
func (b Board) Largest() int { return b.packed().Largest() }

// Hash returns a hash that is the same for equal boards, in every run and release,
// and on every CPU.
func (b Board) Hash() uint64 { return b.packed().Hash() }
