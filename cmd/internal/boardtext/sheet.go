package boardtext

import (
	"slices"
	"strings"

	"github.com/max2048/max2048/solver"
)

// sheet reads a block that starts here, if it is a sheet that holds one board. An empty row
// or column changes no answer, so those that a spreadsheet did not save are simply added.
func (c *cursor) sheet() ([][]int, error) {
	var rows []item
	after, used := c.at, 0
	for ; c.above.kind != row && c.peek(after).kind == row; after++ {
		next := c.peek(after)
		if !sameFields(c.peek(c.at), next) && !next.hasNumbers() {
			break
		}
		next.cells = next.fields
		rows, used = append(rows, next), max(used, next.used())
		if !sameFields(rows[0], next) || max(len(rows), used) > solver.MaxSize+1 {
			return nil, nil
		}
	}
	if len(rows) > 1 && c.peek(c.at).heading && rows[0].used() == 0 && len(rows) > len(rows[0].fields) {
		rows = rows[1:]
	}
	if rows == nil || max(len(rows), used) > solver.MaxSize {
		return nil, nil
	}
	first, height, width := c.peek(after-len(rows)), len(rows), len(rows[0].fields)
	if width == height+1 && used <= height || width > solver.MaxSize { // The rest are trailing separators.
		width = max(height, used)
	}
	size := max(height, width)
	n, mayBeN := first.lone()
	switch {
	case mayBeN && !isTile(n), used == 0 && (height != len(first.fields) || first.text == "\t"):
		return nil, nil
	case isNumbered(rows, width):
		return nil, errorAt(first.line, "this could be a %d×%[1]d board with its rows or columns numbered, or a %d×%[2]d board; take the numbers off, or write N above it", size-1, size)
	case height != width && c.holdsPlainRows(after, width):
		if height != n+1 || width != n {
			c.note(errorAt(first.line, "read as plain rows, and not as one %d×%[1]d sheet; for that, write %[1]d above it and give it every row", size).Error())
		}
		return nil, nil
	case height == 1 && (mayBeN && first.used() == 1 || sameFields(first, c.peek(c.after(c.at))) && c.peek(c.after(c.at)+1).kind != row): // Blank lines may stand between the rows.
		return nil, nil
	}
	for _, beside := range []item{c.above, c.peek(after)} {
		fields := strings.Split(beside.text, string(first.delimiter))
		if height != width && beside.kind == label && len(fields) == len(first.fields) && slices.ContainsFunc(fields, holdsTile) {
			return nil, errorAt(beside.line, "%.24q looks like a row of the sheet, but holds a word; write only tiles, or a blank line between them", beside.text)
		}
	}
	grid, err := toGrid(rows, size)
	if err == nil && mayBeN && (n == height-1 || n == width || height > width+1) {
		c.note(errorAt(first.line, "read as a %d×%[1]d board, though %d could be N; if it is, write it alone on its line", size, n).Error())
	} else if err == nil && size > min(height, width)+1 {
		c.note(errorAt(first.line, "read these %d rows of %d fields as one %d×%[3]d board; if they are not, write N above each board", height, width, size).Error())
	}
	c.at = after
	return grid, err
}

// holdsPlainRows reports whether the sheet up to an item is wholly boards under their N, or
// on a line, or with empty rows between them; or is one row of a board that has blank lines.
func (c *cursor) holdsPlainRows(after, width int) bool {
	trial := *c
	trial.above, trial.afterBoard, trial.note = item{kind: row}, false, func(string) {}
	hasN := false
	for trial.at < after {
		n, isLone := c.peek(trial.at).lone()
		hasN = hasN || isLone && n <= width || c.peek(trial.at).isWholeBoard()
		if _, err := trial.step(); err != nil {
			return false
		}
	}
	return after == c.at+1 || trial.at == after && (hasN || trial.boards != c.boards+1)
}

// isNumbered reports whether a sheet would be square without a first row or column that counts up.
func isNumbered(rows []item, width int) bool {
	top, left := rows[0].fields[:min(width, len(rows[0].fields))], []string{}
	for _, r := range rows {
		left = append(left, r.fields[0])
	}
	countsUp := func(cells []string) bool {
		text := strings.Join(cells, " ") + " "
		return strings.HasPrefix("0 "+counting, text) || strings.HasPrefix(counting, text)
	}
	if len(left) == width {
		return top[0] == "" && countsUp(top[1:]) && slices.Equal(top, left)
	}
	return len(left) == width+1 && countsUp(top) || width == len(left)+1 && width > 2 && countsUp(left)
}

const counting = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 "
