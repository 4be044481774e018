package solver

import "github.com/max2048/max2048/internal/kernel"

// A goal is a question: can the grid make the target within depth moves?
type goal struct {
	target kernel.Rank
	depth  int
}

// A search answers goals depth first, on one goroutine. It never sees a board.
//
// Its one bound is by mass. A tile doubles at most once a move, so with k moves
// left only tiles of rank target-k, the floor, or more can be part of the
// target; and merging neither makes nor loses mass, so those must add up to it.
// A move raises the floor by one. The tiles on the old floor that it merges stay
// above, and those that it strands are lost. So the search need only carry the
// spare mass, counted in tiles of the floor, and subtract the stranded ones.
type search struct {
	kernel kernel.Kernel
	stack  *kernel.Stack
	tuning
	goal
	counts

	best    kernel.Rank // the largest tile known to be in reach
	tracing bool        // whether to keep the witness
	witness path        // leads to within two moves of best

	memo *memo // nil for none
	key  [kernel.MaxKeyWords]uint64
	// poll is called every few milliseconds at most, and reports whether to stop.
	poll func() bool
}

// tuning is how a search trades the cost of a prune against what it saves.
type tuning struct {
	// With at least carefulFrom moves left the search polls, and with memoFrom,
	// which is no less, it uses the memo. Nearer the leaves a key costs more
	// than the rare hit saves.
	carefulFrom, memoFrom int
	probes                bool // whether a probe is much cheaper than an expansion
	noBounds              bool
}

type counts struct {
	steps    int64 // expansions and probes
	memoHits int64
}

// A branch is a node with what the search has worked out about it.
type branch struct {
	node  *kernel.Node
	left  int // moves
	spare int
	open  kernel.Slots // not closed, and within the bound
}

func newBranch(node *kernel.Node, left, spare int) branch {
	return branch{node, left, spare, node.Stranded.AtMost(min(spare, kernel.Closed-1))}
}

// root sets a goal of at least one move for the loaded grid.
func (s *search) root(g goal, grid kernel.Summary) branch {
	s.goal = g
	root, floor, mass := s.stack.Root, g.target-kernel.Rank(g.depth), grid.Sum
	root.Stranded = kernel.RootCounts
	if s.noBounds {
		return newBranch(root, g.depth, 0)
	}
	if floor >= 1 && grid.Seen&uint64(2*floor.Tile()-1) != 0 { // else every tile is above the floor
		mass = s.kernel.Survey(floor)
	}
	if mass < g.target.Tile() {
		return branch{}
	}
	for n, left := root, g.depth; left > 2; n, left = n.Next, left-1 {
		n.WasLeaf = false
	}
	return newBranch(root, g.depth, (mass-g.target.Tile())>>(max(floor-1, 0)&31))
}

// floorAfter returns the floor after the next move, and the power of two by
// which that move divides the spare count. Below rank 1 the unit stays the tile 1.
func (s *search) floorAfter(left int) (floor kernel.Rank, halving uint) {
	floor = s.target - kernel.Rank(left) + 1
	switch {
	case floor > 1:
		return floor, 1
	case floor == 1:
		return floor, 0
	}
	return kernel.NoRank, 0
}

// visit tries the open slots of a branch, which has some. It returns true if the
// search is over, because the target is in reach or poll said so. False proves
// that no shortest line to the target goes through these slots.
func (s *search) visit(b branch) bool {
	switch {
	case b.left >= s.carefulFrom:
		return s.visitCarefully(b)
	case b.left > 2:
		return s.descend(b)
	}
	return s.finish(b)
}

