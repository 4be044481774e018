package solver

import "github.com/max2048/max2048/internal/kernel"

// The search's one bound is by mass. A tile doubles at most once a move, so with
// k moves left only tiles of rank target-k, the floor, or more can be part of the
// target; and merging neither makes nor loses mass, so those must add up to it.
// A move raises the floor by one. The tiles on the old floor that it merges stay
// above, and those that it strands are lost. So the search need only carry the
// spare mass, and subtract the stranded tiles.
//
// It carries twice that mass, in which a tile of rank r counts as 2^r.

// root sets a goal of at least one move for the loaded grid, and opens the root.
func (s *search) root(g goal, grid [][]int, summary kernel.Summary) *kernel.Node {
	s.goal = g
	clear(s.leaves[:])
	root, floor, spare := s.stack.Root, g.target-kernel.Rank(g.depth), 0
	root.Stranded, root.Search.Floor = kernel.RootCounts, floor
	if !s.noBounds {
		mass, tile := summary.Sum, uint32(max(floor, 0).Tile())
		if uint32(summary.Seen)&(max(tile, 1)-1) != 0 { // some tile is below the floor
			mass = s.stack.Bounds.Mass(grid, -tile)
		}
		if spare = mass - g.target.Tile(); spare < 0 {
			root.Search.Open = 0
			return root
		}
		if uint32(summary.Seen)&tile != 0 {
			s.stack.Bounds.Survey(root, floor)
		}
	}
	root.Search.Spare, root.Search.Probed = 2*spare, 0
	root.Search.Open = within(root)
	return root
}

// affordable returns how many tiles of its floor a node can spare. Under a floor
// of 0 no count is above 0, so it does not matter that the shift wraps.
func affordable(n *kernel.Node) int { return n.Search.Spare >> (n.Search.Floor & 63) }

// within returns the slots of a node that are not closed, and are within the bound.
func within(n *kernel.Node) kernel.Slots {
	return n.Stranded.AtMost(min(affordable(n), kernel.Closed-1))
}

// try marks a slot as the one being tried, and hands on what is spare after its move.
func try(n *kernel.Node, slot kernel.Slot) {
	at, next := &n.Search, &n.Next.Search
	at.Tried = slot
	next.Spare, next.Floor, next.Probed = at.Spare-n.Stranded.In(slot)<<(at.Floor&63), at.Floor+1, 0
}

// probe looks at the first of some slots, and perhaps the next. It returns them
// without those whose best two moves together strand more than can be spared.
func (s *search) probe(n *kernel.Node, slots kernel.Slots) kernel.Slots {
	slot := slots.First()
	moves := s.stack.MovesFor(n, slot)
	looked := moves.Probed.MovedTo(slot)
	n.Search.Probed |= looked
	s.steps++
	moves.Probe(n, slot, n.Search.Floor+1)
	lost := n.Stranded + 2*n.Next.Stranded.MovedTo(slot) // in tiles of this floor
	if kept := slots & lost.AtMost(min(affordable(n), 3*kernel.Closed)); kept&looked != 0 {
		return kept
	}
	if rank := n.Search.Floor + 2; s.best < rank && rank < s.target {
		s.salvage(n, slots&looked, lost)
	}
	return slots &^ looked // the same as kept, but the CPU can go on with it before the probe ends
}

// salvage takes what it can from slots that a probe has closed, and so may spare
// a lower goal its search. Whatever mass two moves do not lose is in tiles two
// ranks above the floor, or higher.
func (s *search) salvage(n *kernel.Node, slots kernel.Slots, lost kernel.Counts) {
	mass := (n.Search.Spare + 2*s.target.Tile()) >> n.Search.Floor
	if slots &= lost.AtMost(min(mass-1, 3*kernel.Closed)); slots != 0 {
		n.Search.Tried = slots.First()
		s.record(n.Search.Floor+2, n)
	}
}
