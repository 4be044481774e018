package boardtext

import (
	"errors"
	"io"
	"regexp"
	"slices"

	"github.com/max2048/max2048/solver"
)

var (
	saysAnswer      = regexp.MustCompile(`(?i)output|answer|expected|출력|답|결과`)
	directionAfterN = regexp.MustCompile(`(?i)^\s*\d+\s+(left|right|up|down)\s*$`)
)

// A cursor finds the boards in the queue. It takes nothing out, so a copy can try a reading.
type cursor struct {
	*blocks
	note             func(string)
	at, boards       int  // the next item, and the boards so far
	count, countLine int  // the number of boards that the input announced, if it did
	above            item // the item before the next one
	afterBoard       bool // that item is the last of a board
	underAnswer      bool // the last label says output or answer, and no board has come since
}

// step passes the next item, or the board that starts with it and which it returns.
func (c *cursor) step() ([][]int, error) {
	first := c.peek(c.at)
	n, isLone := first.lone()
	grid, err := c.sheet()
	switch {
	case grid != nil || err != nil:
	case errors.Is(first.err, io.EOF) && c.boards == 0:
		err = errorAt(max(first.line, 1), "there is no board; write N, and then N rows of N tiles")
	case errors.Is(first.err, io.EOF) && c.boards < c.count:
		err = errorAt(c.countLine, "this line announces %d boards, but the input ends after %d; correct it, or take it out", c.count, c.boards)
	case first.kind == end:
		err = first.err
	case first.kind == label:
		c.underAnswer, err = saysAnswer.MatchString(first.text), c.checkLabel(first)
	case !first.hasNumbers(), isLone && c.underAnswer && !c.peek(c.after(c.at)).canFollow(n):
	case isLone && c.boards+c.count == 0 && c.isCount(n):
		c.count, c.countLine = n, first.line
	case isLone:
		grid, err = c.withN(first, n)
	default:
		grid, err = c.withoutN(first)
	}
	c.above, c.afterBoard = first, grid != nil
	if grid == nil {
		c.at++
		return nil, err
	}
	c.boards, c.underAnswer = c.boards+1, false
	if c.count > 0 && c.boards > c.count {
		return nil, errorAt(first.line, "there is more, but line %d announces only %s; correct it, or take it out", c.countLine, Plural(c.count, "board"))
	}
	return grid, nil
}

// after returns the place of the next item that is not blank.
func (c *cursor) after(at int) int {
	if c.peek(at+1).kind == blank {
		return at + 2
	}
	return at + 1
}

// checkLabel refuses k lines of k cells, most of them tiles, that would pass as labels.
// With just one label they are a title and a board, or they fail in another way.
func (c *cursor) checkLabel(first item) error {
	k, labels := len(first.cells), 0
	var cells []string
	for at := c.at; k > 2 && isSize(k) && at < c.at+k && len(c.peek(at).cells) == k; at++ {
		cells = append(cells, c.peek(at).cells...)
		if c.peek(at).kind == label {
			labels++
		}
	}
	if labels > 1 && len(cells) == k*k && 2*len(slices.DeleteFunc(cells, holdsTile)) < k*k {
		return errorAt(first.line, "these lines look like a %d×%[1]d board, but %.24q is no tile; write 0 for an empty cell", k, cells[0])
	}
	return nil
}

// isCount reports whether the next row is a number of boards. It is so only if it
// cannot be an N, and a board with an N of its own comes next.
func (c *cursor) isCount(count int) bool {
	at := c.after(c.at)
	couldBeN := c.peek(at).canFollow(count)
	for !couldBeN && c.peek(at).kind != end && !c.peek(at).hasNumbers() {
		at++
	}
	n, hasN := c.peek(at).lone()
	if couldBeN && count == 1 && hasN && isSize(n) { // 1 and then n may be a 1×1 board. Only the next rows tell.
		return !isTile(n) || c.peek(c.after(at)).hasWidth(n) && (n > 1 || c.peek(c.after(c.after(at))).kind == end)
	}
	return count > 0 && !couldBeN && (hasN || c.peek(at).isWholeBoard())
}

// withN reads N and its rows, or N and all its cells on the next line.
func (c *cursor) withN(first item, n int) ([][]int, error) {
	if !isSize(n) && c.boards == 0 {
		return nil, errorAt(first.line, "N is %.24s, but must be from 1 to 20", first.cells[0])
	}
	c.at = c.after(c.at)
	second := c.peek(c.at)
	noRowsFollow := len(second.cells) == 1 && n > 1 || second.kind == label || errors.Is(second.err, io.EOF)
	if !isSize(n) || c.boards > 0 && noRowsFollow && !second.canFollow(n) {
		return nil, errorAt(first.line, `%.24s stands alone, and no board of that size follows: if it is an answer, write "=> %.24[1]s"; if it is N, that is from 1 to 20`, first.cells[0])
	}
	if second.kind == row && n > 1 && len(second.cells) == n*n {
		return c.fold(second.line, second.cells, n)
	}
	return c.rows(first, n)
}

