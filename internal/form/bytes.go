package form

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// MaxSize is the largest N.
const MaxSize = 20

// Bytes is the form for every board that Nibbles cannot hold: one byte a cell,
// row by row.
type Bytes int

// Len returns the number of bytes in a board.
func (n Bytes) Len() int { return int(n * n) }

func (n Bytes) row(board []byte, row int) []byte { return board[row*int(n):][:n] }

// Cell returns one cell.
func (n Bytes) Cell(board []byte, row, column int) Exponent {
	return Exponent(n.row(board, row)[column])
}

// Pack writes a grid of tiles, doubled 0 or 1 times.
func (n Bytes) Pack(dst []byte, grid [][]int, doublings int) {
	for i, tiles := range grid {
		row := n.row(dst, i)
		for column, tile := range tiles {
			row[column] = byte(exponentOf(tile, doublings))
		}
	}
}

// one is 1 for true. The loops below count with it, as a branch on a cell's
// value is mispredicted half the time.
func one(condition bool) byte {
	if condition {
		return 1
	}
	return 0
}

// Slide writes the board moved left, and the mirrored board moved left.
func (n Bytes) Slide(left, mirroredLeft, board []byte) Slid {
	clear(left)
	clear(mirroredLeft)
	var slid Slid
	for i := range int(n) {
		row, a, b := n.row(board, i), n.row(left, i), n.row(mirroredLeft, i)
		var buffer [MaxSize]byte
		count := 0
		for _, cell := range row {
			buffer[count] = cell
			count += int(one(cell != 0))
		}
		tiles := buffer[:count]
		remaining, hasTriple := mergeBytes(a, tiles)
		for k, tile := range a[:remaining] {
			b[remaining-1-k] = tile
		}
		if hasTriple { // only three in a row pair differently from the other end
			var fromRight [MaxSize]byte
			slices.Reverse(tiles)
			mergeBytes(fromRight[:], tiles)
			slid.Differ = slid.Differ || !bytes.Equal(b, fromRight[:n])
			copy(b, fromRight[:])
		}
		slid.LeftChanged = slid.LeftChanged || remaining < count || slices.Contains(row[:count], 0)
		slid.RightChanged = slid.RightChanged || remaining < count || slices.Contains(row[int(n)-count:], 0)
	}
	return slid
}

// mergeBytes writes a row of tiles moved left, and says how many remain and
// whether three equal ones followed each other.
func mergeBytes(dst, tiles []byte) (remaining int, hasTriple bool) {
	var previous, merged, triple byte
	for _, tile := range tiles {
		equal := one(tile == previous)
		triple |= equal & merged
		merged = equal &^ merged
		remaining -= int(merged)
		dst[remaining] = tile + merged
		remaining, previous = remaining+1, tile
	}
	return remaining, triple != 0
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
	for i := range int(n) {
		for k, cell := range n.row(board, i) {
			dst[k*int(n)+i] = cell
		}
	}
}

// StrandedInColumns counts the tiles of exponent e that a vertical move leaves unmerged.
func (n Bytes) StrandedInColumns(board []byte, e Exponent) int {
	stranded := 0
	for column := 0; column < int(n); column += 8 {
		var waiting, counts uint64
		for at := column; at < len(board); at += int(n) {
			cells := wordAt(board, at)
			other := nonzeroBytes(cells ^ uint64(e)*everyByte)
			blocked := waiting & other & nonzeroBytes(cells)
			counts += blocked
			waiting ^= other ^ everyByte | blocked
		}
		inRow := uint64(1)<<(8*min(int(n)-column, 8)) - 1
		stranded += int((counts + waiting) & inRow * everyByte >> 56)
	}
	return stranded
}

// Eight cells fit a word, in which a set of them is marked by the lowest bit of each.
const everyByte = 0x0101010101010101

func nonzeroBytes(cells uint64) uint64 { return (cells + 0x7F*everyByte) >> 7 & everyByte }

// wordAt reads eight cells, or as many as there are.
func wordAt(board []byte, at int) uint64 {
	if at+8 <= len(board) {
		return binary.LittleEndian.Uint64(board[at:])
	}
	var last [8]byte
	copy(last[:], board[at:])
	return binary.LittleEndian.Uint64(last[:])
}

// StrandedInRows does so for a horizontal move of a board that was moved left.
func (n Bytes) StrandedInRows(board []byte, e Exponent) int {
	stranded := 0
	for i := range int(n) {
		// A multiplication gathers the marks of eight cells into one byte.
		var marks uint32
		for column := 0; column < int(n); column += 8 {
			equal := nonzeroBytes(wordAt(board, i*int(n)+column)^uint64(e)*everyByte) ^ everyByte
			marks |= uint32(equal*0x0102040810204080>>56) << column
		}
		stranded += oddRuns(uint64(marks&(1<<n-1)), 1, 0x55555)
	}
	return stranded
}

// Holds reports whether some cell has the exponent e, which is not 0.
func (Bytes) Holds(board []byte, e Exponent) bool { return bytes.IndexByte(board, byte(e)) >= 0 }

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
