package solver

import "github.com/max2048/max2048/internal/kernel"

// A goal is a question: can the grid make the target within depth moves?
type goal struct {
	target kernel.Rank
	depth  int
}

// A search answers goals depth first, on one goroutine. It never sees a board.
type search struct {
	kernel kernel.Kernel
	stack  *kernel.Stack
	tuning
	goal
	counts

	best    kernel.Rank // the largest tile known to be in reach
	tracing bool        // whether to keep the witness
	witness path        // leads to within two moves of best, unless the grid holds that already

	leaves [16]bool // for wasLeaf; descend never spans more levels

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

// left returns the number of moves that are left at a node.
func (s *search) left(n *kernel.Node) int { return int(s.target - n.Search.Floor) }

// wasLeaf says that the last slot expanded at a node's level led nowhere.
func (s *search) wasLeaf(n *kernel.Node) *bool { return &s.leaves[n.Search.Floor&15] }

// visit tries the open slots of a node, which has some. It returns true if the
// search is over, because the target is in reach or poll said so. False proves
// that no shortest line to the target goes through these slots.
func (s *search) visit(n *kernel.Node) bool {
	switch left := s.left(n); {
	case left >= s.carefulFrom:
		return s.visitCarefully(n)
	case left > 2:
		return s.descend(n)
	}
	return s.finish(n, n.Search.Open)
}

// descend is visit near the leaves, where nearly all the time goes. It requires
// three moves left or more.
func (s *search) descend(top *kernel.Node) bool {
	for n, slots := top, top.Search.Open; ; {
		switch at := &n.Search; {
		case slots == 0:
			if n == top {
				return false
			}
			n = n.Previous
			slots = n.Search.Open
		case *s.wasLeaf(n) && slots.Lowest()&at.Probed == 0: // siblings and cousins tend to fare alike
			slots = s.probe(n, slots)
		default:
			slot := slots.First()
			at.Open = slots.Rest()
			try(n, slot)
			s.steps++
			s.stack.MovesFor(n, slot).Expand(n, slot, at.Floor+1, s.best)
			next := n.Next
			if next.Coming > s.best && s.record(next.Coming, n) {
				return true
			}
			if slots = within(next); slots == 0 {
				*s.wasLeaf(n) = s.probes
			} else if *s.wasLeaf(n) = false; s.left(next) > 2 {
				n = next
				continue
			} else if s.finish(next, slots) {
				return true
			}
			slots = n.Search.Open
		}
	}
}

// finish settles the last one or two moves without building them. With no move
// left the floor is the target, so to stay within the bound is to have made it;
// and with one left, to have made at least the rank below.
func (s *search) finish(n *kernel.Node, slots kernel.Slots) bool {
	at := &n.Search
	if s.left(n) == 2 {
		if s.best < s.target-1 {
			at.Tried = slots.First()
			s.record(s.target-1, n)
		}
		for slots&at.Probed == 0 {
			if slots = s.probe(n, slots); slots == 0 {
				return false
			}
		}
		slots &= at.Probed
	}
	at.Tried = slots.First()
	return s.record(s.target, n)
}

// visitCarefully is visit far from the leaves, where there is time for polls and the memo.
func (s *search) visitCarefully(n *kernel.Node) bool {
	if s.poll() {
		return true
	}
	left := s.left(n)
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
	try(n, slot)
	next, last := n.Next, s.left(n) == 1
	s.stack.MovesFor(n, slot).Expand(n, slot, n.Search.Floor+1, s.best)
	reached := next.Coming
	if last {
		reached = next.Largest
	}
	if reached > s.best {
		s.record(reached, n)
	}
	switch {
	case last:
		return false
	case s.noBounds:
		next.Search.Open = kernel.AllSlots
	default:
		next.Search.Open = within(next)
	}
	return next.Search.Open != 0
}

// record notes a new best rank, in reach through the slots being tried down to
// the node last, and reports whether it is the target.
func (s *search) record(rank kernel.Rank, last *kernel.Node) bool {
	s.best = rank
	if s.tracing {
		s.witness.trace(s.stack.Root, last)
	}
	return rank == s.target
}

func (s *search) keyOf(n *kernel.Node, slot kernel.Slot) []uint64 {
	return s.kernel.AppendKey(s.key[:0], n, slot)
}
