package solver

import (
	"errors"
	"fmt"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/search"
)

// The limits of the input.
const (
	MaxSize  = puzzle.MaxSize  // 20
	MaxDepth = puzzle.MaxDepth // 64
	MaxTile  = 1 << 20
)

// Every error about the input wraps one of these. The first two are package bitboard's too.
var (
	ErrShape  = bitboard.ErrShape
	ErrTile   = bitboard.ErrTile
	ErrDepth  = errors.New("bad depth")
	ErrOption = errors.New("bad option")
)

// A CellError reports the first cell that is neither empty nor a tile. It wraps ErrTile.
type CellError struct {
	Row, Column int // indices into the grid; the message counts from 1
	Value       int
}

func (e *CellError) Error() string {
	return fmt.Sprintf("row %d, column %d: %d is not a tile; tiles are powers of two from 1 to %d, and 0 is empty",
		e.Row+1, e.Column+1, e.Value, MaxTile)
}

// Unwrap returns ErrTile.
func (e *CellError) Unwrap() error { return ErrTile }

// check returns the engine that the options choose.
func (o *Options) check() (*search.Engine, error) {
	if o.Threads < 0 || o.MemoryLimit < 0 {
		return nil, fmt.Errorf("%w: Threads is %d and MemoryLimit %d, but neither may be negative", ErrOption, o.Threads, o.MemoryLimit)
	}
	return engineFor(o.Kernel)
}

// inRange checks all that a kernel relies on before it summarizes a grid.
func inRange(grid [][]int, depth int) bool {
	return 1 <= len(grid) && len(grid) <= MaxSize && 0 <= depth && depth <= MaxDepth
}

// wellFormed checks the rest.
func wellFormed(summary kernel.Summary) bool { return summary.Seen < 2*MaxTile }

func checkDepth(depth, least int) error {
	if depth < least || depth > MaxDepth {
		return fmt.Errorf("%w: %d is not from %d to %d", ErrDepth, depth, least, MaxDepth)
	}
	return nil
}

// maxSum is that of the heaviest legal grid, and so of any board that moves make from one.
const maxSum = MaxSize * MaxSize * MaxTile

func checkBoard(board *form.Board) error {
	switch {
	case board.Size() == 0:
		return fmt.Errorf("%w: it is the zero Board, which has no cells", ErrShape)
	case board.Sum() > maxSum:
		return fmt.Errorf("%w: the tiles add up to %d, but the limit is %d", ErrTile, board.Sum(), maxSum)
	}
	return nil
}

// inputError says what is wrong with an input that fails either check.
func inputError(grid [][]int, depth int) error {
	if len(grid) < 1 || len(grid) > MaxSize {
		return fmt.Errorf("%w: it has %d rows, but N is from 1 to %d", ErrShape, len(grid), MaxSize)
	}
	for row, cells := range grid {
		if len(cells) != len(grid) {
			return fmt.Errorf("%w: row %d has %d columns, but N is %d", ErrShape, row+1, len(cells), len(grid))
		}
	}
	if err := checkDepth(depth, 0); err != nil {
		return err
	}
	for row, cells := range grid {
		for column, cell := range cells {
			if cell < 0 || cell > MaxTile || cell&(cell-1) != 0 {
				return &CellError{Row: row, Column: column, Value: cell}
			}
		}
	}
	return fmt.Errorf("%w: the grid changed during the call", ErrTile)
}
