package boardtext

import (
	"cmp"
	"slices"

	"github.com/max2048/max2048/solver"
)

// This file and sheets.go are the last stage: the rules that make boards of the items. Each rule
// looks at the items from some place on, and takes none out of the queue.

// A match is a board that a rule has found.
type match struct {
	rows   []row
	length int  // how many items the board takes up
	hasN   bool // The board starts with its N, or is a list.
}

// findBoard tries the rules on the next items. The first rule that fits is final, even if it then refuses.
func (r *Reader) findBoard() (*match, error) {
	if found := r.listed(0); found != nil {
		return found, nil
	}
	if found := r.fullUnderN(); found != nil {
		return found, nil
	}
	if found := r.square(0); found != nil {
		return found, r.checkSquare(found)
	}
	if found := r.underN(0); found != nil {
		return found, nil
	}
	if found := r.emptySheet(); found != nil {
		return found, nil
	}
	if found, doubt := r.shortSheet(); found != nil {
		return found, doubt
	}
	if found := r.onOneLine(0); found != nil && !r.isRowOfLargerBoard() {
		it := r.items.peek(0)
		return found, cmp.Or(checkForSpoiltRows(r.above, it), checkForSpoiltRows(it, r.items.peek(1)))
	}
	return nil, nil
}

// listed is the rule for a list of rows.
func (r *Reader) listed(at int) *match {
	if it := r.items.peek(at); it.kind == listItem {
		return &match{rows: it.rows, length: 1, hasN: true}
	}
	return nil
}

// fullUnderN is underN for rows that leave no field empty, and write 0 or are a 1×1 board. Whoever writes
// so would not leave blanks in a first row, so a lone number above is the N, even if all the rows make a square.
func (r *Reader) fullUnderN() *match {
	start := r.items.pastVoids(0)
	if start > 0 && !r.items.peek(start).sharesSheet(r.items.peek(start+1)) {
		return nil // The number ends a sheet of its own.
	}
	found := r.underN(start)
	if found == nil || hasCell(found.rows, isBlank) {
		return nil
	}
	if !hasCell(found.rows, isZero) && len(found.rows) > 1 {
		return nil
	}
	found.length += start
	return found
}

func hasCell(rows []row, isWanted func(cell string) bool) bool {
	return slices.ContainsFunc(rows, func(r row) bool { return slices.ContainsFunc(r.cells, isWanted) })
}

func isBlank(cell string) bool { return cell == "" }
func isZero(cell string) bool  { return cell != "" && valueOf(cell) == 0 }

// square is the rule for rows that make a square, and are set apart from what follows.
func (r *Reader) square(at int) *match {
	first := r.items.peek(at)
	fits := func(found *match) bool {
		hasTiles := func(r row) bool { return usedFields(r.cells) > 0 }
		return found != nil && slices.ContainsFunc(found.rows, hasTiles) && r.isSetApart(at, at+found.length)
	}
	if n := len(first.fields); isSizeOverOne(n) {
		if found := r.rowsByFields(at, n); fits(found) {
			return found
		}
	}
	if n := len(first.cells); isSizeOverOne(n) {
		if found := r.rowsByCells(at, n); fits(found) {
			return found
		}
	}
	return nil
}

// isSetApart reports whether the rows from start have surely ended before the item at end.
func (r *Reader) isSetApart(start, end int) bool {
	next := r.items.peek(end)
	if r.items.peek(start).sharesSheet(next) {
		return r.partsTwoBoards(start, end)
	}
	return !next.hasCells() || (len(next.cells) == 1 && !next.hasFields())
}

// checkSquare refuses a square that could as well be something else.
func (r *Reader) checkSquare(found *match) error {
	rows, n := found.rows, len(found.rows)
	isNoBoard := func(r row) bool { return fold(r) == nil }
	if r.count == 0 && !slices.ContainsFunc(rows, isNoBoard) {
		return errorAt(rows[0].line, squareOrLines, n, rows[0].cells[0])
	}
	if !r.items.peek(0).hasFields() {
		return nil
	}
	top, left := rows[0].cells, transpose(rows)[0].cells
	if top[0] == "" && countsUp(top[1:]) && slices.Equal(top, left) {
		return errorAt(rows[0].line, doubtfulSheet, n, asNumbered.With(n-1))
	}
	if hasCell(rows, isBlank) && r.isUnevenlySpaced(found.length) {
		return errorAt(rows[0].line, doubtfulSheet, n, asSeveralBoards)
	}
	return r.checkEdges(found.length)
}

// isUnevenlySpaced reports whether the next items have gaps between some of their rows, but not between all.
func (r *Reader) isUnevenlySpaced(length int) bool {
	var hasGap, hasNeighbours bool
	for at := 1; at < length; at++ {
		if r.items.peek(at).kind == gapItem {
			hasGap = true
		} else if r.items.peek(at-1).kind != gapItem {
			hasNeighbours = true
		}
	}
	return hasGap && hasNeighbours
}