// withoutN reads a whole board on one line, or rows that make a square and are set apart.
func (c *cursor) withoutN(first item) ([][]int, error) {
	width, isWhole, isApart := len(first.cells), first.isWholeBoard(), !c.afterBoard || c.above.kind != row
	run := 1 // A line such as 2 0 0 4 4 may also be the first row of a square.
	for isWhole && isApart && c.count == 0 && isSize(width) && holdsTile(first.cells[0]) && run <= width &&
		c.peek(c.at+run).kind == row && len(c.peek(c.at+run).cells) == width {
		isWhole = c.peek(c.at + run).isWholeBoard()
		run++
	}
	switch {
	case isWhole && run == width:
		return nil, errorAt(first.line, "this could be one %d×%[1]d board, or %[1]d boards of %s×%[2]s; write N or the number of boards on a line before it", width, first.cells[0])
	case isWhole:
		return c.fold(first.line, first.cells[1:], numberOf(first.cells[0]))
	case !isApart:
		return nil, errorAt(first.line, "this row is one too many for the board above; a new board needs its N or a blank line first")
	case width > solver.MaxSize:
		return nil, errorAt(first.line, "this row has %d cells, but N is at most 20, and it is no N followed by N×N tiles", width)
	case width == 1 && first.bracketed && c.peek(c.at+1).kind != edge:
		return nil, errorAt(first.line, "one number in brackets is no board; a 1×1 board is written as [[2]]")
	}
	trial := *c
	if isSize(len(first.fields)) { // Empty fields at the end may be cells, or trailing separators.
		if _, err := trial.rows(first, len(first.fields)); err == nil {
			width = len(first.fields)
		}
	}
	grid, err := c.rows(first, width)
	if _, isLone := c.peek(c.at).lone(); err == nil && c.peek(c.at).hasNumbers() && !isLone {
		return nil, errorAt(c.peek(c.at).line, "the rows from line %d have %s, so with this one they make no square; write N above each board", first.line, Plural(width, "cell"))
	}
	return grid, err
}

// fold makes a board of the n×n cells of one line.
func (c *cursor) fold(line int, cells []string, n int) ([][]int, error) {
	var rows []item
	for row := range slices.Chunk(cells, n) {
		rows = append(rows, item{line: line, cells: row})
	}
	c.at++
	return toGrid(rows, n)
}

// rows reads the n rows of a board, whose first line is its N or else its first row.
func (c *cursor) rows(first item, n int) ([][]int, error) {
	var rows []item
	for above := first; len(rows) < n; c.at++ {
		switch next := c.peek(c.at); {
		case next.kind == blank, next.kind == row && !next.hasNumbers() && !sameFields(above, next) && !sameFields(next, c.peek(c.at+1)):
		case next.kind == label && directionAfterN.MatchString(next.text):
			return nil, errorAt(next.line, "a direction follows N, as in the puzzle of one move; this one takes only the board")
		case next.kind == label:
			return nil, errorAt(next.line, "%.24q is no row of tiles, but the board from line %d has only %d of its %d rows", next.text, first.line, len(rows), n)
		case next.kind == edge, errors.Is(next.err, io.EOF):
			return nil, errorAt(first.line, "the board that starts here has %s, but N is %d; write every row, with only numbers in it", Plural(len(rows), "row"), n)
		case next.kind == end:
			return nil, next.err
		case !next.hasWidth(n):
			return nil, errorAt(next.line, "row %d has %s, but N is %d", len(rows)+1, Plural(max(len(next.cells), next.used()), "cell"), n)
		default:
			rows, above = append(rows, next), next
		}
	}
	if err := settleFields(first, rows); err != nil {
		return nil, err
	}
	return toGrid(rows, n)
}

// lone returns the row's number if it has just one, as an N or a count has. Only tabs may come before it.
func (it item) lone() (int, bool) {
	if it.kind != row || it.bracketed || len(it.cells) != 1 || it.used() > 1 && it.delimiter != '\t' {
		return 0, false
	}
	return numberOf(it.cells[0]), true
}

func (it item) hasWidth(n int) bool {
	isPadded := it.kind == row && len(it.cells) == n && (it.used() <= n || it.delimiter == '\t')
	return isPadded || it.used() <= n && 0 < n && n <= len(it.fields)
}

// canFollow reports whether an item can come after the N of a board: as a row, or as all its cells.
func (it item) canFollow(n int) bool { return it.hasWidth(n) || it.kind == row && len(it.cells) == n*n }

// isWholeBoard reports whether the row is an N and then N×N cells.
func (it item) isWholeBoard() bool {
	if !it.hasNumbers() || it.bracketed {
		return false
	}
	n := numberOf(it.cells[0])
	return isSize(n) && len(it.cells) == 1+n*n
}
