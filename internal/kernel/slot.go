package kernel

import "math/bits"

// A Slot is a board and an axis. A board is never turned back after a move, as all
// its eight symmetries have the same answer; so both are told from the last move.
type Slot uint8

// The bits of a Slot. At level 0 the last move counts as vertical.
const (
	// Far is set for the board that moved to the far wall. It is stored
	// mirrored, so that this wall is from then on the near one.
	Far Slot = 1 << iota
	// Along is set for the axis of the last move, and clear for the one across it.
	Along
)

// The four slots, in the order in which they are tried.
const (
	NearAcross Slot = 0
	FarAcross       = Far
	NearAlong       = Along
	FarAlong        = Far | Along
)

// Slots is a set of slots. It has a byte for each, which a vector unit can write:
// 1 if the slot is in the set, else 0.
type Slots uint32

// Some sets of slots.
const (
	RootSlots   Slots = 1<<(8*NearAcross) | 1<<(8*NearAlong)
	FarSlots    Slots = 1<<(8*FarAcross) | 1<<(8*FarAlong)
	acrossSlots Slots = 1<<(8*NearAcross) | 1<<(8*FarAcross)
	AllSlots          = RootSlots | FarSlots
)

// Alone returns the set of just this slot.
func (s Slot) Alone() Slots { return 1 << (8 * s & 31) }

// If returns the set if a condition holds, and otherwise the empty one.
func (s Slots) If(condition bool) Slots {
	if !condition {
		s = 0
	}
	return s
}

// Has reports whether a slot is in the set.
func (s Slots) Has(slot Slot) bool { return s&slot.Alone() != 0 }

// First returns the lowest slot of the set, or NearAcross if it is empty.
func (s Slots) First() Slot { return Slot(bits.TrailingZeros32(uint32(s))>>3) & 3 }

// FirstAxis is First()/Along, in less time.
func (s Slots) FirstAxis() int { return int((s&acrossSlots - 1) >> 31) }

// Rest returns the set without its first slot.
func (s Slots) Rest() Slots { return s & (s - 1) }
