package form

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/lut"
)

// Bytes is the form for boards that outgrow Nibbles: a slice with a byte for each cell, row by
// row. Its value is N, and its methods do what those of Nibbles do.
type Bytes int

// Len returns the number of bytes in a board.
func (n Bytes) Len() int { return int(n * n) }

func (n Bytes) row(board []uint8, row int) []uint8 { return board[row*int(n):][:n] }

// Cell returns one cell.
func (n Bytes) Cell(board []uint8, row, column int) puzzle.Exponent {
	return puzzle.Exponent(n.row(board, row)[column])
}

// AppendWords appends the board to a key, with eight cells in a word.
func (Bytes) AppendWords(words []uint64, board []uint8) []uint64 {
	for len(board) > 0 {
		var cells [8]uint8
		board = board[copy(cells[:], board):]
		words = append(words, binary.LittleEndian.Uint64(cells[:]))
	}
	return words
}

// Pack writes a grid of tiles, from the smallest up.
func (n Bytes) Pack(dst []uint8, grid [][]int, smallest puzzle.Exponent) {
	for row, tiles := range grid {
		cells := n.row(dst, row)
		for column, tile := range tiles {
			cells[column] = uint8(CellOf(tile, smallest))
		}
	}
}

// Transpose swaps rows and columns.
func (n Bytes) Transpose(dst, board []uint8) {
	for row := range int(n) {
		for column, cell := range n.row(board, row) {
			dst[column*int(n)+row] = cell
		}
	}
}

// Slide writes the board moved left, and the mirrored board moved left.
func (n Bytes) Slide(left, mirroredLeft, board []uint8) (slid Slid) {
	var room [puzzle.MaxSize]uint8
	mirrored := room[:n]
	for i := range int(n) {
		row, near, far := n.row(board, i), n.row(left, i), n.row(mirroredLeft, i)
		copy(mirrored, row)
		slices.Reverse(mirrored)
		length := slideRow(near, row)
		slideRow(far, mirrored)

		slid.LeftChanged = slid.LeftChanged || !bytes.Equal(near, row)
		slid.RightChanged = slid.RightChanged || !bytes.Equal(far, mirrored)
		slid.Differ = slid.Differ || !areMirrorImages(near[:length], far[:length])
	}
	return slid
}

func areMirrorImages(a, b []uint8) bool {
	for i, cell := range a {
		if cell != b[len(b)-1-i] {
			return false
		}
	}
	return true
}

// slideRow writes a row moved left, and returns how many tiles it has then. It takes three cells
// at a time behind the pending tile, which is the last tile so far if that could still merge.
func slideRow(dst, row []uint8) (length int) {
	var from, to [puzzle.MaxSize + 4]uint8 // with room for whole steps
	copy(from[:], row)
	var pending uint8
	for at := 0; at < len(row); at += 3 {
		a, b, c := from[at], from[at+1], from[at+2]
		if fitsTheTable := max(pending, a, b, c) < uint8(MaxNibble); !fitsTheTable {
			var count int
			count, pending = mergeByHand(to[length:], pending, from[at:at+3])
			length += count
			continue
		}
		entry := lut.Left(uint16(pending) | uint16(a)<<4 | uint16(b)<<8 | uint16(c)<<12)
		settled, count := entry.Settled()
		to[length], to[length+1], to[length+2] = uint8(settled&15), uint8(settled>>4&15), uint8(settled>>8)
		length += count
		pending = uint8(entry.Pending())
	}
	if pending != 0 {
		to[length] = pending
		length++
	}
	copy(dst, to[:])
	return length
}

// mergeByHand does the table's work for tiles that are too large for the table. It writes the
// tiles that are settled, and returns their number and the new pending tile.
func mergeByHand(settled []uint8, pending uint8, cells []uint8) (count int, stillPending uint8) {
	for _, cell := range cells {
		switch {
		case cell == 0:
		case pending == 0:
			pending = cell
		case cell == pending:
			settled[count], pending = cell+1, 0
			count++
		default:
			settled[count], pending = pending, cell
			count++
		}
	}
	return count, pending
}

// Count counts the cells that hold e, which is not 0.
func (Bytes) Count(board []uint8, e puzzle.Exponent) int { return bytes.Count(board, []byte{byte(e)}) }

// Stranded counts the tiles of exponent e that each axis leaves unmerged.
func (n Bytes) Stranded(board []uint8, e puzzle.Exponent) (inColumns, inRows int) {
	count := n.Count(board, e)
	if count < 2 {
		return count, count
	}
	var pairsInColumns, pairsInRows int
	var waitsInColumn [puzzle.MaxSize]bool // The nearest tile above is an e without a partner.
	for row := range int(n) {
		waitsInRow := false
		for column, cell := range n.row(board, row) {
			if cell == 0 {
				continue
			}
			isWanted := cell == uint8(e)
			if isWanted && waitsInRow {
				pairsInRows++
			}
			if isWanted && waitsInColumn[column] {
				pairsInColumns++
			}
			waitsInRow = isWanted && !waitsInRow
			waitsInColumn[column] = isWanted && !waitsInColumn[column]
		}
	}
	return count - 2*pairsInColumns, count - 2*pairsInRows
}

// CanMerge reports whether a board that was moved left has equal neighbours in a row.
func (n Bytes) CanMerge(board []uint8) bool {
	for i := range int(n) {
		row := n.row(board, i)
		for column, cell := range row[1:] {
			if cell != 0 && cell == row[column] {
				return true
			}
		}
	}
	return false
}

// Outline gives the number of tiles that a move to the left leaves in each row; and for
// a row that holds e, the place of the first such tile after the move, from 1.
func (n Bytes) Outline(board []uint8, e puzzle.Exponent, lengths, places []uint8) {
	for i := range int(n) {
		row := n.row(board, i)
		lengths[i] = uint8(slideRow(nil, row))
		if column := bytes.IndexByte(row, byte(e)); column >= 0 {
			places[i] = 1 + uint8(slideRow(nil, row[:column]))
		}
	}
}
