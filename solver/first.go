package solver

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/search"
)

// FirstMoves returns what each first move can lead to, indexed by its Direction. The
// depth counts that move, and so is at least 1. A Result's Moves start with it, and are
// the shortest that do. A move that changes nothing still uses up a turn.
//
// Most first moves tie for the best tile, so these results make poor hints: use Hint.
//
// The four searches share the time, the threads and the memory. If ctx ends first, all four
// results are still true, as that of Search is. Progress tells of the best of them.
func FirstMoves(ctx context.Context, board bitboard.Board, depth int, opts Options) (results [4]Result, err error) {
	engine, err := opts.checkWith(&board, depth, 1)
	if err != nil {
		return results, err
	}
	progress := opts.Progress
	opts.Progress = nil
	searchAfter := func(move bitboard.Direction, endTurn search.EndTurn) {
		result, stopped := opts.searchBoard(ctx, engine, board.Move(move), depth-1, endTurn)
		if result.Moves != nil {
			result.Moves = slices.Insert(result.Moves, 0, move)
		}
		results[move], err = result, cmp.Or(err, stopped)
	}

	if depth <= quickDepth { // Each takes less than a turn.
		for _, move := range bitboard.Directions() {
			searchAfter(move, nil)
		}
		return results, err
	}
	opts.shareMemory(len(results))
	takeTurns(searchAfter, &results, progress)
	return results, err
}

// takeTurns runs the search after each move as a coroutine, and lets them work in rotation
// until all have returned. Meanwhile it keeps in results what is known of each.
func takeTurns(searchAfter func(bitboard.Direction, search.EndTurn), results *[4]Result, progress func(Result)) {
	var resume [4]func() (search.Status, bool)
	for _, move := range bitboard.Directions() {
		next, stop := iter.Pull(func(endTurn func(search.Status) bool) { searchAfter(move, endTurn) })
		defer stop()
		resume[move] = next
	}
	reported := time.Now()
	for running := true; running; {
		running = false
		for move := range resume {
			if status, goesOn := resume[move](); goesOn {
				results[move], running = resultOf(status), true
			}
		}
		if progress != nil && running && time.Since(reported) >= search.ProgressInterval {
			reported = time.Now()
			progress(bestOf(results))
		}
	}
}

// bestOf says what the results of the first moves prove of the board.
func bestOf(results *[4]Result) (best Result) {
	for _, r := range results {
		best.Tile, best.UpperBound = max(best.Tile, r.Tile), max(best.UpperBound, r.UpperBound)
		best.Nodes += r.Nodes
		best.MemoHits += r.MemoHits
	}
	best.Exact = best.Tile == best.UpperBound
	return best
}
