package solver

import (
	"slices"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/search"
)

// A lineFinder turns the search's verdicts into moves. Each question starts
// with an empty memo, and the result rests on the verdicts alone, so it is the
// same for every kernel and number of threads.
type lineFinder struct {
	job    *search.Job
	target int
	onLine func(bitboard.Line) // This, if set, is told of each better line.
}

func (f lineFinder) made(board bitboard.Board) bool { return board.Largest() >= f.target }

// follow plays the job's witness, and ends the line where it makes the target.
func (f lineFinder) follow(board bitboard.Board) bitboard.Line {
	moves := bitboard.Line{}
	for move := range f.job.Witness().Moves {
		if f.made(board) {
			break
		}
		board, moves = board.Move(bitboard.Direction(move)), append(moves, bitboard.Direction(move))
	}
	for within := range 3 { // a witness stops two moves short at most
		if rest, ok := f.tryAll(board, within); ok {
			return append(moves, rest...)
		}
	}
	panic("solver: a bug: the search reported a tile that its own line does not make")
}

func (f lineFinder) tryAll(board bitboard.Board, moves int) (bitboard.Line, bool) {
	if moves == 0 {
		return nil, f.made(board)
	}
	for _, move := range bitboard.Directions() {
		if moves == 1 && (move == bitboard.Right || move == bitboard.Down) {
			continue // which makes the same tiles as its opposite
		}
		if rest, ok := f.tryAll(board.Move(move), moves-1); ok {
			return append(bitboard.Line{move}, rest...), true
		}
	}
	return nil, false
}

// reach looks for any line of at most so many moves.
func (f lineFinder) reach(board bitboard.Board, moves int) (bitboard.Line, search.Verdict) {
	switch {
	case f.made(board):
		return nil, search.Found
	case moves == 0:
		return nil, search.Refuted
	}
	unpacked := unpack(&board)
	defer unpacked.release()
	if verdict := f.job.Reaches(unpacked.grid, puzzle.ExponentOf(f.target), moves); verdict != search.Found {
		return nil, verdict
	}
	return f.follow(board), search.Found
}

// shortest improves a line until it is the first of the shortest, and reports
// whether it got that far. Going down from a known line takes one failing
// search, and has something better to show if it is cut short.
func (f lineFinder) shortest(board bitboard.Board, best bitboard.Line) (_ bitboard.Line, isProven bool) {
	for len(best) > 0 {
		if f.onLine != nil {
			f.onLine(best)
		}
		shorter, verdict := f.reach(board, len(best)-1)
		if verdict == search.Stopped {
			return best, false
		}
		if verdict == search.Refuted {
			break
		}
		best = shorter
	}
	for i := 0; i < len(best); i++ {
		for earlier := range best[i] {
			rest, verdict := f.reach(board.Move(earlier), len(best)-i-1)
			if verdict == search.Stopped {
				return best, false
			}
			if verdict == search.Found {
				best = slices.Concat(best[:i], bitboard.Line{earlier}, rest)
				break
			}
		}
		board = board.Move(best[i])
	}
	return best, true
}
