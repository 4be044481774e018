package boardtext

import (
	"slices"
	"strings"

	"github.com/max2048/max2048/cmd/internal/words"
	"github.com/max2048/max2048/solver"
)

// A sheet is some rows, one below the other, with one delimiter and equally many fields. An empty
// field is an empty cell. A spreadsheet does not save the empty rows and columns at a board's
// edge, so a sheet is the one form in which a board may show its size only once.

// mostSheetRows is how far a rule looks into a sheet: a board, with a margin above it and below it.
const mostSheetRows = solver.MaxSize + 2*mostVoids

// sheetAt returns the rows of the sheet that starts at a place, up to mostSheetRows.
func (r *Reader) sheetAt(at int) (sheet []*item) {
	first := r.items.peek(at)
	for len(sheet) < mostSheetRows && first.hasFields() && first.sharesSheet(r.items.peek(at+len(sheet))) {
		sheet = append(sheet, r.items.peek(at+len(sheet)))
	}
	return sheet
}

// partsTwoBoards reports whether the row at end ends the board from start, although their sheet goes
// on. That row must be empty, and have room for another board below it.
func (r *Reader) partsTwoBoards(start, end int) bool {
	first := r.items.peek(start)
	n := len(first.fields)
	if r.items.peek(end).hasCells() || n > solver.MaxSize {
		return false
	}
	if isLastRowUnderN := r.underN(r.items.pastVoids(start)) != nil; isLastRowUnderN {
		return false
	}
	for at := end + 1; at <= end+n; at++ {
		if !first.sharesSheet(r.items.peek(at)) {
			return false
		}
	}
	// Empty rows at the top may be a margin, and then the cut is in the wrong place. So the next board must fit too.
	afterNext := r.items.peek(end + n + 1)
	return first.hasCells() || !afterNext.hasCells() || !first.sharesSheet(afterNext)
}

// emptySheet is the rule for a square of empty fields that stands by itself. Lines of tabs are only blank lines.
func (r *Reader) emptySheet() *match {
	first := r.items.peek(0)
	if !first.isEmptyRow() || first.delimiter == '\t' || r.above.kind == rowItem {
		return nil
	}
	sheet := r.sheetAt(0)
	n := len(sheet)
	isSquare := isSizeOverOne(n) && n == len(first.fields)
	if !isSquare || slices.ContainsFunc(sheet, (*item).hasCells) {
		return nil
	}
	return &match{rows: rowsOf(sheet), length: n}
}

func rowsOf(sheet []*item) (rows []row) {
	for _, it := range sheet {
		rows = append(rows, row{it.line, it.fields})
	}
	return rows
}

// shortSheet is the rule for a sheet that is no square. Empty rows and columns change no answer, so
// it is trimmed or padded to a square, unless it could as well be something else.
func (r *Reader) shortSheet() (found *match, err error) {
	sheet := r.sheetAt(0)
	if len(sheet) < 2 || !slices.ContainsFunc(sheet, (*item).hasCells) {
		return nil, nil
	}
	if next := r.items.peek(len(sheet)); next.hasCells() && !next.isLone() {
		return nil, nil
	}
	rows, _ := r.squareOf(sheet)
	if rows == nil {
		return nil, nil
	}
	return &match{rows: rows, length: len(sheet)}, r.checkEdges(len(sheet))
}

// squareOf makes a board of a sheet. If the sheet is doubtful, it returns the error that says why instead.
func (r *Reader) squareOf(sheet []*item) ([]row, error) {
	first, rows := sheet[0], rowsOf(sheet)
	isWide := len(rows) < len(first.fields)
	if isWide {
		rows = transpose(rows)
	}
	savedHeight := len(rows)
	rows = withoutMargins(rows)
	height, width := len(rows), len(rows[0].cells)
	if height > solver.MaxSize {
		return nil, errorAt(first.line, hugeSheet)
	}
	if top := sheet[slices.IndexFunc(sheet, (*item).hasCells)]; top.isLone() && couldBeN(top, sheet) {
		return nil, errorAt(top.line, doubtfulSheet, height, asUnderN.With(top.cells[0]))
	}
	if height > width {
		if r.lastSheet != noSheet && !isWide { // The boards above show that the sheet has all its columns.
			return nil, errorAt(first.line, doubtfulSheet, height, asWrongSize.With(width))
		}
		if other := otherReading(rows, savedHeight); other != nil {
			return nil, errorAt(first.line, doubtfulSheet, height, other)
		}
	}
	for i := range rows {
		rows[i].cells = slices.Concat(rows[i].cells, make([]string, height-width))
	}
	if isWide {
		rows = transpose(rows)
		for i := range rows {
			rows[i].line = sheet[min(i, len(sheet)-1)].line
		}
	}
	return rows, nil
}