// descend is visit near the leaves, where nearly all the time goes. It requires
// three moves left or more.
func (s *search) descend(b branch) bool {
	floor, halving := s.floorAfter(b.left)
	n, next := b.node, b.node.Next
	for probed := kernel.Slots(0); b.open != 0; {
		slot := b.open.First()
		s.steps++
		if n.WasLeaf && probed&b.open&^b.open.Rest() == 0 { // siblings and cousins tend to fare alike
			s.stack.Probe(n, slot, floor)
			b.open &= b.survivors(slot, halving)
			probed |= s.stack.Probed.MovedTo(slot)
			continue
		}
		b.open, n.Tried = b.open.Rest(), slot
		s.stack.Expand(n, slot, floor, s.best)
		if next.Grew != 0 && s.record(s.best+1, n) {
			return true
		}
		child := newBranch(next, b.left-1, (b.spare-n.Stranded.In(slot))>>halving)
		if child.open == 0 {
			n.WasLeaf = s.probes
			continue
		}
		n.WasLeaf = false
		if child.left == 2 && s.finish(child) || child.left > 2 && s.descend(child) {
			return true
		}
	}
	return false
}

// survivors follows a probe, and leaves out the slots whose best two moves
// together strand more than can be spared.
func (b branch) survivors(probed kernel.Slot, halving uint) kernel.Slots {
	least := b.node.Next.Stranded.MovedTo(probed)
	return (b.node.Stranded + least<<halving).AtMost(min(b.spare, 3*kernel.Closed))
}

// finish settles the last one or two moves without building them. With no move
// left the floor is the target, so to stay within the bound is to have made it;
// and with one left, to have made at least the rank below.
func (s *search) finish(b branch) bool {
	b.node.Tried = b.open.First()
	if b.left == 1 {
		return s.record(s.target, b.node)
	}
	if s.best < s.target-1 {
		s.record(s.target-1, b.node)
	}
	floor, halving := s.floorAfter(b.left)
	for b.open != 0 {
		slot := b.open.First()
		s.steps++
		s.stack.Probe(b.node, slot, floor)
		probed := s.stack.Probed.MovedTo(slot)
		if winners := b.open & probed & b.survivors(slot, halving); winners != 0 {
			b.node.Tried = winners.First()
			return s.record(s.target, b.node)
		}
		b.open &^= probed
	}
	return false
}

// visitCarefully is visit far from the leaves, where there is time for polls and the memo.
func (s *search) visitCarefully(b branch) bool {
	if s.poll() {
		return true
	}
	useMemo := s.memo != nil && b.left >= s.memoFrom
	for ; b.open != 0; b.open = b.open.Rest() {
		slot := b.open.First()
		if useMemo && s.memo.failed(s.keyOf(b.node, slot), b.left) {
			s.memoHits++
			continue
		}
		child := s.expand(b, slot)
		if s.best == s.target || child.open != 0 && s.visit(child) {
			return true
		}
		if useMemo {
			s.memo.remember(s.keyOf(b.node, slot), b.left)
		}
	}
	return false
}

// expand makes both moves of a slot. descend does the same in line, for speed.
func (s *search) expand(b branch, slot kernel.Slot) branch {
	floor, halving := s.floorAfter(b.left)
	next := b.node.Next
	s.steps++
	b.node.Tried = slot
	s.stack.Expand(b.node, slot, floor, s.best)
	if next.Grew != 0 {
		s.record(s.best+1, b.node)
	}
	switch {
	case b.left == 1:
		return branch{}
	case s.noBounds:
		return branch{next, b.left - 1, 0, kernel.AllSlots}
	}
	return newBranch(next, b.left-1, (b.spare-b.node.Stranded.In(slot))>>halving)
}

// record notes a new best rank, in reach through the slots being tried down to
// the node last, and reports whether it is the target.
func (s *search) record(rank kernel.Rank, last *kernel.Node) bool {
	s.best = rank
	if s.tracing {
		s.witness = pathTo(s.stack.Root, last)
	}
	return rank == s.target
}

func (s *search) keyOf(n *kernel.Node, slot kernel.Slot) []uint64 {
	return s.kernel.AppendKey(s.key[:0], n, slot)
}
