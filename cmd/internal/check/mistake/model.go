// Package mistake holds models of the mistakes that people make in a solution. A
// model gives the answer that a program with that mistake would.
package mistake

import (
	"math/bits"
	"slices"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/sharp"
)

// A Model is a solution with one mistake.
type Model struct {
	*Kind
	// Depth is the number of moves that it searches.
	Depth int
	// in holds the directions that have the mistake, a bit each.
	in uint8

	// A mistake in the move has a slide, which is wrong on the example.
	slide     slide
	example   []int
	fromLine  int // the lines before this one slide rightly
	fromTile  int // and so do all, until a tile this large is made
	skip      func(move, previous bitboard.Direction, before, after []int) bool
	restore   restoring
	order     [4]bitboard.Direction
	score     func(s *search, last bitboard.Direction) int
	atEnds    bool // only boards after the last move are scored
	onMerges  bool // only tiles that merges make are
	firstBest int
}

// A restoring says what becomes of the board after a branch of the search.
type restoring int

const (
	restored    restoring = iota
	notRestored           // it stays as the branch left it
	movedAgain            // the branch had a copy, but its move stays made
	oneCopy               // every level saves the board in the same place
)

const everyDirection = 1<<4 - 1

// Directions lists those that have the mistake. It is empty if all have, or none alone.
func (m *Model) Directions() bitboard.Line {
	all := bitboard.Directions()
	return slices.DeleteFunc(all[:], func(d bitboard.Direction) bool { return m.in == everyDirection || !m.affects(d) })
}

func (m *Model) affects(d bitboard.Direction) bool { return m.in>>d&1 != 0 }

// SparseBoards returns boards of two tiles, for a model that else fails only on crowded ones.
// Their tiles may be larger than the judge's.
func (m *Model) SparseBoards() [][][]int {
	if m.fromTile == 0 {
		return nil
	}
	tile := m.fromTile / 2
	return [][][]int{{{tile, tile}, {0, 0}}, {{tile, 0}, {tile, 0}}}
}

// Answer returns the model's for a board, given the right one.
func (m *Model) Answer(grid [][]int, right int) int {
	switch {
	case m.IsDepth():
		return sharp.Answer(grid, m.Depth)
	case len(grid) <= m.fromLine || right < m.fromTile:
		return right
	}
	return m.search(grid).best
}

func (m *Model) search(grid [][]int) *search {
	s := &search{Model: m, n: len(grid), board: slices.Concat(grid...), best: m.firstBest, line: make([]int, len(grid))}
	for _, tile := range s.board {
		s.sum += tile
	}
	s.saved = slices.Collect(slices.Chunk(make([]int, (m.Depth+1)*len(s.board)), len(s.board)))
	if m.Depth > shallowDepth {
		s.seen = map[state]bool{}
	}
	s.try(m.Depth, noMove)
	return s
}

const noMove bitboard.Direction = 4

// A search is a model at work: on one board, in place, as most people write it.
type search struct {
	*Model
	n, sum, best  int
	board, line   []int
	saved         [][]int // by moves left
	trail, toBest bitboard.Line
	seen          map[state]bool // A deep search tries no state twice.
}

// A state is all that the rest of a search depends on.
type state struct {
	exponents      [deepSize * deepSize]uint8
	left, previous uint8
}

func (s *search) isRepeat(left int, previous bitboard.Direction) bool {
	now := state{left: uint8(left)}
	if s.skip != nil {
		now.previous = uint8(previous)
	}
	for cell, tile := range s.board {
		now.exponents[cell] = uint8(bits.Len(uint(tile)))
	}
	again := s.seen[now]
	s.seen[now] = true
	return again
}

func (s *search) try(left int, previous bitboard.Direction) {
	if !s.onMerges && (left == 0 || !s.atEnds) {
		if score := s.score(s, previous); score > s.best {
			s.best, s.toBest = score, slices.Clone(s.trail)
		}
	}
	if left == 0 || (s.seen != nil && s.isRepeat(left, previous)) {
		return
	}
	saved := s.saved[left]
	if s.restore == oneCopy {
		saved = s.saved[0]
	}
	copy(saved, s.board)
	for _, d := range s.order {
		if bits.Len(uint(s.best)) == bits.Len(uint(s.sum)) && s.best > 0 && s.Kind != keepsOldCells {
			return // No other model makes a tile above the sum
		}
		s.move(d)
		if s.affects(d) && s.restore == movedAgain {
			copy(saved, s.board)
		}
		if s.skip == nil || !s.affects(d) || !s.skip(d, previous, saved, s.board) {
			s.trail = append(s.trail, d)
			s.try(left-1, d)
			s.trail = s.trail[:len(s.trail)-1]
		}
		if !s.affects(d) || s.restore != notRestored {
			copy(s.board, saved)
		}
	}
}

// walk returns the cell of a line that lies at the wall, and the step to the next.
func (s *search) walk(d bitboard.Direction, line int) (first, step int) {
	n := s.n
	return [...]int{line * n, line*n + n - 1, line, n*(n-1) + line}[d], [...]int{1, -1, n, -n}[d]
}

func (s *search) move(d bitboard.Direction) {
	for line := range s.n {
		first, step := s.walk(d, line)
		for k := range s.line {
			s.line[k] = s.board[first+k*step]
		}
		if s.slide != nil && s.affects(d) && line >= s.fromLine {
			s.slide(s.line)
		} else if s.onMerges {
			s.best = max(s.best, slideRightly(s.line))
		} else {
			slideRightly(s.line)
		}
		for k, tile := range s.line {
			s.board[first+k*step] = tile
		}
	}
}

func largestTile(s *search, _ bitboard.Direction) int { return slices.Max(s.board) }

// largestOfLastLine is Python's max(max(board)), where the rows are the lines of a move.
func largestOfLastLine(s *search, d bitboard.Direction) int {
	last := make([]int, s.n)
	for line := range s.n {
		first, step := s.walk(d%noMove, line)
		for k := range s.line {
			s.line[k] = s.board[first+k*step]
		}
		if slices.Compare(s.line, last) > 0 {
			copy(last, s.line)
		}
	}
	return slices.Max(last)
}

func largestOfLastRow(s *search, _ bitboard.Direction) int {
	return largestOfLastLine(s, bitboard.Left)
}
