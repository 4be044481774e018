package form

import (
	"bytes"
	"encoding/binary"
	"math/bits"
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

// Pack writes a grid of tiles, doubled 0 or 1 times.
func (n Bytes) Pack(dst []byte, grid [][]int, doublings int) {
	for i, tiles := range grid {
		row := n.row(dst, i)
		for column, tile := range tiles {
			row[column] = byte(cellOf(tile, doublings))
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

// Stranded counts the tiles of exponent e that each axis leaves unmerged.
func (n Bytes) Stranded(board []byte, e puzzle.Exponent) (inColumns, inRows int) {
	var inRow [puzzle.MaxSize]uint32 // a bit for each such tile
	board = n.usedRows(board)
	for column := 0; column < int(n); column += 8 {
		var waiting, counts uint64
		inside := uint64(1)<<(8*min(int(n)-column, 8)) - 1
		for row, at := 0, column; at < len(board); row, at = row+1, at+int(n) {
			cells := wordAt(board, at) & inside
			equal := nonzeroBytes(cells^uint64(e)*everyByte) ^ everyByte
			blocked := waiting & nonzeroBytes(cells) &^ equal
			counts, waiting = counts+blocked, waiting^(equal|blocked)
			inRow[row] |= uint32(equal*0x0102040810204080>>56) << (column & 31) // which gathers the marks in a byte
		}
		inColumns += sumOfBytes(counts + waiting)
	}
	for row := 0; row < puzzle.MaxSize; row += 2 {
		inRows += bits.OnesCount64(oddRuns(uint64(inRow[row])|uint64(inRow[row+1])<<32, 1, 0x55*everyByte))
	}
	return inColumns, inRows
}

// usedRows leaves off the empty rows at the end, of which there often are some after a move or two.
func (n Bytes) usedRows(board []byte) []byte {
	var empty [puzzle.MaxSize]byte
	for len(board) > 0 && bytes.Equal(board[len(board)-int(n):], empty[:n]) {
		board = board[:len(board)-int(n)]
	}
	return board
}

// Eight cells fit a word, in which a set of them is marked by the lowest bit of each.
const everyByte = 0x0101010101010101

func sumOfBytes(word uint64) int { return int(word * everyByte >> 56) } // which must be below 256

func nonzeroBytes(cells uint64) uint64 { return (cells + 0x7F*everyByte) >> 7 & everyByte }

// wordAt reads eight cells, or as many as there are.
func wordAt(board []byte, at int) (word uint64) {
	if at+8 <= len(board) {
		return binary.LittleEndian.Uint64(board[at:])
	}
	for i := len(board) - 1; i >= at; i-- {
		word = word<<8 | uint64(board[i])
	}
	return word
}

// Holds reports whether some cell has the exponent e, which is not 0.
func (Bytes) Holds(board []byte, e puzzle.Exponent) bool { return bytes.IndexByte(board, byte(e)) >= 0 }

// CanMerge reports whether a board that was moved left has equal neighbours in a row.
func (n Bytes) CanMerge(board []byte) bool {
	for i := range int(n) {
		row := n.row(board, i)
		for k := 1; k < len(row) && row[k] != 0; k++ {
			if row[k] == row[k-1] {
				return true
			}
		}
	}
	return false
}
