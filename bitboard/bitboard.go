// Package bitboard is a 2048 board of any size up to 20×20, packed into machine
// words, with the rules of the game.
//
// A cell is stored as its tile's exponent in four bits. A 4×4 board is one
// uint64, a 5×5 board 128 bits, and up to 16×16 a row is one uint64; such boards
// move without allocating. A larger board, or one with a tile above 32768, takes
// a byte a cell. The form is chosen for you, and a tile never wraps.
package bitboard

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/puzzle"
)

// MaxSize is the largest number of rows and columns.
const MaxSize = puzzle.MaxSize // 20

// Every error of this package wraps one of these.
var (
	ErrShape = errors.New("bad grid shape")
	ErrTile  = errors.New("bad tile")
)

// A Board is an immutable square of tiles. Two boards are == just if they have
// the same size and tiles, so a Board can be a map key. The zero Board has no cells.
type Board struct {
	size    int
	nibbles [form.MaxNibbleSize]uint64
	bytes   string // empty if the board fits the nibbles
}

// FromGrid makes a board from N rows of N cells. A cell is 0 if it is empty, or
// a power of two from 2. The tiles must add up to less than 2^31, so that no
// move can overflow an int.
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
			if tile < 0 || tile == 1 || tile&(tile-1) != 0 {
				return Board{}, fmt.Errorf("%w: row %d, column %d: %d is neither 0 nor a power of two from 2", ErrTile, row+1, column+1, tile)
			}
			if tile > math.MaxInt32-sum {
				return Board{}, fmt.Errorf("%w: row %d, column %d: %d brings the sum of the tiles to 2^31", ErrTile, row+1, column+1, tile)
			}
			sum += tile
		}
	}
	return pack(grid), nil
}

// pack chooses the form. There is one for each board, which is what makes == work.
func pack(grid [][]int) Board {
	fits := len(grid) <= form.MaxNibbleSize
	for _, row := range grid {
		for _, tile := range row {
			fits = fits && tile <= 1<<form.MaxNibble
		}
	}
	if !fits {
		return packBytes(grid)
	}
	b := Board{size: len(grid)}
	form.Nibbles(b.size).Pack(b.words(), grid, 1)
	return b
}

func packBytes(grid [][]int) Board {
	cells := make([]byte, len(grid)*len(grid))
	form.Bytes(len(grid)).Pack(cells, grid, 1)
	return Board{size: len(grid), bytes: string(cells)}
}

func (b *Board) words() []uint64 { return b.nibbles[:form.Nibbles(b.size).Len()] }

// Size returns the number of rows, and of columns.
func (b Board) Size() int { return b.size }

func (b *Board) contains(row, column int) bool {
	return 0 <= row && row < b.size && 0 <= column && column < b.size
}

// Tile returns the tile in a cell, counted from 0, or 0 if the cell is empty or
// outside the board.
func (b Board) Tile(row, column int) int {
	switch {
	case !b.contains(row, column):
		return 0
	case b.bytes != "":
		return 1 << b.bytes[row*b.size+column] &^ 1
	}
	return 1 << form.Nibbles(b.size).Cell(b.words(), row, column) &^ 1
}

// With returns the board with one cell changed, as a game does to add a tile.
// The rules of FromGrid apply.
func (b Board) With(row, column, tile int) (Board, error) {
	if !b.contains(row, column) {
		return Board{}, fmt.Errorf("%w: row %d, column %d is outside it, as N is %d", ErrShape, row+1, column+1, b.size)
	}
	grid := b.Grid()
	grid[row][column] = tile
	return FromGrid(grid)
}

// Grid returns the tiles as a new grid.
func (b Board) Grid() [][]int {
	grid := make([][]int, b.size)
	for row := range grid {
		grid[row] = make([]int, b.size)
		for column := range grid[row] {
			grid[row][column] = b.Tile(row, column)
		}
	}
	return grid
}

// Largest returns the largest tile, or 0 if there is none.
func (b Board) Largest() int {
	largest := 0
	for cell := range b.size * b.size {
		largest = max(largest, b.Tile(cell/b.size, cell%b.size))
	}
	return largest
}

// Hash returns a hash that is the same for equal boards, in every run and on every CPU.
func (b Board) Hash() uint64 {
	hash := mix(uint64(b.size))
	for _, word := range b.words() {
		hash = mix(hash ^ word)
	}
	for _, cell := range []byte(b.bytes) {
		hash = mix(hash ^ uint64(cell))
	}
	return hash
}

func mix(word uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15
	high, low := bits.Mul64(word+golden, golden)
	return high ^ low
}

// String returns the tiles, a row a line.
func (b Board) String() string {
	lines := make([]string, b.size)
	for i, row := range b.Grid() {
		lines[i] = strings.Trim(fmt.Sprint(row), "[]")
	}
	return strings.Join(lines, "\n")
}
