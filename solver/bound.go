package solver

import "github.com/max2048/max2048/internal/kernel"

// The search's one bound is by mass. A tile doubles at most once a move, so with
// k moves left only tiles of rank target-k, the floor, or more can be part of the
// target; and merging neither makes nor loses mass, so those must add up to it.
// A move raises the floor by one. The tiles on the old floor that it merges stay
// above, and those that it strands are lost. So the search need only carry the
// spare mass, from which each step of a kernel takes the stranded tiles.
//
// It carries twice that mass, in which a tile of rank r counts as 2^r.

// root sets a goal of at least one move for the loaded grid, and opens the root.
func (s *search) root(g goal) *kernel.Node {
	s.goal = g
	clear(s.leaves[:])
	root, floor := s.stack.Root, g.target-kernel.Rank(g.depth)
	if s.noBounds {
		root.Start(floor, 0)
		return root
	}
	mass, seen, tile := s.summary.Sum, int(s.summary.Seen), max(floor, 0).Tile()
	if seen&(max(tile, 1)-1) != 0 { // some tile is below the floor
		mass = 0
		for from := floor; from.Tile() <= seen; from += kernel.MassRanks {
			mass += s.stack.Bounds.Mass(root, from) * from.Tile()
		}
	}
	spare := int32(mass - g.target.Tile())
	if root.Start(floor, 2*spare); spare < 0 {
		root.Open = 0
	} else if seen&tile != 0 {
		s.stack.Bounds.Survey(root)
	}
	return root
}

// sift probes a node's open slots in turn, and closes those whose best two moves
// together strand more than can be spared. It stops at the first that stays open.
func (s *search) sift(n *kernel.Node) {
	for n.Open != 0 {
		s.steps++
		moves := s.stack.MovesFor(n)
		moves.Probe(n)
		first, second := n.Next.Spare[0], n.Next.Spare[moves.Second&1]
		rest := n.Open.Rest()
		unseen := rest & (rest - moves.Second) // rest.Rest(), if the probe took a second slot
		if first&second >= 0 {                 // one of them is not negative
			n.Probed = (rest &^ unseen).Within(second)
			n.Open = n.Open.Lowest().Within(first) | n.Probed | unseen
			return
		}
		if rank := n.Floor + 2; s.best < rank && rank < s.target {
			s.salvage(n, first, second)
		}
		n.Open = unseen // the CPU can go on with this before the probe ends
	}
}

// salvage takes what it can from slots that a probe is about to close, and so may
// spare a lower goal its search. Whatever mass two moves do not lose is in tiles
// two ranks above the floor, or higher.
func (s *search) salvage(n *kernel.Node, first, second int32) {
	if max(first, second) > int32(-2*s.target.Tile()) {
		if second > first {
			n.Open = n.Open.Rest() // the witness goes through the first open slot
		}
		s.record(n.Floor+2, n)
	}
}
