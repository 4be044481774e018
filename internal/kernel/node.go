package kernel

import "github.com/max2048/max2048/internal/puzzle"

// A Node is what is known of a level's slots before they are expanded. The kernel
// writes every field, and the search only reads them.
type Node struct {
	// Spare is, for each slot, the mass that can still be lost after a move on its
	// axis: the Spare of the slot that led here, less the tiles on the floor that
	// the move strands, or leaves unmerged. Opposite moves strand equally many.
	Spare [4]int32
	// Largest is the largest tile on the boards. Ahead is that too, or a larger
	// one that the next move makes, where a kernel sees that at little cost.
	// Level 0 need have neither.
	Largest, Ahead puzzle.Exponent
	// Open holds the slots that are worth trying: their Spare is not negative,
	// and no rule of rules.go has closed them.
	Open Slots
	// Floor is the smallest tile that can still become part of the target. It
	// rises by one a level. While it is negative, no tile is on it.
	Floor puzzle.Exponent
}

// Probed is what a probe finds.
type Probed struct {
	// First is the largest of the four Spare that expanding the first slot would
	// give. If it is negative, the slot is a dead end.
	First int32
	// Second is the same for the second slot, or for the first if there is no other.
	// A kernel looks at it only where that costs little, and else gives 0 or more.
	Second int32
}