// couldBeN reports whether a sheet's first number, which is alone in its row, could be an N. Below
// empty rows, the number is taken for a tile unless it fits both the sheet's width and the rows below.
func couldBeN(top *item, sheet []*item) bool {
	n, rowsBelow := top.number(), len(sheet)-1-slices.Index(sheet, top)
	fitsSheet := n == rowsBelow && n >= len(top.fields)-1
	return isSize(n) && (top == sheet[0] || fitsSheet)
}

// withoutMargins drops empty rows from the bottom and the top, for as long as the rows are more than a square's.
func withoutMargins(rows []row) []row {
	for len(rows) > len(rows[0].cells) {
		switch {
		case usedFields(rows[len(rows)-1].cells) == 0:
			rows = rows[:len(rows)-1]
		case usedFields(rows[0].cells) == 0:
			rows = rows[1:]
		default:
			return rows
		}
	}
	return rows
}

// otherReading takes more rows than columns, and says what else they could be than one board
// whose last columns are empty. It returns nil if there is nothing else.
func otherReading(rows []row, savedHeight int) words.Text {
	width := len(rows[0].cells)
	if len(rows) == width+1 && countsUp(rows[0].cells) {
		return asNumbered.With(width)
	}
	if savedHeight >= 2*width {
		return asSeveralBoards
	}
	// A board as wide as the sheet may lie anywhere among the rows.
	for start := 0; start+width <= len(rows); start++ {
		above, below := rows[:start], rows[start+width:]
		if isAnswerOf(slices.Concat(above, below), rows) {
			return asWithAnswer.With(width)
		}
		if couldBeBoards(above) && couldBeBoards(below) {
			return asSeveralBoards
		}
	}
	// Whoever leaves no field empty, or writes 0, would have written the empty columns too.
	if !hasCell(rows, isBlank) || hasCell(rows, isZero) {
		return asWrongSize.With(width)
	}
	return nil
}

// isAnswerOf reports whether some rows hold just one number, and no tile of the whole sheet is larger.
func isAnswerOf(some, all []row) bool {
	numbers := cellsOf(some)
	isLarger := func(cell string) bool { return valueOf(cell) > valueOf(numbers[0]) }
	return len(numbers) == 1 && !slices.ContainsFunc(cellsOf(all), isLarger)
}

func cellsOf(rows []row) (cells []string) {
	for _, r := range rows {
		cells = append(cells, withoutEmpty(r.cells)...)
	}
	return cells
}

// couldBeBoards reports whether some rows are none, or narrow enough to be a smaller board, which may lack its last row.
func couldBeBoards(rows []row) bool {
	isTooWide := func(r row) bool { return usedFields(r.cells) > len(rows)+1 }
	return len(rows) != 1 && !slices.ContainsFunc(rows, isTooWide)
}

func transpose(rows []row) []row {
	turned := make([]row, len(rows[0].cells))
	for column := range turned {
		for _, r := range rows {
			turned[column].cells = append(turned[column].cells, r.cells[column])
		}
	}
	return turned
}

// checkEdges refuses a sheet without N that has, just above or below it, a label of the sheet's
// width with a tile in some field. That label could be a row of the board.
func (r *Reader) checkEdges(length int) error {
	first := r.items.peek(0)
	for _, edge := range []*item{r.above, r.items.peek(length)} {
		if edge.kind != labelItem || len(edge.text) > longestRowText {
			continue
		}
		text := edge.text
		if first.delimiter == '|' {
			text = strings.Trim(strings.TrimSpace(text), "|")
		}
		fields := strings.Split(text, string(first.delimiter))
		tiles := 0
		for _, field := range fields {
			if holdsTile(strings.TrimSpace(field)) {
				tiles++
			}
		}
		isAnswer := tiles == 1 && saysAnswer.MatchString(text)
		if len(fields) == len(first.fields) && tiles > 0 && !isAnswer {
			return errorAt(edge.line, wordInSheet, edge.text)
		}
	}
	return nil
}
