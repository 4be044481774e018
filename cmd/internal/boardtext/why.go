package boardtext

import (
	"cmp"
	"errors"
	"io"
	"regexp"

	"github.com/max2048/max2048/solver"
)

var nAndDirection = regexp.MustCompile(`(?i)^\s*\d+\s+(left|right|up|down)\s*$`)

// whyNoBoard words the error for a row with which no rule finds a board. It decides nothing.
func (r *Reader) whyNoBoard(first *item) error {
	if err := r.whyNoSheet(); err != nil {
		return err
	}
	width := max(len(first.cells), usedFields(first.fields)-first.indent())
	switch {
	case first.isLone():
		return r.whyNoN(first)
	case r.above == justABoard:
		return errorAt(first.line, rowTooMany)
	case len(first.cells) > solver.MaxSize:
		return errorAt(first.line, longRow, len(first.cells))
	case len(first.cells) == 1 && first.bracketed:
		return errorAt(first.line, loneInBrackets)
	case len(first.cells) == 2 && first.cells[0] == "1" && !r.items.peek(1).hasCells():
		return errorAt(first.line, rowOrSmallest)
	case width == 1 && !r.items.peek(1).hasCells():
		return errorAt(first.line, loneNumber, first.cells[0])
	}
	return r.whyNoRows(first, 0, width)
}

// whyNoSheet returns nil unless a sheet starts here, and ends where one board could.
func (r *Reader) whyNoSheet() error {
	sheet := r.sheetAt(0)
	if len(sheet) < 2 {
		return nil
	}
	if err := r.checkEdges(len(sheet)); err != nil {
		return err
	}
	next := r.items.peek(len(sheet))
	if next.hasCells() && !next.sharesSheet(sheet[0]) {
		return nil
	}
	_, err := r.squareOf(sheet)
	return err
}

func (r *Reader) whyNoN(first *item) error {
	n := first.number()
	if !isSize(n) && r.boards == 0 {
		return errorAt(first.line, badN, first.cells[0])
	}
	below := r.items.peek(r.items.pastVoids(1))
	noRowsFollow := below.isLone() || below.kind == labelItem || errors.Is(below.err, io.EOF)
	if !isSize(n) || (r.boards > 0 && noRowsFollow) {
		return errorAt(first.line, loneNumber, first.cells[0])
	}
	if below.kind == listItem {
		return errorAt(first.line, wrongHeight, rowCount(len(below.rows)), n)
	}
	return r.whyNoRows(first, 1, n)
}

// whyNoRows finds the first thing that is wrong with the n rows from a place on.
func (r *Reader) whyNoRows(first *item, at, n int) error {
	var withEmptyField *item
	for rows := 0; rows < n; rows++ {
		at = r.items.pastGaps(at)
		if len(r.items.peek(at).fields) < n {
			at = r.items.pastVoids(at)
		}
		next := r.items.peek(at)
		at++
		hasRoom := usedFields(next.fields) <= n && n <= len(next.fields)
		switch {
		case next.kind == labelItem && nAndDirection.MatchString(next.text):
			return errorAt(next.line, directionAfterN)
		case next.kind == labelItem:
			return errorAt(next.line, wordInBoard, next.text, first.line, rows, n)
		case next.kind == endItem && !errors.Is(next.err, io.EOF):
			return next.err
		case next.kind != rowItem:
			return errorAt(first.line, wrongHeight, rowCount(rows), n)
		case len(next.cells) != n && !hasRoom && withEmptyField != nil:
			return errorAt(next.line, unevenFields, first.line, n)
		case len(next.cells) != n && !hasRoom:
			return errorAt(next.line, wrongWidth, rows+1, cellCount(max(len(next.cells), usedFields(next.fields))), n)
		case len(next.cells) < len(next.fields) && (len(next.cells) != n || usedFields(next.fields) > n):
			withEmptyField = next
		}
	}
	if extra := r.items.peek(at); extra.hasCells() && withEmptyField == nil && !first.isLone() {
		return errorAt(extra.line, noSquare, first.line, cellCount(n))
	}
	return errorAt(cmp.Or(withEmptyField, first).line, unevenFields, first.line, n)
}
