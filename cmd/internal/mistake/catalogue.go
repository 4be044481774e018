package mistake

import (
	"slices"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/sharp"
	"github.com/max2048/max2048/solver"
)

// A Kind is a mistake by its name. It may have many models.
type Kind struct {
	Name, What string
	// LookFor is a sentence about the code.
	LookFor string
}

// IgnoresInput has no model: such a program is seen to leave its input unread.
var IgnoresInput = &Kind{"ignores-input", "it does not seem to read standard input",
	"Look for freopen, sys.stdin = open, System.setIn or a file name. A program that reads a file only away from the judge,\n" +
		"as when process.platform is not linux or ONLINE_JUDGE is not defined, is right there: give check its source file."}

var (
	mergesTwice = &Kind{"merges-twice", "a merged tile merges again in the same move",
		"Look at the mark that says a tile has merged: it must hold until the next tile is placed, even over empty cells."}
	pairsFromFarEnd = &Kind{"pairs-from-far-end", "three equal tiles pair from the wrong end",
		"Look at the order of the loop that merges: it must start at the wall that the tiles move to."}
	mergesBeforeSliding = &Kind{"merges-before-sliding", "tiles with a gap between them do not merge",
		"Look for a merge that compares neighbouring cells before the gaps are closed."}
	leavesGaps = &Kind{"leaves-gaps", "the gaps that merges leave stay open",
		"Look for a second slide after the merge."}
	mergesAcrossATile = &Kind{"merges-across-a-tile", "equal tiles merge across a different one",
		"Look at the loop that seeks a partner: it must stop at the first tile that it meets."}
	oneMergeALine = &Kind{"one-merge-a-line", "a line merges only one pair",
		"Look for a break after a merge, or a mark that is never cleared."}
	dropsLastTile = &Kind{"drops-last-tile", "the last tile of a line is lost",
		"Look at the end of the loop: a tile that is still waiting for a partner must be written too."}
	keepsOldCells = &Kind{"keeps-old-cells", "tiles are duplicated, as the cells behind the moved ones keep their values",
		"Look at the end of each line after a move: every cell that gets no tile must become 0."}
	slidesTooLittle = &Kind{"slides-too-little", "tiles slide one cell at most",
		"Look for a step that is taken once, where a tile must go on until it meets another or the wall."}
	overwritesBest = &Kind{"overwrites-best", "one line alone counts, as when the best is assigned where it should be the maximum",
		"Look for best = x in place of best = max(best, x), and for a return inside the loop over the directions."}
	largeTilesNeverMerge = &Kind{"large-tiles-never-merge", "no tile grows past some size",
		"Look for a cap on the tiles, a type that is too small or, in Java, == on Integer objects."}
	movesSomeLines = &Kind{"moves-some-lines", "only the first lines of a large board move",
		"Look for a loop or an array with a fixed size, where N can be 20."}
	tooFewMoves = &Kind{"too-few-moves", "it searches too few moves",
		"Look at where the count of moves starts and stops, and at any prune that uses it."}
	tooManyMoves = &Kind{"too-many-moves", "it searches too many moves",
		"Look at where the count of moves starts and stops."}
	missingDirection = &Kind{"missing-direction", "a direction is never tried",
		"Look at the bounds of the loop over the directions, and for two that do the same."}
	boardNotRestored = &Kind{"board-not-restored", "a branch of the search starts from another's board",
		"Look at the copy of the board: each level needs a deep one of its own, put back before every direction."}
	scoresMergesOnly = &Kind{"scores-merges-only", "only tiles that a merge makes are counted",
		"Look at the first value of the best tile: it must be the largest on the board."}
	skipsIdleMoves = &Kind{"skips-idle-moves", "a board that cannot move is never scored",
		"Look at where the best tile is updated: if idle moves are skipped, it must be on every board."}
	skipsMovesWithoutMerge = &Kind{"skips-moves-without-merge", "moves that merge nothing are skipped",
		"Look at the test for a useless move: one that only slides tiles may be needed."}
	neverRepeats = &Kind{"never-repeats", "a direction is never played twice in a row",
		"Look for a comparison with the previous direction, and take it out."}
	neverReverses = &Kind{"never-reverses", "a direction never follows its opposite",
		"Look for a comparison with the previous direction, and take it out."}
	scoresOneRow = &Kind{"scores-one-row", "only one row is scored",
		"Look for max(max(board)), which takes the row that sorts last; write max(map(max, board))."}
)

// IsDepth reports whether the mistake is only in the number of moves.
func (k *Kind) IsDepth() bool { return k == tooFewMoves || k == tooManyMoves }

// Above shallowDepth, a model would take too long on boards larger than deepSize.
const shallowDepth, deepSize = 6, 4

// LargestSize returns the largest N at which all the models of a depth can be asked.
func LargestSize(depth int) int {
	if depth > shallowDepth {
		return deepSize
	}
	return solver.MaxSize
}

// Models returns all that a program for some depth may behave like. To search no move at all
// is not among them, as the answers could not tell that from a move that does nothing.
func Models(depth int) (all []*Model) {
	for other := 1; other <= sharp.MaxDepth+1; other++ {
		if other < depth {
			all = append(all, &Model{Kind: tooFewMoves, Depth: other})
		} else if other > depth {
			all = append(all, &Model{Kind: tooManyMoves, Depth: other})
		}
	}
	add := func(directions []uint8, m Model) {
		if depth > shallowDepth && (m.restore != restored || m.fromLine > 0) { // These need every line, or large boards.
			return
		}
		m.Depth = depth
		if m.score == nil {
			m.score = largestTile
		}
		if m.restore == restored {
			m.order = bitboard.Directions()
		}
		for _, m.in = range directions {
			model := m
			all = append(all, &model)
		}
	}
	addMoves(add)
	addSearches(add)
	return all
}

