package solver

import "github.com/max2048/max2048/internal/kernel"

// The search's one bound is by mass. A tile doubles at most once a move, so with
// k moves left only tiles of rank target-k, the floor, or more can be part of the
// target; and merging neither makes nor loses mass, so those must add up to it.
// A move raises the floor by one. The tiles on the old floor that it merges stay
// above, and those that it strands are lost. So the search need only carry the
// spare mass, and subtract the stranded tiles.
//
// It carries twice that mass, in which a tile of rank r counts as 2^r: see kernel.Node.

// root sets a goal of at least one move for the loaded grid, and opens the root.
func (s *search) root(g goal) *kernel.Node {
	s.goal = g
	clear(s.leaves[:])
	root, floor := s.stack.Root, g.target-kernel.Rank(g.depth)
	if s.noBounds {
		root.Start(floor, 0)
		return root
	}
	mass, seen := s.summary.Sum, s.summary.Seen<<1 // in which a tile of rank r is bit r
	fromFloor := seen >> (max(floor, 0) & 63)
	if fromFloor<<(max(floor, 0)&63) != seen { // some tile is below the floor
		mass = 0
		for from := floor; seen>>(from&63) != 0; from += kernel.MassRanks {
			mass += s.stack.Bounds.Mass(root, from) * from.Tile()
		}
	}
	spare := int32(mass - g.target.Tile())
	if root.Start(floor, 2*spare); spare < 0 {
		root.Open = 0
	} else if fromFloor&1 != 0 {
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
		unseen := rest & (rest - moves.Second)
		if first&second >= 0 {
			n.Probed = rest &^ unseen &^ kernel.Slots(second>>31)
			n.Open = n.Open&^rest&^kernel.Slots(first>>31) | n.Probed | unseen
			return
		}
		if rank := n.Floor + 2; s.best < rank && rank < s.target {
			s.salvage(n, first, second)
		}
		n.Open = unseen // which the CPU has before the probe ends
	}
}

// salvage takes what it can from slots that a probe is about to close, and so may
// spare a lower goal its search. Whatever mass two moves do not lose is in tiles
// two ranks above the floor, or higher.
func (s *search) salvage(n *kernel.Node, first, second int32) {
	if max(first, second) > int32(-2*s.target.Tile()) {
		if second > first {
			n.Open = n.Open.Rest()
		}
		s.record(n.Floor+2, n)
	}
}
