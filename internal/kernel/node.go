package kernel

import "github.com/max2048/max2048/internal/puzzle"

// A Node is what is known of a level's slots before they are expanded. The kernel
// writes every field, and the search only reads them.
type Node struct {
	// Spare is, for each slot, the mass that can still be lost after a move on its
	// axis: the Spare of the slot that led here, less the tiles on the floor that
	// the move strands, or leaves unmerged. Opposite moves strand equally many.
	Spare [4]int32
	// Largest is the largest tile on the boards. Foreseen is that too, or a larger
	// one that the next move makes, where a kernel sees that at little cost.
	// Level 0 need have neither.
	Largest, Foreseen puzzle.Exponent
	// Open holds the slots that are worth trying: their Spare is not negative,
	// and no rule of rules.go has closed them.
	Open Slots
	// Floor is the smallest tile that can still become part of the target. It
	// rises by one a level. While it is negative, no tile is on it.
	Floor puzzle.Exponent
	// Ready is 0, or the slots that remain after the last expansion at this level, if the
	// kernel has expanded the first of those slots in the same call. Such a slot is not worth a probe.
	Ready Slots
}

// Stranded counts, for each slot of a node, the tiles that its move strands.
type Stranded struct{ NearAcross, FarAcross, NearAlong, FarAlong int }

// Bound sets Floor and Spare, given the Spare of the slot that led here. It returns
// the slots that the mass bound leaves open.
func (n *Node) Bound(floor puzzle.Exponent, spare int32, stranded Stranded) Slots {
	set := func(slot Slot, tiles int) Slots {
		n.Spare[slot] = spare - massOf(tiles, floor)
		isOpen := Slots(^n.Spare[slot]) >> 31 // This is 1 unless the sign bit is set.
		return isOpen << (8 * slot)
	}
	n.Floor = floor
	return set(NearAcross, stranded.NearAcross) | set(FarAcross, stranded.FarAcross) |
		set(NearAlong, stranded.NearAlong) | set(FarAlong, stranded.FarAlong)
}

// BestSpare returns the largest Spare that Bound would set.
func (s Stranded) BestSpare(floor puzzle.Exponent, spare int32) int32 {
	return spare - massOf(min(s.NearAcross, s.FarAcross, s.NearAlong, s.FarAlong), floor)
}

// massOf adds up some tiles on the floor. There are none if that is negative.
func massOf(tiles int, floor puzzle.Exponent) int32 { return int32(tiles) << (floor & 31) }

// Probed is what a probe finds.
type Probed struct {
	// First is the largest of the four Spare that expanding the first slot would
	// give. If it is negative, the slot is a dead end.
	First int32
	// Second is the same for the second slot, or for the first if there is no other.
	// A kernel looks at it only where that costs little, and else gives 0 or more.
	Second int32
}
