// Package lut holds the left-merge table behind the packed board. It is static
// data: nothing is built at start-up.
//
// The table is indexed by four cells of four bits each, with the cell at the
// wall in the lowest bits. A cell is its tile's exponent, or 0 if it is empty.
// Two cells of 15 do not merge, since their sum would not fit a cell.
package lut

//go:generate go run -C ../gen . lut

// An Entry is the result of sliding four cells to the left.
type Entry uint32

// The bits of an Entry:
//
//	  17-16     15-12      11-0
//	[ count | pending | settled cells ]
const (
	pendingShift = 12
	countShift   = 16
)

// Left slides four cells to the left.
func Left(cells uint16) Entry { return table[cells] }

// Row returns the four cells after the slide.
func (e Entry) Row() uint16 {
	cells, count := e.Settled()
	return cells | e.Pending()<<(4*count&15)
}

// Settled returns the tiles that no further tile could merge with, and how
// many they are: three at most.
func (e Entry) Settled() (cells uint16, count int) {
	return uint16(e) & (1<<pendingShift - 1), int(e >> countShift)
}

// Pending returns the last tile if it could still merge, and 0 otherwise. To
// slide a longer row, look it up again in front of the next three cells.
func (e Entry) Pending() uint16 { return uint16(e) >> pendingShift }
