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
	// Load fills the root from a square grid of 1 to MaxSize rows, and makes room
	// for depth moves. Each cell must be a tile or 0, and their sum below 2^30.
	Load(grid [][]int, summary Summary, depth int)
	// AppendKey appends at most MaxKeyWords words, and the most for the root.
	// Slots of the same grid and depth that have equal keys are the same puzzle.
	AppendKey(key []uint64, n *Node, slot Slot) []uint64
	// Weigh adds up the weights of the tiles in a slot.
	Weigh(n *Node, slot Slot, weights *Weights) uint64
}

// A Stack is the part of a kernel that the search uses at every step.
type Stack struct {
	Root   *Node
	Bounds *Bounds
	// Fixed serves every board, unless it is nil. Then ByExtent has the moves for
	// so many rows and columns.
	Fixed    *Moves
	ByExtent [][32]Moves
}

// Bounds holds what the search needs to apply its bound to the loaded grid.
type Bounds struct {
	// Mass adds up the tiles that have a bit in keep.
	Mass func(grid [][]int, keep uint32) int
	// Survey sets the root's counts for a rank from 1 to 30.
	Survey func(root *Node, floor Rank)
}

// MovesFor returns the moves that serve a slot, and makes n.Next ready for them.
func (s *Stack) MovesFor(n *Node, slot Slot) *Moves {
	if s.Fixed != nil {
		return s.Fixed
	}
	rows, columns := n.ExtentOf(slot)
	n.Next.Extent[1] = columns
	return &s.ByExtent[rows][columns&31]
}

// Moves holds functions and not methods, so that they can be assembly with nothing between.
type Moves struct {
	// Expand fills n.Next from a slot, with the counts for the rank floor. No
	// tile in the slot may be above the rank best.
	Expand func(n *Node, slot Slot, floor, best Rank)
	// Probe is a cheaper look at a slot, and perhaps at the one after it. It
	// puts in the first count of n.Next the least that expanding the slot would
	// give if it closed no slot; in the second, the same for the slot after, or
	// 0; and 0 in the others. The rest of n.Next is then undefined.
	Probe func(n *Node, slot Slot, floor Rank)
	// Probed holds the slots that a probe of slot 0 looks at.
	Probed Slots
	_      uint64 // a power of two is quicker to index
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
	//  1. The other axis of a board that its move did not change, or only
	//     shifted as a whole. A shortest line holds no such move.
	//  2. The far board's own axis, if the two moves left the same tiles in the
	//     same order in every line, as they do unless a line has an odd run of
	//     equal tiles. A move along the lines sees nothing but that order, so it
	//     makes the same boards from the near board.
	//  3. In that case the near board's own axis too, if it has nothing left to
	//     merge. A move there only shifts the tiles to a wall, and so gives one
	//     of the two boards that a single move has just made.
	Stranded Counts
	// Largest is the rank of the largest tile. Coming is that too, or a higher one
	// that one more move makes: a kernel looks for it only where that costs little.
	// Either may be any rank up to best if its true value is.
	Largest, Coming Rank
	_               [5]byte // assembly writes the node's first 16 bytes at once
	// Extent is the height and width of the boards as they slid, if the kernel crops them.
	Extent [2]uint8

	Level          int32
	Previous, Next *Node

	// The search's own state lies here too, where it need not be saved round each call of a kernel.
	Search SearchState
}

// SearchState is what the search knows of a node. Kernels leave it alone.
type SearchState struct {
	Open   Slots // not closed, within the bound, and yet to be tried
	Probed Slots
	Spare  int  // twice the mass that may yet be lost
	Floor  Rank // the rank that Stranded counts; below 1, no tile has it
	Tried  Slot
}

// ExtentOf returns the size of a slot's board, which slides along its columns.
func (n *Node) ExtentOf(slot Slot) (rows, columns uint8) {
	along := slot / Along & 1
	return n.Extent[along^1], n.Extent[along]
}

// Link makes one node the next of another.
func (n *Node) Link(next *Node) { n.Next, next.Previous, next.Level = next, n, n.Level+1 }

// A Summary is what can be learnt of a grid's cells without a kernel's memory.
type Summary struct {
	// Seen is the bitwise or of all cells, if each is 0 or a power of two.
	// Otherwise it is 2^24 or more, and Sum means nothing.
	Seen uint64
	Sum  int
}

// A Summarizer gives the fields of a square grid's Summary.
type Summarizer func(grid [][]int) (seen uint64, sum int)

// Summarizers has one for each size of grid.
type Summarizers [MaxSize + 1]Summarizer

// Weights gives each rank a weight. That of rank 0 must be 0.
type Weights [32]uint32
