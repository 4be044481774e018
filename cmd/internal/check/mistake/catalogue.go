package mistake

import (
	"slices"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/sharp"
	"github.com/max2048/max2048/solver"
)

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
	// The last line that a search tries goes one way throughout. A line that goes round the compass comes
	// from a loop's index, or from a board that is turned for each move.
	compass := []direction{bitboard.Left, bitboard.Up, bitboard.Right, bitboard.Down}
	for first := range compass {
		for turn, kind := range []*Kind{overwritesBest, playsOneLine, playsOneLine, playsOneLine} {
			add(everywhere, Model{Kind: kind, skip: func(d, previous direction, _, _ []int) bool {
				if previous == noMove {
					return d != compass[first]
				}
				return d != compass[(slices.Index(compass, previous)+turn)%4]
			}})
		}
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
