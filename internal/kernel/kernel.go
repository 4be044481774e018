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
	MaxShapes   = 64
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
	Moves  *[MaxShapes]Moves // by shape
}

// MassRanks is the most ranks for which the mass of half a column fits in a byte.
const MassRanks = 5

// Bounds holds what the search needs to apply its bound to the loaded grid.
type Bounds struct {
	// Mass adds up the tiles of MassRanks ranks, of which the lowest is from, in
	// tiles of that rank. It is one of 1 to 25.
	Mass func(root *Node, from Rank) int
	// Survey follows Start, for a floor from 1 to 30. It takes off the spare
	// mass what each first move strands, and closes the slots that have too little.
	Survey func(root *Node)
}

// MovesFor returns the moves that serve the first open slot of a node.
func (s *Stack) MovesFor(n *Node) *Moves {
	along := (n.Open&acrossSlots - 1) >> 31 // a branch would be guessed wrong
	return &s.Moves[n.Shapes[along]%MaxShapes]
}

// Moves holds functions and not methods, so that they can be assembly with nothing between.
// Each requires that the node has an open slot, and leaves the node as it is.
type Moves struct {
	// Expand fills n.Next from the first open slot.
	Expand func(n *Node)
	// Probe is a cheaper look at the first open slot. It puts in n.Next.Spare[0]
	// the most that Expand would put in any of the four, if it closed no slot.
	// The rest of n.Next is then undefined.
	Probe func(n *Node)
	// Second is 1 if Probe does the same in n.Next.Spare[1] for the second open
	// slot, or for the first again if there is no other. Otherwise it is 0.
	Second Slots
	_      uint64 // a power of two is quicker to index
}

// A Summary is what can be learnt of a grid's cells without a kernel's memory.
type Summary struct {
	// Seen is the bitwise or of all cells, if the grid is square and each is 0 or a
	// power of two. Otherwise it is 2^24 or more, and Sum means nothing.
	Seen uint64
	Sum  int
}

// Largest returns the rank of the largest tile.
func (s Summary) Largest() Rank { return RankOf(int(s.Seen)) }

// Cap returns a rank that no tile passes in so many moves: the largest tile at
// most doubles in a move, and no tile exceeds the sum of all.
func (s Summary) Cap(depth int) Rank { return min(s.Largest()+Rank(depth), RankOf(s.Sum)) }

// A Summarizer gives the fields of a grid's Summary.
type Summarizer func(grid [][]int) (seen uint64, sum int)

// Summarizers has one for each number of rows.
type Summarizers [MaxSize + 1]Summarizer

// Weights gives each rank a weight. That of rank 0 must be 0.
type Weights [32]uint32
