package solver

import "github.com/max2048/max2048/internal/kernel"

// A goal is a question: can the grid make the target within depth moves?
type goal struct {
	target kernel.Rank
	depth  int
}

// A search answers goals depth first, on one goroutine. It never sees a board.
type search struct {
	kernel  kernel.Kernel
	stack   *kernel.Stack
	summary kernel.Summary // of the loaded grid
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

// load starts on a grid, with room for depth moves.
func (s *search) load(grid [][]int, summary kernel.Summary, depth int) {
	s.summary = summary
	s.best = summary.Largest()
	s.kernel.Load(grid, summary, depth)
}

// left returns the number of moves that are left at a node.
func (s *search) left(n *kernel.Node) int { return int(s.target - n.Floor) }

// wasLeaf says that the last slot expanded at a node's level led nowhere.
func (s *search) wasLeaf(n *kernel.Node) *bool { return &s.leaves[n.Floor&15] }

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
	return s.finish(n)
}

// descend is visit near the leaves, where nearly all the time goes. It requires
// three moves left or more.
func (s *search) descend(top *kernel.Node) bool {
	for n := top; ; {
		if n.Open != 0 && *s.wasLeaf(n) && n.Open&n.Probed == 0 { // siblings and cousins tend to fare alike
			s.sift(n)
		}
		switch {
		case n.Open != 0:
			s.steps++
			s.stack.MovesFor(n).Expand(n)
			next := n.Next
			if next.Coming > s.best && s.record(next.Coming, n) {
				return true
			}
			if next.Open == 0 {
				*s.wasLeaf(n) = s.probes
			} else if *s.wasLeaf(n) = false; s.left(next) > 2 {
				n = next
				continue
			} else if s.finish(next) {
				return true
			}
		case n == top:
			return false
		default:
			n = n.Previous
		}
		n.Open = n.Open.Rest()
	}
}

// finish settles the last one or two moves without building them. With no move
// left the floor is the target, so to stay within the bound is to have made it;
// and with one left, to have made at least the rank below.
func (s *search) finish(n *kernel.Node) bool {
	if s.left(n) == 2 {
		if s.best < s.target-1 {
			s.record(s.target-1, n)
		}
		s.sift(n)
	}
	return n.Open != 0 && s.record(s.target, n)
}

// visitCarefully is visit far from the leaves, where there is time for polls and the memo.
func (s *search) visitCarefully(n *kernel.Node) bool {
	if s.poll() {
		return true
	}
	left := s.left(n)
	useMemo := s.memo != nil && left >= s.memoFrom
	for ; n.Open != 0; n.Open = n.Open.Rest() {
		slot := n.Open.First()
		if useMemo && s.memo.failed(s.keyOf(n, slot), left) {
			s.memoHits++
			continue
		}
		if goesOn := s.expand(n); s.best == s.target || goesOn && s.visit(n.Next) {
			return true
		}
		if useMemo {
			s.memo.remember(s.keyOf(n, slot), left)
		}
	}
	return false
}

// expand makes both moves of the first open slot, and reports whether the next
// node has an open slot. descend does the same in line, for speed.
func (s *search) expand(n *kernel.Node) bool {
	s.steps++
	next, last := n.Next, s.left(n) == 1
	s.stack.MovesFor(n).Expand(n)
	reached := next.Coming
	if last {
		reached = next.Largest
	}
	if reached > s.best {
		s.record(reached, n)
	}
	if s.noBounds {
		next.Open = kernel.AllSlots
	}
	return !last && next.Open != 0
}

// record notes a new best rank, in reach through the first open slots down to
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
