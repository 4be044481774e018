package kernel

// A Node is what a kernel knows of one level's slots before it expands them.
// Assembly writes it a word at a time, which is what the blank fields are for.
type Node struct {
	// Spare is, for each slot, twice the mass that may yet be lost after a move on
	// its axis: the Spare of the slot that led here, less 2^Floor for each tile of
	// rank Floor that the move strands, or leaves unmerged. Opposite moves strand
	// equally many.
	//
	// It is -1 instead in a slot that the search can do without. The claim is that
	// if a shortest line to some tile starts with the slot that was expanded,
	// then one as short goes on through a slot that is not so closed. Closed are:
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
	//  4. Both axes of the far board, if it is the same as the near one, as it is
	//     when each line holds one kind of tile. A shortest line through it has a
	//     copy through the near board, and rules 1 and 3 close no such line. A
	//     kernel looks for this only where that pays.
	Spare [4]int32
	// Open starts as the slots whose Spare is not negative. The search then closes
	// them in turn: the first open slot is the one that it is trying.
	Open Slots
	// Places is the kernel's own, to say where each slot's board lies.
	Places [4]uint8

	// Probed starts empty. The search notes here a slot that a probe left open.
	Probed Slots
	// Floor is one more than the previous node's. Below 1, no tile has that rank.
	Floor Rank
	// Shapes says which Moves serve the slots across the last move, and along it.
	Shapes [2]uint8
	_      uint8
	// Largest is the rank of the largest tile. Coming is that too, or a higher one
	// that one more move makes: a kernel looks for it only where that costs little.
	// The root need have neither.
	Largest, Coming Rank
	_               [6]byte

	Level          int32
	Previous, Next *Node
}

// Start opens the root's slots, as if no first move stranded a tile.
func (n *Node) Start(floor Rank, spare int32) {
	n.Spare[0], n.Spare[Along], n.Open, n.Probed, n.Floor = spare, spare, rootSlots, 0, floor
}

// Link makes one node the next of another.
func (n *Node) Link(next *Node) { n.Next, next.Previous, next.Level = next, n, n.Level+1 }
