package boardtext

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file is the third stage: each line, by itself, is a row, a label or a gap.

// An item is a line, or a list.
type item struct {
	kind kind
	line int
	text string

	cells     []string // of a row, without the empty fields
	fields    []string // of a row that has a delimiter, with the empty ones
	delimiter byte
	bracketed bool // The row stands in brackets, so it does not start with an N.
	isHeading bool // The rule of a Markdown table follows the row.

	rows []row // of a list
	err  error // of the end: io.EOF, or why the input cannot be read further
}

type kind int

const (
	gapItem   kind = iota // a line with no letter or digit, a comment, or the code beside a string
	rowItem               // cells, or only delimiters: a row of a board, an N, a count or a whole board
	labelItem             // any other line
	listItem
	endItem
)

const (
	// delimiters may part the fields of a sheet. They are tried in this order.
	delimiters = "|;\t,"
	// mostCells is how many cells or fields a line may have. No spreadsheet has more columns.
	mostCells = 1 << 14
)

var (
	anyDelimiter = setOf(delimiters)
	tableRule    = regexp.MustCompile(`^[\s:-]*\|[\s:|]*-[\s:|-]*$`)
	caseNumber   = regexp.MustCompile(`^\d+[.)]$`)
)

// classify says what a piece is.
func classify(p piece) *item {
	it := &item{kind: gapItem, line: p.line, text: p.text}
	if p.role == comment || p.role == besideString {
		return it
	}
	text := p.text
	trimmed := strings.TrimSpace(text)
	if strings.HasPrefix(trimmed, "- [") { // a row in YAML
		text = trimmed[len("- "):]
	}
	if trimmed != "" && isDigit(trimmed[0]) && caseNumber.MatchString(trimmed) {
		it.kind = labelItem
		return it
	}
	if anyDelimiter.isIn(text) && it.splitFields(text) {
		it.kind = rowItem
		return it
	}
	switch count := countCells(text); {
	case count > mostCells:
		it.kind, it.err = endItem, errorAt(p.line, longRow, count)
	case count > 0:
		it.kind, it.cells, it.bracketed = rowItem, wordsOf(text), openers.isIn(text)
	case strings.ContainsFunc(text, isLetterOrDigit):
		it.kind = labelItem
	}
	return it
}

// isLetterOrDigit counts bytes that are not UTF-8 as letters, which they are in older encodings.
func isLetterOrDigit(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == utf8.RuneError
}

// splitFields splits a line at the first delimiter that leaves one cell or nothing in each field, if there is one.
func (it *item) splitFields(text string) bool {
	for _, delimiter := range []byte(delimiters) {
		if count := strings.Count(text, string(delimiter)); count == 0 || count > mostCells {
			continue
		}
		inside := text
		if delimiter == '|' { // The bars around a table part no fields.
			inside = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
		}
		fields := strings.Split(inside, string(delimiter))
		for i := range fields {
			fields[i] = withPoint(strings.TrimSpace(fields[i]))
		}
		if !slices.ContainsFunc(fields, func(field string) bool { return !isCell(field) }) {
			it.fields, it.delimiter, it.cells = fields, delimiter, withoutEmpty(fields)
			return true
		}
	}
	return false
}

func withoutEmpty(fields []string) []string {
	return slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "" })
}

func (it *item) hasCells() bool   { return len(it.cells) > 0 }
func (it *item) hasFields() bool  { return len(it.fields) > 0 }
func (it *item) isEmptyRow() bool { return it.kind == rowItem && !it.hasCells() }

// isVoid reports whether the item holds nothing that a board could.
func (it *item) isVoid() bool { return it.kind == gapItem || it.isEmptyRow() }

// sharesSheet reports whether two rows can be of one sheet, which has one delimiter and one number of fields.
func (it *item) sharesSheet(other *item) bool {
	return it.hasFields() && it.delimiter == other.delimiter && len(it.fields) == len(other.fields)
}

// indent counts the empty fields before the first cell.
func (it *item) indent() int {
	return max(0, slices.IndexFunc(it.fields, func(field string) bool { return field != "" }))
}

// usedFields counts the fields up to the last one that holds anything.
func usedFields(fields []string) int {
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return len(fields)
}

// mayStartWithN reports whether the row's first cell could be an N. Only tabs may come before an N.
func (it *item) mayStartWithN() bool {
	isFirst := it.indent() == 0 || it.delimiter == '\t'
	return it.hasCells() && isWhole(it.cells[0]) && isFirst && !it.bracketed
}

// isLone reports whether the row is one number, as an N, a count or an answer is.
func (it *item) isLone() bool { return len(it.cells) == 1 && it.mayStartWithN() }

// number is the value of the row's first cell.
func (it *item) number() int { return valueOf(it.cells[0]) }
