package form

import (
	"math/bits"

	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/lut"
)

// A row is up to 16 nibbles in a uint64, with column 0 in the lowest.
// A set of its cells is marked by the lowest bit of each.
const everyCell = 0x1111111111111111

const everyByte = 0x0101010101010101

func sumOfBytes(word uint64) int { return int(word * everyByte >> 56) } // which must be below 256

func tilesIn(row uint64) uint64 {
	row |= row >> 2
	return (row | row>>1) & everyCell
}

func holesIn(row uint64) uint64 { return tilesIn(row) ^ everyCell }

func cellsEqual(row uint64, e puzzle.Exponent) uint64 { return holesIn(row ^ uint64(e)*everyCell) }

// equalNeighbours marks each tile that equals the one to its right.
func equalNeighbours(row uint64) uint64 { return tilesIn(row) &^ tilesIn(row^row>>4) }

// reverse mirrors all 16 cells.
func reverse(row uint64) uint64 {
	const lowNibbles = 0x0F0F0F0F0F0F0F0F
	row = bits.ReverseBytes64(row)
	return row&lowNibbles<<4 | row>>4&lowNibbles
}

// reverseTiles mirrors a row without holes, and keeps it against the left wall.
func reverseTiles(row uint64) uint64 { return reverse(row << (bits.LeadingZeros64(row) & 60)) }

// squeeze closes the holes: each tile moves by the number of holes before it,
// in steps of 1, 2, 4 and 8 cells. The counts stay where they are, since a tile
// that has moved r cells has passed at most r holes, too few to change the
// higher bits of its count.
func squeeze(row uint64) uint64 {
	holesBefore := holesIn(row) << 4 * everyCell
	step := func(bit int) {
		moving := row & (holesBefore >> bit & everyCell * 15)
		row = row ^ moving | moving>>(4<<bit)
	}
	step(0)
	step(1)
	step(2)
	step(3)
	return row
}

// merge moves a row of n cells left, three cells and the pending tile at a time.
func merge(row uint64, n int) uint64 {
	merged, used, pending := uint64(0), 0, uint16(row&15)
	for row >>= 4; n > 1; row, n = row>>12, n-3 {
		entry := lut.Left(pending | uint16(row)<<4)
		settled, count := entry.Settled()
		merged |= uint64(settled) << (used & 63)
		used, pending = used+4*count, entry.Pending()
	}
	return merged | uint64(pending)<<(used&63)
}

// slideLongRow moves a row of n cells, and its mirror image, left. With the
// holes squeezed out, it shows when one trip through the table will do, or none.
// difference is zero just if both leave the same tiles in the same order.
func slideLongRow(row uint64, n int) (left, mirroredLeft, difference uint64) {
	row = squeeze(row)
	pairs := equalNeighbours(row)
	if pairs == 0 {
		return row, reverseTiles(row), 0
	}
	left = merge(row, n)
	if pairs&(pairs>>4) == 0 { // only three in a row pair differently from the other end
		return left, reverseTiles(left), 0
	}
	mirroredLeft = merge(reverseTiles(row), n)
	return left, mirroredLeft, mirroredLeft ^ reverseTiles(left)
}

// oddRuns marks the end of each run of odd length among marked cells of width bits each.
// evenCells marks every second cell, from the first.
func oddRuns(marks uint64, width int, evenCells uint64) uint64 {
	full, starts, ends := marks<<width-marks, marks&^(marks<<width), marks&^(marks>>width)
	fromEven := full &^ (full + starts&evenCells) // the carry clears each run that starts in an even cell
	return ends &^ (fromEven ^ evenCells)
}