// Most people write four copies of the move, or two, so a slip may be in any of them.
var (
	everywhere = []uint8{everyDirection}
	oneOrTwo   = []uint8{0b0001, 0b0010, 0b0100, 0b1000, 0b0011, 0b1100, 0b0101, 0b1010, 0b1001, 0b0110}
	anywhere   = slices.Concat(everywhere, oneOrTwo, []uint8{0b0111, 0b1011, 0b1101, 0b1110})
)

func addMoves(add func([]uint8, Model)) {
	for _, m := range []Model{
		{Kind: mergesTwice, slide: stack(false, false), example: []int{2, 2, 4, 0}},
		{Kind: mergesTwice, slide: stack(true, false), example: []int{2, 2, 0, 4}},
		{Kind: mergesTwice, slide: stack(false, true), example: []int{4, 2, 2, 0}},
		{Kind: pairsFromFarEnd, slide: pairFromFarEnd, example: []int{2, 2, 2, 0}},
		{Kind: mergesBeforeSliding, slide: mergeBeforeSliding, example: []int{2, 0, 2, 0}},
		{Kind: leavesGaps, slide: leaveGaps, example: []int{2, 2, 8, 0}},
		{Kind: mergesAcrossATile, slide: mergeAcrossATile, example: []int{2, 8, 2, 0}},
		{Kind: oneMergeALine, slide: func(line []int) { slideWithin(line, 1, noLimit) }, example: []int{2, 2, 8, 8}},
		{Kind: dropsLastTile, slide: dropLastTile, example: []int{2, 2, 8, 0}},
		{Kind: dropsLastTile, slide: dropLastTile, example: []int{2, 2, 8, 0}, atEnds: true},
		{Kind: keepsOldCells, slide: keepOldCells, example: []int{0, 0, 2, 8}},
		{Kind: slidesTooLittle, slide: slideOneCell, example: []int{0, 0, 2, 8}},
		{Kind: slidesTooLittle, slide: func(line []int) { mergeNeighbours(line, noLimit, noLimit) }, example: []int{0, 0, 2, 8}},
	} {
		add(anywhere, m)
	}
	directions := anywhere
	for limit := 16; limit < 1<<15; limit *= 2 {
		slide := func(line []int) { slideWithin(line, noLimit, limit) }
		if limit > 2048 { // which few boards could tell by direction
			directions = everywhere
		}
		add(directions, Model{Kind: largeTilesNeverMerge, slide: slide, example: []int{limit, limit, 0, 0}, fromTile: 2 * limit})
	}
	for lines := 4; lines < solver.MaxSize; lines++ {
		add(anywhere[:7], Model{Kind: movesSomeLines, slide: func([]int) {}, example: []int{0, 0, 2, 2}, fromLine: lines})
	}
}

func addSearches(add func([]uint8, Model)) {
	type direction = bitboard.Direction
	gaps := func(board []int) (count int) {
		for _, tile := range board {
			count += 1 - min(tile, 1)
		}
		return count
	}
	add(oneOrTwo, Model{Kind: missingDirection, skip: func(_, _ direction, _, _ []int) bool { return true }})
	add(anywhere, Model{Kind: skipsMovesWithoutMerge, skip: func(_, _ direction, a, b []int) bool { return gaps(a) == gaps(b) }})
	add(anywhere, Model{Kind: neverRepeats, skip: func(d, previous direction, _, _ []int) bool { return d == previous }})
	add(anywhere, Model{Kind: neverReverses, skip: func(d, previous direction, _, _ []int) bool { return d == previous^1 }})
	// The last line that is tried goes one way throughout, or on round the compass if the board is turned.
	compass := []direction{bitboard.Left, bitboard.Up, bitboard.Right, bitboard.Down}
	for i := range 4 * 4 {
		first, turn := i/4, i%4
		add(everywhere, Model{Kind: overwritesBest, skip: func(d, previous direction, _, _ []int) bool {
			if previous == noMove {
				return d != compass[first]
			}
			return d != compass[(slices.Index(compass, previous)+turn)%4]
		}})
	}
	for _, first := range []int{0, 2, -1} {
		idle := func(_, _ direction, a, b []int) bool { return slices.Equal(a, b) }
		add(everywhere, Model{Kind: skipsIdleMoves, skip: idle, atEnds: true, firstBest: first})
		add(everywhere, Model{Kind: scoresMergesOnly, onMerges: true, firstBest: first})
	}
	for _, atEnds := range []bool{false, true} {
		add(everywhere, Model{Kind: scoresOneRow, score: largestOfLastRow, atEnds: atEnds})
		add(everywhere, Model{Kind: scoresOneRow, score: largestOfLastLine, atEnds: atEnds}) // where the board is turned for each move
	}
	for i := range 4 * 4 * 4 * 4 { // these depend on the order of the directions
		order := [4]direction{direction(i & 3), direction(i >> 2 & 3), direction(i >> 4 & 3), direction(i >> 6)}
		if 1<<order[0]|1<<order[1]|1<<order[2]|1<<order[3] == everyDirection {
			harmful := []uint8{everyDirection, 1 << order[0], 1 << order[1], 1 << order[2]} // nothing follows the last
			add(harmful, Model{Kind: boardNotRestored, restore: notRestored, order: order})
			add(harmful, Model{Kind: boardNotRestored, restore: movedAgain, order: order})
			add(everywhere, Model{Kind: boardNotRestored, restore: oneCopy, order: order})
		}
	}
}
