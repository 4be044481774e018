package kernel

// An Outline is the little that the meeting bound needs to know of a slot: where two
// marked tiles lie after its move. It has a byte for each approach, which is one of
// the slot's two moves and then a direction for the next.
//
// Take the slot's axis to be vertical, and its near move to be up. The approaches are up, down,
// up then left, down then left, up then right, and down then right. The first two go
// on as they began; the other vertical move would meet the tiles in the same order.
type Outline struct {
	// First and Second count the tiles ahead of each marked tile, in the column or row of the
	// next move and towards its wall. First is in the column further left.
	First, Second [8]uint8
	// Between counts the tiles of the fullest column or row between those two, or is 0 if there is none.
	Between [8]uint8
	// Columns is the number of columns that hold a marked tile before the move. The
	// rest means nothing unless that is two, and they hold one each, and the move
	// makes no more.
	Columns uint64
}

// Approaches is the number of bytes in use in each array of an Outline. The others are 0.
const Approaches = 6
