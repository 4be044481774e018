package form

import (
	"math/bits"
	"slices"

	"github.com/max2048/max2048/internal/puzzle"
)

// The limits of the nibble form. Two tiles of MaxNibble do not merge in it.
const (
	MaxNibbleSize                 = 16
	MaxNibble     puzzle.Exponent = 15
)

// Nibbles is the form for N ≤ 16, with four bits a cell. From the high bit down:
//
//	N ≤ 4   one word    [ row 3 | row 2 | row 1 | row 0 ]    16 bits a row
//	N = 5   128 bits    [ 0 | row 4 | … | row 0 ]            20 bits a row
//	N ≤ 16  a word a row, in 8 or 16 words
//	a row               [ … | column 1 | column 0 ]
//
// Every bit outside the board is zero. Its methods work on slices of Len words, of
// which none may overlap.
type Nibbles int

// Len returns the number of words in a board.
func (n Nibbles) Len() int {
	switch {
	case n <= 4:
		return 1
	case n == 5:
		return 2
	case n <= 8:
		return 8
	}
	return 16
}

// rows returns the board a word a row: as it is, or spread out in spare.
func (n Nibbles) rows(board []uint64, spare *[5]uint64) []uint64 {
	switch {
	case n <= 4:
		const mask = 0xFFFF
		spare[0], spare[1], spare[2], spare[3] = board[0]&mask, board[0]>>16&mask, board[0]>>32&mask, board[0]>>48
	case n == 5:
		const mask = 0xFFFFF
		low, high := board[0], board[1]
		spare[0], spare[1], spare[2], spare[3], spare[4] = low&mask, low>>20&mask, low>>40&mask, (low>>60|high<<4)&mask, high>>16
	default:
		return board[:n]
	}
	return spare[:n]
}

// rowsFor returns where to write the rows of dst, before a call of gather.
func (n Nibbles) rowsFor(dst []uint64, spare *[5]uint64) []uint64 {
	if n <= 5 {
		return spare[:n]
	}
	clear(dst[n:])
	return dst[:n]
}

func (n Nibbles) gather(dst []uint64, spare *[5]uint64) {
	switch {
	case n <= 4:
		dst[0] = spare[0] | spare[1]<<16 | spare[2]<<32 | spare[3]<<48
	case n == 5:
		dst[0], dst[1] = spare[0]|spare[1]<<20|spare[2]<<40|spare[3]<<60, spare[3]>>4|spare[4]<<16
	}
}

func (n Nibbles) mirrorRow(row uint64) uint64 { return reverse(row) >> ((64 - 4*n) & 63) }

// place returns the word of a cell, and its lowest bit there.
func (n Nibbles) place(row, column int) (word, shift int) {
	bit := 64*row + 4*column
	if n <= 5 {
		bit = 4 * (max(int(n), 4)*row + column)
	}
	return bit >> 6, bit & 63
}

// Cell returns one cell.
func (n Nibbles) Cell(board []uint64, row, column int) puzzle.Exponent {
	word, shift := n.place(row, column)
	return puzzle.Exponent(board[word] >> shift & 15)
}

// AppendWords appends the board to a key.
func (Nibbles) AppendWords(words, board []uint64) []uint64 { return append(words, board...) }

// Pack writes a grid of tiles, from the smallest up.
func (n Nibbles) Pack(dst []uint64, grid [][]int, smallest puzzle.Exponent) {
	var spare [5]uint64
	rows := n.rowsFor(dst, &spare)
	for i, tiles := range grid {
		var row uint64
		for _, tile := range slices.Backward(tiles) {
			row = row<<4 | CellOf(tile, smallest)
		}
		rows[i] = row
	}
	n.gather(dst, &spare)
}

// Slide writes the board moved left, and the mirrored board moved left.
func (n Nibbles) Slide(left, mirroredLeft, board []uint64) Slid {
	switch {
	case n <= 4:
		return slideWord(&left[0], &mirroredLeft[0], board[0], int(n))
	case n <= 8:
		return n.slideShortRows(left, mirroredLeft, board)
	}
	var leftChanges, rightChanges, differences uint64
	rows := board[:n]
	for len(rows) > 0 && rows[len(rows)-1] == 0 { // as they often are after a move or two
		rows = rows[:len(rows)-1]
	}
	for i, row := range rows {
		a, b, difference := slideLongRow(row, int(n))
		left[i], mirroredLeft[i] = a, b
		leftChanges, rightChanges, differences = leftChanges|(a^row), rightChanges|(b^n.mirrorRow(row)), differences|difference
	}
	clear(left[len(rows):])
	clear(mirroredLeft[len(rows):])
	return Slid{leftChanges != 0, rightChanges != 0, differences != 0}
}

