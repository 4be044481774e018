// Package trace finds the step at which a program goes wrong, from the boards that the program prints.
// It says what was seen, and names no cause.
package trace

import (
	"math"
	"slices"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/words"
	"github.com/max2048/max2048/internal/naive"
)

// A Trace is one run of a program that has failed.
type Trace struct {
	Start   Board
	Depth   int
	Right   int           // the right answer
	Winning bitboard.Line // a shortest line to it
	Printed []Board
	// IsWhole says that the program ran to its end and gave Answer, and that Printed has all its boards.
	IsWhole bool
	Answer  int64
}

// A Finding is one of three things that a trace can show.
type Finding interface {
	// Name is impossible-board, wrong-score or board-never-made.
	Name() string
	Describe(*words.Writer)
}

// Find returns what the trace shows, or nil.
func (t Trace) Find() Finding {
	if len(t.Printed) == 0 || t.printsSomethingElse() {
		return nil
	}
	possible, knowsAll := descendants(t.Start, t.Depth, math.MaxInt64)
	steps := t.steps()
	for i, s := range steps {
		switch {
		case possible[s.shape]:
		case knowsAll || s.board.sum() != t.Start.sum() || s.board.largest() > t.Right:
			return t.impossibleAt(steps[:i+1])
		default:
			return nil
		}
	}

	// The other two findings speak of all that the program has made. A program may print only its input, though.
	const fewestBoards = 3
	if !t.IsWhole || len(t.Printed) < fewestBoards {
		return nil
	}
	if best := slices.IndexFunc(steps, func(s step) bool { return s.board.largest() == t.Right }); best >= 0 {
		return wrongScore{t, steps[best]}
	}
	return t.missingStep(steps)
}

// printsSomethingElse reports whether the squares seem to be marks, or exponents in place of tiles.
func (t Trace) printsSomethingElse() bool {
	isMarks := func(b Board) bool { return b.largest() == 1 }
	if slices.ContainsFunc(t.Printed, isMarks) && t.Start.largest() > 1 {
		return true
	}
	var sumOfPowers int64
	for _, cell := range t.Printed[0].cells() {
		if cell > 0 {
			sumOfPowers += 1 << min(cell, 40)
		}
	}
	return sumOfPowers == t.Start.sum()
}

// A step is a board when it is first printed.
type step struct {
	number int // from 1, among all the printed boards
	board  Board
	shape  shape
	// isExplained says that the board is the input, an earlier board, or one right move from one of those.
	isExplained bool
}

// steps lists the printed boards without their repeats.
func (t Trace) steps() (steps []step) {
	expected := map[shape]bool{}
	expect := func(board Board) {
		expected[board.shape()] = true
		for _, d := range bitboard.Directions() {
			expected[board.move(d).shape()] = true
		}
	}
	expect(t.Start)
	seen := map[string]bool{}
	for i, board := range t.Printed {
		if key := board.key(); !seen[key] {
			seen[key] = true
			boardShape := board.shape()
			steps = append(steps, step{i + 1, board, boardShape, expected[boardShape]})
			expect(board)
		}
	}
	return steps
}

func isJump(s step) bool { return !s.isExplained }

// impossibleAt takes the steps up to the first board that no line makes.
func (t Trace) impossibleAt(steps []step) Finding {
	last := len(steps) - 1
	found := impossibleBoard{trace: t, impossible: steps[last]}
	// If the impossible board is a right move from an earlier board, what went wrong came before it.
	jump := last
	if steps[last].isExplained {
		jump = slices.IndexFunc(steps, isJump)
	}
	if jump >= 0 {
		found.jump = &steps[jump]
		found.nearest = nearestMove(t.Start, steps[:jump], steps[jump].board)
	}
	return found
}

// A move is a right move, turned as the program has its boards.
type move struct {
	from      int // the number of the printed board that it starts from, or 0 for the input
	isTurned  bool
	direction bitboard.Direction
	before    Board
}

// nearestMove finds the right move, from the input or an earlier board, whose result is most like a board.
// Among equals it takes the latest, as a search goes on from what it has just made.
func nearestMove(start Board, earlier []step, board Board) (nearest move) {
	// A program seldom turns a board between two prints, so a turn must explain more than one cell.
	// Cells that differ in one row of the move are likelier than as many in different rows.
	const costOfCell, costOfRow, costOfTurn = 4, 1, 6
	least := -1
	for _, s := range slices.Backward(slices.Concat([]step{{board: start}}, earlier)) {
		for turn, image := range naive.Symmetries(s.board) {
			for _, d := range bitboard.Directions() {
				cells := differences(Board(image).move(d), board)
				cost := costOfCell*len(cells) + costOfRow*len(rowsAlong(d, cells)) + costOfTurn*min(turn, 1)
				if least < 0 || cost < least {
					least, nearest = cost, move{s.number, turn > 0, d, image}
				}
			}
		}
	}
	return nearest
}

// differences lists the row and column of each cell in which two boards differ.
func differences(a, b Board) (cells [][2]int) {
	for row := range a {
		for column := range a {
			if a[row][column] != b[row][column] {
				cells = append(cells, [2]int{row, column})
			}
		}
	}
	return cells
}

// rowsAlong lists the rows that hold some cells, or the columns if the move is vertical.
func rowsAlong(d bitboard.Direction, cells [][2]int) (rows []int) {
	for _, cell := range cells {
		if isVertical(d) {
			rows = append(rows, cell[1])
		} else {
			rows = append(rows, cell[0])
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

func isVertical(d bitboard.Direction) bool { return d == bitboard.Up || d == bitboard.Down }

// missingStep finds how far along the winning line the printed boards go, given that none has the right tile.
func (t Trace) missingStep(steps []step) Finding {
	found := boardNeverMade{trace: t, last: step{board: t.Start}}
	line := []Board{t.Start}
	for made, d := range t.Winning {
		board := line[made].move(d)
		line = append(line, board)
		wanted := board.shape()
		if at := slices.IndexFunc(steps, func(s step) bool { return s.shape == wanted }); at >= 0 {
			found.made, found.last = made+1, steps[at]
		}
	}

	// A program that prints only some boards may have made the next one unseen. But had it made the
	// last board of the line, every later board would have shown that tile.
	printsEveryMove := !slices.ContainsFunc(steps, isJump)
	lacksOnlyLastMove := found.made == len(t.Winning)-1
	if !printsEveryMove && !lacksOnlyLastMove {
		return nil
	}
	next := line[found.made+1].shape()
	for _, d := range slices.Concat(t.Winning[found.made:][:1], allDirections[:]) {
		if found.last.board.move(d).shape() == next {
			found.direction = d
			break
		}
	}
	return found
}

var allDirections = bitboard.Directions()
