package solver

import (
	"slices"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/search"
)

type line = []bitboard.Direction

// A lineFinder turns the search's yes or no into moves. Each question starts
// with an empty table, and the result rests on the answers alone, so it is the
// same for every kernel and number of threads.
type lineFinder struct {
	job    *search.Job
	start  bitboard.Board
	target puzzle.Exponent
}

// newLineFinder prepares to find a line to the job's best tile. It doubles the
// grid, which changes no line, since a bitboard has no tile 1.
func newLineFinder(job *search.Job, grid [][]int) lineFinder {
	doubled := make([][]int, len(grid))
	for i, row := range grid {
		for _, tile := range row {
			doubled[i] = append(doubled[i], 2*tile)
		}
	}
	start, _ := bitboard.FromGrid(doubled) // Search has checked the grid
	return lineFinder{job, start, job.Status().Best}
}

func (f lineFinder) made(board bitboard.Board) bool { return board.Largest() >= 2*f.target.Tile() }

// follow plays the job's witness, and ends the line where it makes the target.
func (f lineFinder) follow(board bitboard.Board) line {
	moves := line{}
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

func (f lineFinder) tryAll(board bitboard.Board, moves int) (line, bool) {
	if moves == 0 {
		return nil, f.made(board)
	}
	for move := range bitboard.Down + 1 {
		if rest, ok := f.tryAll(board.Move(move), moves-1); ok {
			return append(line{move}, rest...), true
		}
	}
	return nil, false
}

// reach looks for any line of at most so many moves.
func (f lineFinder) reach(board bitboard.Board, moves int) (line, bool) {
	if f.made(board) || moves == 0 {
		return nil, f.made(board)
	}
	grid := board.Grid()
	for _, row := range grid {
		for i := range row {
			row[i] /= 2
		}
	}
	if !f.job.Reaches(grid, f.target, moves) {
		return nil, false
	}
	return f.follow(board), true
}

// shortest improves a line until it is the first of the shortest, and reports
// whether it got that far. Going down from a known line takes one failing
// search, and has something better to show if it is cut short.
func (f lineFinder) shortest(best line) (line, bool) {
	for len(best) > 0 {
		shorter, ok := f.reach(f.start, len(best)-1)
		if !ok {
			break
		}
		best = shorter
	}
	board := f.start
	for i := 0; i < len(best) && !f.job.Stopped(); i++ {
		for earlier := range best[i] {
			if rest, ok := f.reach(board.Move(earlier), len(best)-i-1); ok {
				best = slices.Concat(best[:i], line{earlier}, rest)
				break
			}
		}
		board = board.Move(best[i])
	}
	return best, len(best) == 0 || !f.job.Stopped()
}
