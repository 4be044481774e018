// Package kernel is the contract between the one search, which never sees a
// board, and the kernels, which hold and move the boards.
//
// A kernel owns a stack of nodes. The node of level k has four slots, which hold
// what is left to try after k moves: each of two boards on each of its two axes.
// Expanding a slot makes both moves along its axis, and fills the next node.
package kernel

// The limits of every kernel.
const (
	MaxSize     = 20
	MaxDepth    = 64
	MaxKeyWords = MaxSize*MaxSize/8 + 1
)

// A Kernel holds the boards of one search. It is not safe for concurrent use.
type Kernel interface {
	// Stack returns the same pointer every time. Load fills it in.
	Stack() *Stack
	// Load fills the root from a square grid of 1 to MaxSize rows, and makes
	// room for depth moves. Everything else requires that each cell was a tile
	// or 0, and that their sum is below 2^30.
	Load(grid [][]int, depth int) Summary
	// Survey sets the root's counts for a rank from 1 to 30, and returns the sum
	// of the grid's tiles of that rank or more.
	Survey(floor Rank) (mass int)
	// AppendKey appends at most MaxKeyWords words, and the most for the root.
	// Slots of the same grid and depth that have equal keys are the same puzzle.
	AppendKey(key []uint64, n *Node, slot Slot) []uint64
	// Weigh adds up the weights of the tiles in a slot.
	Weigh(n *Node, slot Slot, weights *Weights) uint64
}

// A Stack is the part of a kernel that the search uses at every step. These are
// functions and not methods, so that they can be assembly with nothing between.
type Stack struct {
	Root *Node
	// Expand fills n.Next from a slot, with the counts for the rank floor. No
	// tile in the slot may be above the rank best.
	Expand func(n *Node, slot Slot, floor, best Rank)
	// Probe is a cheaper look at a slot, and perhaps at the one after it. It
	// puts in the first count of n.Next the least that expanding the slot would
	// give if it closed no slot; in the second, the same for the slot after, or
	// 0; and 0 in the others. The rest of n.Next is then undefined.
	Probe func(n *Node, slot Slot, floor Rank)
	// Probed holds the slots that a probe of slot 0 is sure to look at.
	Probed Slots
}

// A Node is what a kernel knows of one level's slots before it expands them.
type Node struct {
	// Stranded counts, for each slot, the tiles of the rank floor that a move on
	// its axis leaves unmerged. Opposite moves leave equally many.
	//
	// A slot that the search can do without is Closed instead. The claim is that
	// if a shortest line to some tile starts with the slot that was expanded,
	// then one as short goes on through a slot that is not. Closed are:
	//
	//  1. The other axis of a board that its move did not change. A shortest
	//     line holds no such move.
	//  2. The far board's own axis, if the two moves left the same tiles in the
	//     same order in every line, as they do unless a line has an odd run of
	//     equal tiles. A move along the lines sees nothing but that order, so it
	//     makes the same boards from the near board.
	//  3. In that case the near board's own axis too, if it has nothing left to
	//     merge. A move there only shifts the tiles to a wall, and so gives one
	//     of the two boards that a single move has just made.
	Stranded Counts
	// Grew is not zero if a tile is above the rank best, and so one above it.
	Grew uint16
	_    uint16
	// Height is for the kernel's own use. So is the padding: assembly writes the
	// fields up to here as one vector.
	Height uint16
	_      [18]byte

	Previous, Next *Node
	Level          int32

	// The search's own state lies here too, where it need not be saved round each call of a kernel.
	Search SearchState
}

// SearchState is what the search knows of a node. Kernels leave it alone.
type SearchState struct {
	Open    Slots // not closed, within the bound, and yet to be tried
	Probed  Slots
	Spare   int   // mass, in tiles of the rank that Stranded counts
	Left    uint8 // moves
	Floor   Rank  // after the next move
	Halving uint8 // the power of two by which that move divides Spare
	Tried   Slot
	WasLeaf bool // the last slot expanded at this level led nowhere
}

// Link makes one node the next of another.
func (n *Node) Link(next *Node) { n.Next, next.Previous, next.Level = next, n, n.Level+1 }

// A Summary is what loading learns of a grid's cells.
type Summary struct {
	// Seen is the bitwise or of all cells.
	Seen uint64
	// Sum adds them up. It means nothing unless they are all tiles.
	Sum int
	// Stray reports a cell that is no power of two. It is reliable only if
	// Seen is below 2^24.
	Stray bool
}

// Weights gives each rank a weight. That of rank 0 must be 0.
type Weights [32]uint32
