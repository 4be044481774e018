package form

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/max2048/max2048/internal/puzzle"
)

// Bytes is the form for every board that Nibbles cannot hold: one byte a cell,
// row by row.
type Bytes int

// Len returns the number of bytes in a board.
func (n Bytes) Len() int { return int(n * n) }

func (n Bytes) row(board []byte, row int) []byte { return board[row*int(n):][:n] }

// Cell returns one cell.
func (n Bytes) Cell(board []byte, row, column int) puzzle.Exponent {
	return puzzle.Exponent(n.row(board, row)[column])
}

// Pack writes a grid of tiles, from the smallest up.
func (n Bytes) Pack(dst []byte, grid [][]int, smallest puzzle.Exponent) {
	for i, tiles := range grid {
		row := n.row(dst, i)
		for column, tile := range tiles {
			row[column] = byte(CellOf(tile, smallest))
		}
	}
}

// Slide writes the board moved left, and the mirrored board moved left.
func (n Bytes) Slide(left, mirroredLeft, board []byte) Slid {
	var slid Slid
	used := len(n.usedRows(board))
	clear(left[used:])
	clear(mirroredLeft[used:])
	for i := 0; i*int(n) < used; i++ {
		row, a, b := n.row(board, i), n.row(left, i), n.row(mirroredLeft, i)
		var merged paddedRow
		count, hasTriple := merged.fill(row)
		copy(a, merged[rowPadding:])
		reversed := merged.reversed(count)
		copy(b, reversed[:])
		if hasTriple { // only three in a row pair differently from the other end
			var mirrored, fromRight paddedRow
			copy(mirrored[rowPadding:], row)
			backwards := mirrored.reversed(len(row))
			fromRight.fill(backwards[:n])
			slid.Differ = slid.Differ || !bytes.Equal(b, fromRight[rowPadding:][:n])
			copy(b, fromRight[rowPadding:])
		}
		slid.LeftChanged = slid.LeftChanged || !bytes.Equal(a, row)
		slid.RightChanged = slid.RightChanged || !bytes.Equal(merged[rowPadding+count-int(n):][:n], row)
	}
	return slid
}

// A paddedRow is a row between empty cells, so that it can be read a word at a time.
type paddedRow [64]byte

const rowPadding = 24

// fill writes a row moved left, and says how many tiles remain and whether three
// equal ones followed each other. It has no branch on a cell, which would be
// mispredicted half the time.
func (p *paddedRow) fill(row []byte) (count int, hasTriple bool) {
	const none = 0xFF
	end, last, merged, triple := uint(rowPadding), uint(none), uint(0), uint(0)
	for _, c := range row {
		cell := uint(c)
		isTile, equal := (cell+0xFF)>>8, ((cell^last)-1)>>8&1
		merges := equal &^ merged
		triple |= equal & merged
		p[(end-merges)%uint(len(p))] = byte(cell + merges)
		end += isTile - merges
		merged, last = merged&^isTile|merges, last&(isTile-1)|cell
	}
	return int(end - rowPadding), triple != 0
}

// reversed returns the first count cells, last first.
func (p *paddedRow) reversed(count int) (cells [rowPadding]byte) {
	for at := 0; at < rowPadding; at += 8 {
		binary.BigEndian.PutUint64(cells[at:], binary.LittleEndian.Uint64(p[rowPadding+count-8-at:]))
	}
	return cells
}

// Mirror swaps left and right.
func (n Bytes) Mirror(dst, board []byte) {
	copy(dst, board)
	for i := range int(n) {
		slices.Reverse(n.row(dst, i))
	}
}

// Transpose swaps rows and columns.
func (n Bytes) Transpose(dst, board []byte) {
	if n < 8 {
		for i, cell := range board {
			dst[i%int(n)*int(n)+i/int(n)] = cell
		}
		return
	}
	// Blocks of 8×8; the last ones overlap those before them.
	size := int(n)
	for top := 0; top < size; top += 8 {
		for left := 0; left < size; left += 8 {
			row, column := min(top, size-8), min(left, size-8)
			transposeBlock(dst[column*size+row:], board[row*size+column:], size)
		}
	}
}

// usedRows leaves off the empty rows at the end, of which there often are some after a move or two.
func (n Bytes) usedRows(board []byte) []byte {
	var empty [puzzle.MaxSize]byte
	for len(board) > 0 && bytes.Equal(board[len(board)-int(n):], empty[:n]) {
		board = board[:len(board)-int(n)]
	}
	return board
}