// slideShortRows sends the holes through the table too, and so has no branch on a cell.
func (n Nibbles) slideShortRows(left, mirroredLeft, board []uint64) Slid {
	var spare [3][5]uint64
	lefts, rights := n.rowsFor(left, &spare[0]), n.rowsFor(mirroredLeft, &spare[1])
	var leftChanges, rightChanges, differences uint64
	for i, row := range n.rows(board, &spare[2]) {
		mirrored := n.mirrorRow(row)
		a, b := merge(row, int(n)), merge(mirrored, int(n))
		lefts[i], rights[i] = a, b
		leftChanges, rightChanges, differences = leftChanges|(a^row), rightChanges|(b^mirrored), differences|(b^reverseTiles(a))
	}
	n.gather(left, &spare[0])
	n.gather(mirroredLeft, &spare[1])
	return Slid{leftChanges != 0, rightChanges != 0, differences != 0}
}

// Mirror swaps left and right.
func (n Nibbles) Mirror(dst, board []uint64) {
	var spare [2][5]uint64
	mirrored := n.rowsFor(dst, &spare[0])
	for i, row := range n.rows(board, &spare[1]) {
		mirrored[i] = n.mirrorRow(row)
	}
	n.gather(dst, &spare[0])
}

// Transpose swaps rows and columns.
func (n Nibbles) Transpose(dst, board []uint64) {
	switch {
	case n <= 4:
		dst[0] = transpose4(board[0])
	case n == 5:
		turned := transpose5(uint128{board[0], board[1]})
		dst[0], dst[1] = turned.low, turned.high
	default:
		copy(dst, board)
		transposeRows(dst)
	}
}

// Stranded counts the tiles of exponent e that each axis leaves unmerged.
func (n Nibbles) Stranded(board []uint64, e puzzle.Exponent) (inColumns, inRows int) {
	if e > MaxNibble {
		return 0, 0
	}
	if n <= 4 {
		return strandedInWord(board[0], e)
	}
	var waiting uint64
	var columns uint64 // counts by nibble: to 8 at most
	var rows uint64    // by byte, as two neighbouring cells cannot both end a run
	for _, row := range n.rows(board, new([5]uint64)) {
		equal := cellsEqual(row, e)
		blocked, ends := waiting&tilesIn(row)&^equal, oddRuns(equal, 4, everyByte)
		columns, rows, waiting = columns+blocked, rows+(ends|ends>>4)&everyByte, waiting^(equal|blocked)
	}
	const lowNibbles = 0x0F * everyByte
	columns += waiting
	return sumOfBytes(columns&lowNibbles + columns>>4&lowNibbles), sumOfBytes(rows)
}

// Count counts the cells that hold e, which is not 0.
func (Nibbles) Count(board []uint64, e puzzle.Exponent) int {
	if e > MaxNibble {
		return 0
	}
	var byByte uint64
	for _, word := range board {
		marks := cellsEqual(word, e)
		byByte += (marks + marks>>4) & (0x0F * everyByte)
	}
	return sumOfBytes(byByte>>8) + int(byByte&0xFF) // all eight could make 256
}

// Outline gives the number of tiles that a move to the left leaves in each row; and for
// a row that holds e, the place of the first such tile after the move, from 1.
func (n Nibbles) Outline(board []uint64, e puzzle.Exponent, lengths, places []uint8) {
	tilesAfter := func(row uint64) uint8 { return uint8(bits.Len64(merge(row, int(n)))+3) / 4 }
	for i, row := range n.rows(board, new([5]uint64)) {
		lengths[i] = tilesAfter(row)
		if marks := cellsEqual(row, e); marks != 0 {
			places[i] = 1 + tilesAfter(row&(marks&-marks-1))
		}
	}
}

// CanMerge reports whether a board that was moved left has equal neighbours in a row.
func (n Nibbles) CanMerge(board []uint64) bool {
	if n <= 4 {
		return equalNeighbours(board[0])&(0x0111*everyRow) != 0
	}
	var pairs uint64
	for _, row := range n.rows(board, new([5]uint64)) {
		pairs |= equalNeighbours(row)
	}
	return pairs != 0
}
