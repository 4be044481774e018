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

// root sets a goal of at least one move for the loaded grid, and opens the root.
func (s *search) root(g goal, grid kernel.Summary) *kernel.Node {
	s.goal = g
	root, floor, mass := s.stack.Root, g.target-kernel.Rank(g.depth), grid.Sum
	root.Stranded = kernel.RootCounts
	spare := 0
	if !s.noBounds {
		if floor >= 1 && grid.Seen&uint64(2*floor.Tile()-1) != 0 { // else every tile is above the floor
			mass = s.kernel.Survey(floor)
		}
		spare = (mass - g.target.Tile()) >> (max(floor-1, 0) & 31)
	}
	if root.Search.Open = 0; spare >= 0 && open(root, spare) {
		s.prepareLevels()
	}
	return root
}

func (s *search) prepareLevels() {
	for n, left := s.stack.Root, s.depth; left > 0; n, left = n.Next, left-1 {
		at := &n.Search
		at.Left, at.Floor, at.Halving, at.WasLeaf = uint8(left), s.target-kernel.Rank(left)+1, 1, false
		if at.Floor <= 1 { // Spare stays in tiles of 1 until the floor has reached them
			if at.Halving = 0; at.Floor < 1 {
				at.Floor = kernel.NoRank
			}
		}
	}
}

// open applies the bound to a node, and reports whether any slot is left.
func open(n *kernel.Node, spare int) bool {
	slots := n.Stranded.AtMost(min(spare, kernel.Closed-1))
	n.Search.Spare, n.Search.Open, n.Search.Probed = spare, slots, 0
	return slots != 0
}

// spareAfter returns what is spare after the move of the slot being tried.
func spareAfter(n *kernel.Node) int {
	return (n.Search.Spare - n.Stranded.In(n.Search.Tried)) >> (n.Search.Halving & 1)
}

// visit tries the open slots of a node, which has some. It returns true if the
// search is over, because the target is in reach or poll said so. False proves
// that no shortest line to the target goes through these slots.
func (s *search) visit(n *kernel.Node) bool {
	switch left := int(n.Search.Left); {
	case left >= s.carefulFrom:
		return s.visitCarefully(n)
	case left > 2:
		return s.descend(n)
	}
	return s.finish(n)
}

// descend is visit near the leaves, where nearly all the time goes. It requires
// three moves left or more.
func (s *search) descend(top *kernel.Node) bool {
	for n := top; ; {
		at := &n.Search
		switch {
		case at.Open == 0:
			if n == top {
				return false
			}
			n = n.Previous
		case at.WasLeaf && at.Open&^at.Open.Rest()&at.Probed == 0: // siblings and cousins tend to fare alike
			s.probe(n)
		default:
			at.Tried, at.Open = at.Open.First(), at.Open.Rest()
			s.steps++
			s.stack.Expand(n, at.Tried, at.Floor, s.best)
			if n.Next.Grew != 0 && s.record(s.best+1, n) {
				return true
			}
			if !open(n.Next, spareAfter(n)) {
				n.Search.WasLeaf = s.probes
			} else if n.Search.WasLeaf = false; n.Search.Left > 3 {
				n = n.Next
			} else if s.finish(n.Next) {
				return true
			}
		}
	}
}

// probe looks at the first open slot, and perhaps the next. It closes those
// whose best two moves together strand more than can be spared.
func (s *search) probe(n *kernel.Node) {
	at := &n.Search
	at.Tried = at.Open.First()
	at.Probed |= s.stack.Probed.MovedTo(at.Tried)
	s.steps++
	s.stack.Probe(n, at.Tried, at.Floor)
	least := n.Next.Stranded.MovedTo(n.Search.Tried) << (n.Search.Halving & 1)
	n.Search.Open &= (n.Stranded + least).AtMost(min(n.Search.Spare, 3*kernel.Closed))
}

// finish settles the last one or two moves without building them. With no move
// left the floor is the target, so to stay within the bound is to have made it;
// and with one left, to have made at least the rank below.
func (s *search) finish(n *kernel.Node) bool {
	at := &n.Search
	if at.Left == 2 {
		if s.best < s.target-1 {
			at.Tried = at.Open.First()
			s.record(s.target-1, n)
		}
		for at.Open&at.Probed == 0 {
			if s.probe(n); at.Open == 0 {
				return false
			}
		}
		at.Open &= at.Probed
	}
	at.Tried = at.Open.First()
	return s.record(s.target, n)
}

// visitCarefully is visit far from the leaves, where there is time for polls and the memo.
func (s *search) visitCarefully(n *kernel.Node) bool {
	if s.poll() {
		return true
	}
	left := int(n.Search.Left)
	useMemo := s.memo != nil && left >= s.memoFrom
	for slots := n.Search.Open; slots != 0; slots = slots.Rest() {
		slot := slots.First()
		if useMemo && s.memo.failed(s.keyOf(n, slot), left) {
			s.memoHits++
			continue
		}
		if goesOn := s.expand(n, slot); s.best == s.target || goesOn && s.visit(n.Next) {
			return true
		}
		if useMemo {
			s.memo.remember(s.keyOf(n, slot), left)
		}
	}
	return false
}

// expand makes both moves of a slot, and reports whether the next node has an
// open slot. descend does the same in line, for speed.
func (s *search) expand(n *kernel.Node, slot kernel.Slot) bool {
	s.steps++
	n.Search.Tried = slot
	s.stack.Expand(n, slot, n.Search.Floor, s.best)
	if n.Next.Grew != 0 {
		s.record(s.best+1, n)
	}
	if s.noBounds {
		n.Next.Search.Open = kernel.AllSlots
		return n.Search.Left > 1
	}
	return n.Search.Left > 1 && open(n.Next, spareAfter(n))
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
