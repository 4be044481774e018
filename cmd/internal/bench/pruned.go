package bench

import "github.com/max2048/max2048/solver"

// A prunedSearch is the baseline that a practised contestant would write: fixed arrays,
// no allocation, and the three usual prunes.
type prunedSearch struct {
	n         int
	best, sum int32
	nodes     int64
}

type fixedBoard [solver.MaxSize * solver.MaxSize]int32

func solvePruned(grid [][]int, depth int) (solver.Result, error) {
	var board fixedBoard
	s := prunedSearch{n: len(grid), nodes: 1}
	for row, tiles := range grid {
		for column, tile := range tiles {
			board[row*s.n+column], s.best, s.sum = int32(tile), max(s.best, int32(tile)), s.sum+int32(tile)
		}
	}
	s.search(&board, s.best, depth)
	return solver.Result{Tile: int(s.best), Nodes: s.nodes}, nil
}

func (s *prunedSearch) search(board *fixedBoard, largest int32, left int) {
	s.best = max(s.best, largest)
	// The largest tile at most doubles in a move, and no tile exceeds the sum of all.
	hopeful := func() bool { return int64(largest)<<left > int64(s.best) && 2*s.best <= s.sum }
	if !hopeful() {
		return
	}
	var next fixedBoard
	n := s.n
	// Left, up, right and down: the first cell, and the steps along a line and to the next line.
	for _, move := range [4][3]int{{0, 1, n}, {0, n, 1}, {n - 1, -1, n}, {n * (n - 1), -n, 1}} {
		s.nodes++
		// A move that changes nothing only wastes a turn.
		if merged, changed := s.slide(&next, board, move[0], move[1], move[2]); changed {
			s.search(&next, max(largest, merged), left-1)
		}
		if !hopeful() {
			return
		}
	}
}

// slide makes a move, and returns the largest tile that it made.
func (s *prunedSearch) slide(next, board *fixedBoard, first, step, lineStep int) (merged int32, changed bool) {
	for range s.n {
		to, end, pending := first, first+s.n*step, int32(0)
		for from := first; from != end; from += step {
			switch tile := board[from]; tile {
			case 0:
			case pending:
				next[to-step], pending, merged, changed = 2*tile, 0, max(merged, 2*tile), true
			default:
				next[to], pending, changed = tile, tile, changed || to != from
				to += step
			}
		}
		for ; to != end; to += step {
			next[to] = 0
		}
		first += lineStep
	}
	return merged, changed
}