// underN is the rule for N and its rows. If those could be part of a longer sheet, the sheet must
// end with them, or go on with another N.
func (r *Reader) underN(at int) *match {
	found := r.nAndRows(at)
	if found == nil {
		return nil
	}
	sheetRow := r.items.peek(at)
	if hasCell(found.rows, isBlank) {
		sheetRow = r.items.peek(at + found.length - 1)
	}
	if !sheetRow.hasFields() || !sheetRow.sharesSheet(r.items.peek(at+found.length)) {
		return found
	}
	if next := r.items.pastVoids(at + found.length); r.items.peek(next).kind == rowItem && r.nAndRows(next) == nil {
		return nil
	}
	return found
}

// nAndRows finds a lone N, and below it a list, a line of all the cells, or the rows.
func (r *Reader) nAndRows(at int) *match {
	head := r.items.peek(at)
	if !head.isLone() || !isSize(head.number()) {
		return nil
	}
	n, start := head.number(), r.items.pastSpacing(at+1, head)
	below := r.items.peek(start)
	areTwoSheets := head.hasFields() && below.hasFields() && !head.sharesSheet(below)
	areApart := start > at+1
	if areTwoSheets && areApart {
		return nil
	}
	if below.kind == listItem && len(below.rows) == n {
		return &match{rows: below.rows, length: start + 1 - at, hasN: true}
	}
	// A second line of as many cells would make both lines the rows of a larger board.
	if n > 1 && len(below.cells) == n*n && len(r.items.peek(start+1).cells) != n*n {
		return &match{rows: cut(row{below.line, below.cells}, n), length: start + 1 - at, hasN: true}
	}

	var found *match
	if head.indent() == 0 {
		found = r.rowsByFields(at+1, n)
	}
	isIndentedAlike := !below.hasFields() || head.indent() == 0 || head.indent() == below.indent()
	if found == nil && isIndentedAlike {
		found = r.rowsByCells(at+1, n)
	}
	if found != nil {
		found.length++
		found.hasN = true
	}
	return found
}

// rowsByFields finds n rows of one sheet, which use only their first n fields. Gaps may stand among them.
func (r *Reader) rowsByFields(start, n int) *match {
	first := r.items.peek(r.items.pastGaps(start))
	if len(first.fields) < n {
		return nil
	}
	var rows []row
	at := start
	for ; len(rows) < n; at++ {
		at = r.items.pastGaps(at)
		next := r.items.peek(at)
		if !first.sharesSheet(next) || usedFields(next.fields) > n {
			return nil
		}
		rows = append(rows, row{next.line, next.fields[:n]})
	}
	return &match{rows: rows, length: at - start}
}

// rowsByCells finds n rows of n cells. Spacing may stand among them. Any empty fields
// must be padding: they are in the same places in every row, or the rows write 0 for an empty cell.
func (r *Reader) rowsByCells(start, n int) *match {
	var rows []row
	var firstWithFields *item
	isPaddedAlike := true
	at := start
	for ; len(rows) < n; at++ {
		at = r.items.pastSpacing(at, r.items.peek(r.items.pastVoids(at)))
		next := r.items.peek(at)
		if len(next.cells) != n {
			return nil
		}
		if next.hasFields() {
			firstWithFields = cmp.Or(firstWithFields, next)
			if next.delimiter != firstWithFields.delimiter {
				return nil
			}
			isPaddedAlike = isPaddedAlike && usesSameFields(firstWithFields, next)
		}
		rows = append(rows, row{next.line, next.cells})
	}
	if !isPaddedAlike && !hasCell(rows, isZero) {
		return nil
	}
	return &match{rows: rows, length: at - start}
}

func usesSameFields(a, b *item) bool {
	bothOrNeither := func(a, b string) bool { return (a == "") == (b == "") }
	return slices.EqualFunc(a.fields[:usedFields(a.fields)], b.fields[:usedFields(b.fields)], bothOrNeither)
}

// onOneLine is the rule for N and all the cells on one line.
func (r *Reader) onOneLine(at int) *match {
	it := r.items.peek(at)
	hasEmptyField := usedFields(it.fields) > len(it.cells)
	if !it.mayStartWithN() || hasEmptyField {
		return nil
	}
	if rows := fold(row{it.line, it.cells}); rows != nil {
		return &match{rows: rows, length: 1, hasN: true}
	}
	return nil
}

// isRowOfLargerBoard reports whether the next line starts some rows of one width, of which one is no board by itself.
func (r *Reader) isRowOfLargerBoard() bool {
	it := r.items.peek(0)
	for at := 1; at <= min(len(it.cells), solver.MaxSize); at++ {
		below := r.items.peek(at)
		if len(below.cells) != len(it.cells) && !it.sharesSheet(below) {
			return false
		}
		if below.hasCells() && r.onOneLine(at) == nil {
			return true
		}
	}
	return false
}

// fold returns the rows of a line that is N and then N×N cells, or nil. N must be at least 2,
// as a line such as "1 1" is more often something else.
func fold(line row) []row {
	n := valueOf(line.cells[0])
	if !isSizeOverOne(n) || len(line.cells) != 1+n*n {
		return nil
	}
	return cut(row{line.line, line.cells[1:]}, n)
}

func cut(line row, n int) (rows []row) {
	for cells := range slices.Chunk(line.cells, n) {
		rows = append(rows, row{line.line, cells})
	}
	return rows
}
