package form

import (
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/lut"
)

// A board of up to 4×4 is one word, and much can be done to all its rows at once.
const everyRow = 0x0001_0001_0001_0001

// mirrorWord reverses each row of four cells.
func mirrorWord(board uint64) uint64 {
	const lowBytes, lowNibbles = 0x00FF * everyRow, 0x0F0F * everyRow
	board = board&lowBytes<<8 | board>>8&lowBytes
	return board&lowNibbles<<4 | board>>4&lowNibbles
}

func moveWordLeft(board uint64) uint64 {
	row := func(shift int) uint64 { return uint64(lut.Left(uint16(board>>shift)).Row()) << shift }
	return row(0) | row(16) | row(32) | row(48)
}

func slideWord(left, mirroredLeft *uint64, board uint64, n int) Slid {
	mirrored := mirrorWord(board) >> ((16 - 4*n) & 15)
	*left, *mirroredLeft = moveWordLeft(board), moveWordLeft(mirrored)

	// Turn each row of left round, and drop the holes that then come first.
	turned := mirrorWord(*left)
	for _, cells := range [...]int{2, 1} {
		tiles := tilesIn(turned)
		isLate := ^(tiles | tiles>>(4*(cells-1))) & everyRow
		late := turned & (isLate<<16 - isLate)
		turned ^= late ^ late>>(4*cells)
	}
	return Slid{*left != board, *mirroredLeft != mirrored, turned != *mirroredLeft}
}

func strandedInWord(board uint64, e puzzle.Exponent) (inColumns, inRows int) {
	equal, holes := cellsEqual(board, e), holesIn(board)
	// A tile completes a pair if one is waiting above it, or to its left.
	var below, beside uint64
	for waiting, step := equal&0xFFFF, 1; step < 4; step++ {
		waiting <<= 16
		below |= waiting & equal
		waiting = waiting&holes | equal&^waiting&(0xFFFF<<(16*step))
		beside |= (equal &^ beside) << 4 & equal & (everyRow << (4 * step))
	}
	count := func(marks uint64) int { return sumOfBytes((marks + marks>>4) & (0x0F * everyByte)) }
	return count(equal) - 2*count(below), count(equal) - 2*count(beside)
}
