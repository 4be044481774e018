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

// Slots is a set of slots, with a byte for each: 1 if it is in the set, else 0.
type Slots uint32

// Some sets of slots.
const (
	AllSlots    Slots = 0x01010101
	acrossSlots Slots = 0x00000101
	rootSlots   Slots = 0x00010001
)

// Alone returns the set of just this slot.
func (s Slot) Alone() Slots { return 1 << (8 * s & 31) }

// Within returns the set, or the empty one if spare is negative.
func (s Slots) Within(spare int32) Slots { return s &^ Slots(spare>>31) }

// First returns the lowest slot of a set that is not empty.
func (s Slots) First() Slot { return Slot(bits.TrailingZeros32(uint32(s)) >> 3) }

// Lowest returns the set with only its first slot.
func (s Slots) Lowest() Slots { return s & -s }

// Rest returns the set without its first slot.
func (s Slots) Rest() Slots { return s & (s - 1) }
