package search

import (
	"encoding/binary"

	"github.com/max2048/max2048/internal/kernel"
)

// meetingMoves is the number of moves left at which the meeting bound applies.
const meetingMoves = 3

// meetingBound returns the open slots of a node, less those in which the two halves of
// the target cannot meet within three moves.
//
// Proof: with less than half the target to spare, there is never the mass for a third
// half. So if two lie in different columns, only their merging can make the target.
// The slot's own move is vertical, and merges neither; and such a tile parts its
// column in two, which merge on their own. So the outline is exact for both moves.
// Two tiles in different columns or rows merge only by a move across those, once they
// are level with nothing between. They must be so after the slot's move, or after
// one more along their columns or their rows; and see mayComeLevel. (If they are level
// in one row with a tile between, no horizontal move takes that away.)
func (w *worker) meetingBound(level int, n *kernel.Node) kernel.Slots {
	half, open := w.goal.target-1, n.Open
	for rest := open; rest != 0; {
		for i := range w.kernel.Outline(level, rest, half, &w.outlines) {
			slot, outline := rest.First(), &w.outlines[i&1]
			if int(n.Spare[slot]) < half.Tile() && outline.Columns == 2 && !mayComeLevel(outline) {
				open &^= slot.Alone()
			}
			rest = rest.Rest()
		}
	}
	return open
}

// mayComeLevel reports whether, on some approach, the marked tiles are level with nothing
// between, or may be so after the next move.
//
// Proof: a move leaves between half and all of any run of tiles. So the two can come
// to one distance from the wall only if neither has over twice as many tiles ahead as
// the other; and the columns or rows between must end short of that distance, which they can
// only if none has over twice as many either.
func mayComeLevel(o *kernel.Outline) bool {
	const topBits = 0x8080808080808080 >> (8 * (8 - kernel.Approaches))
	first, second, between := word(&o.First), word(&o.Second), word(&o.Between)
	// A byte keeps its top bit through the subtraction just if a ≤ 2b.
	atMostTwice := func(a, b uint64) uint64 { return ((2 * b) | topBits) - a }
	return atMostTwice(first, second)&atMostTwice(second, first)&atMostTwice(between, first)&atMostTwice(between, second)&topBits != 0
}

func word(bytes *[8]uint8) uint64 { return binary.LittleEndian.Uint64(bytes[:]) }
