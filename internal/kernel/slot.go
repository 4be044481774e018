package kernel

import "math/bits"

// Rank is a tile's bit length: 1 for the tile 1, and 11 for 1024. An empty cell has rank 0.
type Rank int8

// NoRank is a rank that no cell has, nor any within MaxDepth of it.
const NoRank Rank = 100

// RankOf returns the rank of the largest tile within sum.
func RankOf(sum int) Rank { return Rank(bits.Len(uint(sum))) }

// Tile returns the tile of this rank, which is below 32, or 0 for rank 0.
func (r Rank) Tile() int { return int(uint(1) << (r & 31) >> 1) }

// A Slot is a board and an axis. A board is never turned back after a move, so
// axes and directions are told from the move before.
type Slot uint8

// The bits of a Slot. The root has one board, the grid, and its last move
// counts as vertical.
const (
	// Far is set for the board that moved to the far wall. It is stored
	// mirrored, so that this wall is from then on the near one.
	Far Slot = 1 << iota
	// Along is set for the axis of the last move, and clear for the other one.
	Along
)

// Counts holds a number for each slot, in 16 bits.
type Counts uint64

const (
	everySlot = 0x0001_0001_0001_0001
	// Closed is above any count of stranded tiles: those are at most 200.
	Closed = 0xFF
	// RootCounts are those of a root in which no tile is stranded.
	RootCounts Counts = Closed<<(16*Far) | Closed<<(16*(Far|Along))
)

// In returns the count for one slot.
func (c Counts) In(slot Slot) int { return int(uint16(c >> (16 * slot & 63))) }

// MovedTo moves the first count to a slot, and the others with it.
func (c Counts) MovedTo(slot Slot) Counts { return c << (16 * slot & 63) }

// AtMost returns the slots whose count is within limit, from 0 to 2^15-1.
func (c Counts) AtMost(limit int) Slots {
	return Slots(uint64(limit|0x8000)*everySlot-uint64(c)) & AllSlots
}

// Slots is a set of slots: the top bit of each one's 16, as in Counts.
type Slots uint64

// Some sets of slots.
const (
	FirstSlot     Slots = 0x8000
	FirstTwoSlots       = FirstSlot | FirstSlot<<16
	AllSlots            = FirstSlot * everySlot
)

// MovedTo moves slot 0 of the set to a slot, and the others with it.
func (s Slots) MovedTo(slot Slot) Slots { return s << (16 * slot & 63) }

// First returns the lowest slot of a set that is not empty.
func (s Slots) First() Slot { return Slot(bits.TrailingZeros64(uint64(s)) >> 4) }

// Lowest returns the set with only its first slot.
func (s Slots) Lowest() Slots { return s & -s }

// Rest returns the set without its first slot.
func (s Slots) Rest() Slots { return s & (s - 1) }
