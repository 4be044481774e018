package boardtext

import (
	"regexp"
	"slices"
	"strings"

	"github.com/max2048/max2048/solver"
)

// This file has the rules for what stands around the boards: labels, answers, a count and a table's heading.

var (
	saysAnswer = regexp.MustCompile(`(?i)output|answer|expected|출력|답|결과`)
	// sign matches what people write for an empty cell, other than a dot.
	sign = regexp.MustCompile(`(?i)^([^=답]|[_.-]+|nan|n/?a)$`)
)

// longestRowText is more than any row of a board needs.
const longestRowText = 1000

// passWords passes a label or a gap, unless that looks like part of a board.
func (r *Reader) passWords(it *item) error {
	if r.above.kind != rowItem { // A row beside such a line makes no board, and is refused for that.
		if err := checkForSpoiltRows(r.above, it); err != nil {
			return err
		}
	}
	if strings.ContainsFunc(it.text, isLetterOrDigit) {
		r.heading = it.text
	}
	r.passItem()
	return nil
}

// checkForSpoiltRows refuses two lines that look like rows of a board with words for some cells.
// To pass over such lines would lose a board.
func checkForSpoiltRows(upper, lower *item) error {
	hasLabel := upper.kind == labelItem || lower.kind == labelItem
	if !hasLabel || !mayBeSpoiltRow(upper) || !mayBeSpoiltRow(lower) {
		return nil
	}
	upperWords, lowerWords := wordsOf(upper.text), wordsOf(lower.text)
	width := len(upperWords)
	if width < 2 || len(lowerWords) != width {
		return nil
	}
	others := slices.DeleteFunc(slices.Concat(upperWords, lowerWords), holdsTile)
	tiles := 2*width - len(others)
	if tiles == 0 || len(others) == 0 {
		return nil
	}
	areMostlyTiles := width > 2 && tiles > width
	haveOneSign := len(slices.Compact(others)) == 1 && sign.MatchString(others[0])
	if areMostlyTiles || haveOneSign {
		return errorAt(upper.line, wordsForCells, others[0])
	}
	return nil
}

func mayBeSpoiltRow(it *item) bool {
	return it.text != "" && len(it.text) <= longestRowText && !strings.Contains(it.text, "=")
}

// isAnswer reports whether a lone number is a board's answer. An answer stands under a heading
// that says so, or is too large for an N and stands below a board whose end was certain.
func (r *Reader) isAnswer(it *item) bool {
	if !it.isLone() {
		return false
	}
	isTooLarge := r.endWasCertain && it.number() > solver.MaxSize
	if !isTooLarge && !saysAnswer.MatchString(r.heading) {
		return false
	}
	return r.underN(0) == nil && !r.headsMoreCells(it)
}

// headsMoreCells reports whether the next item starts a sheet that has cells further down.
func (r *Reader) headsMoreCells(first *item) bool {
	return first.hasFields() && slices.ContainsFunc(r.sheetAt(0)[1:], (*item).hasCells)
}

// isCount reports whether the first number of the input counts the boards. A count is no N, and
// a board with an N of its own follows it. Only the count 1 could be both.
func (r *Reader) isCount(it *item) bool {
	isFirstNumber := r.boards == 0 && r.count == 0
	if !isFirstNumber || !it.isLone() || it.number() < 1 {
		return false
	}
	if it.number() > 1 && r.underN(0) != nil {
		return false
	}
	below := 1
	for below < mostVoids && (r.items.peek(below).kind == gapItem || r.items.peek(below).kind == labelItem) {
		below++
	}
	board := r.underN(below)
	if board == nil {
		board = r.onOneLine(below)
	}
	if board == nil {
		return false
	}
	next := func() int { return r.items.pastVoids(below + board.length) }
	switch {
	case it.number() == 1: // 1, 1, 8 is one board, but 1, 1, 1, 8 is two.
		return len(board.rows) > 1 || r.items.peek(next()).kind == endItem
	case it.hasFields() && hasCell(board.rows, isBlank) && r.nAndRows(next()) == nil:
		return false // Among blank cells, two lone numbers are more likely tiles.
	}
	return r.square(0) == nil
}

// isTableHeading reports whether a row is the heading of a Markdown table, and empty or a count
// of the columns, with a whole board below it.
func (r *Reader) isTableHeading(it *item) bool {
	if it.delimiter != '|' || (it.hasCells() && !countsUp(it.fields)) {
		return false
	}
	// The rule below a heading is noticed when the line after it is read.
	return r.items.peek(1).sharesSheet(it) && it.isHeading && r.square(1) != nil
}

// countsUp reports whether some cells are 0, 1, 2, … or 1, 2, 3, ….
func countsUp(cells []string) bool {
	if len(cells) < 2 || (cells[0] != "0" && cells[0] != "1") {
		return false
	}
	for i, cell := range cells {
		if valueOf(cell) != valueOf(cells[0])+i {
			return false
		}
	}
	return true
}
