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
// Proof: with less than half the target to spare, there is never the mass for a third half. So
// only the merging of the two halves can make the target. Let the halves lie in different
// columns. The slot's own move is vertical, and so merges neither half. A tile that does not
// merge parts its column in two, and each part merges on its own. So the outline is exact for
// both of the slot's moves.
//
// Two tiles in different columns merge only by a move across the columns, once the tiles are
// level with nothing between them; and likewise for rows. With three moves left, the halves must
// be level after the slot's move, or after one more move along their columns or their rows.
// mayComeLevel decides whether they can be. (If the halves are level in one row with a tile
// between them, no horizontal move takes that tile away.)
func (w *worker) meetingBound(level int, n *kernel.Node) kernel.Slots {
	half, open := w.goal.target-1, n.Open
	for rest := open; rest != 0; {
		outlined := w.kernel.Outline(level, rest, half, &w.outlines)
		for i := range outlined {
			slot, outline := rest.First(), &w.outlines[i&1]
			lacksThirdHalf := int(n.Spare[slot]) < half.Tile()
			areInTwoColumns := outline.Columns == 2
			if lacksThirdHalf && areInTwoColumns && !mayComeLevel(outline) {
				open &^= slot.Alone()
			}
			rest = rest.Rest()
		}
	}
	return open
}

// mayComeLevel reports whether, on some approach, the two halves are level with nothing
// between them, or may be so after the next move.
//
// Proof: a move leaves between half and all of any run of tiles. So the halves can come to one
// distance from the wall only if neither has over twice as many tiles ahead of it as the other.
// The columns or rows between the halves must end short of that distance. They can do so only if
// none has over twice as many tiles as lie ahead of either half.
func mayComeLevel(o *kernel.Outline) bool {
	// Each approach has a byte, and all are compared at once. A byte keeps its top bit through
	// the subtraction just if a ≤ 2b.
	const topBits = 0x8080808080808080 >> (8 * (8 - kernel.Approaches))
	atMostTwice := func(a, b uint64) uint64 { return ((2 * b) | topBits) - a }

	first, second, between := word(&o.First), word(&o.Second), word(&o.Between)
	mayBeLevel := atMostTwice(first, second) & atMostTwice(second, first)
	mayBeClear := atMostTwice(between, first) & atMostTwice(between, second)
	return mayBeLevel&mayBeClear&topBits != 0
}

func word(bytes *[8]uint8) uint64 { return binary.LittleEndian.Uint64(bytes[:]) }
