// Package kernel is the contract between the one search, which never sees a
// board, and the kernels, which hold and move the boards. Package plain is the
// contract's executable definition, and docs/design.md works through an example.
//
// A kernel keeps one node for each level: level 0 is the grid, and level k is k
// moves on. A node has four slots, each of them a board and an axis that is yet
// to be tried. To expand a slot is to make both moves on its axis, which gives
// the two boards, and so the four slots, of the next level's node.
package kernel

import "github.com/max2048/max2048/internal/puzzle"

// MaxKeyWords is the length of the longest key: a byte a cell, and one word more.
const MaxKeyWords = puzzle.MaxSize*puzzle.MaxSize/8 + 1

// A Kernel holds the boards of one search. It is not safe for concurrent use.
type Kernel interface {
	// Load puts a grid at level 0, and makes room for depth more levels. The grid
	// must be square, with tiles that add up to more than 0 and less than 2^30.
	// It is not kept.
	Load(grid [][]int, summary Summary, depth int)
	// Mass adds up the loaded grid's tiles from the floor up.
	Mass(floor puzzle.Exponent) int
	// Start fills the node of level 0, given its floor and the mass that can be
	// spared before the first move. Only RootSlots have a board.
	Start(floor puzzle.Exponent, spare int32) *Node

	// Expand makes both moves of the first of some slots, and fills the node of the next level.
	Expand(level int, slots Slots) *Node
	// Probe is a cheaper look at the first of some slots. It may spoil the next level.
	Probe(level int, slots Slots) Probed
	// Outline describes the first of some slots, with the tiles of one exponent marked,
	// and the second if that costs little. It returns how many it has described, and
	// may spoil the next level.
	Outline(level int, slots Slots, marked puzzle.Exponent, into *[2]Outline) int

	// AppendKey appends at most MaxKeyWords words, and the most at level 0. Under
	// one Load, slots that have equal keys are the same puzzle.
	AppendKey(key []uint64, level int, slot Slot) []uint64
	// Weigh adds up the weights of a slot's tiles.
	Weigh(level int, slot Slot, weights *Weights) uint64
	// Grid returns a slot's board, for tests and debugging. It is turned so that the
	// near wall is on the left, and may gain or lose empty cells at the other ends.
	Grid(level int, slot Slot) [][]int
}

// Weights gives each exponent a weight.
type Weights [32]uint32
