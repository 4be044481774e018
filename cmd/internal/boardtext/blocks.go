package boardtext

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// A kind says what an item is.
type kind int

const (
	blank kind = iota // one or more lines with nothing on them
	row               // a row of a board, an N, a count or a whole board
	label             // a line with a word and no list, or a comment
	edge              // the end of a list
	end               // the end of the input, or an error
)

// An item is what is left of a line without its wrapping. A block is a run of rows.
type item struct {
	kind      kind
	line      int
	text      string
	cells     []string // the text, split at every separator
	fields    []string // the text, split at its delimiter, if it has one
	delimiter rune
	bracketed bool  // the row stands in brackets, and so is no N and no part of a sheet
	heading   bool  // the rule of a Markdown table follows the row
	err       error // io.EOF at the end of the input
}

// maxAhead is how many items one board may take. Nearly all of them would be empty rows.
const maxAhead = 10_000

var bracketedRow = regexp.MustCompile(`[^\[\]{}()]*\d[^\[\]{}()]*`)

// blocks passes lines through the stages, and queues the items that come out.
type blocks struct {
	lines  *lines
	queue  []item
	depth  int // at which the boards will be solved
	labels int

	inComment    bool // a /* is open
	commentLines int
	sawRow       bool
	held         strings.Builder // the text of the comments, line for line, until a row is seen

	opens int    // the opening brackets that came last, with nothing between them
	list  []item // the rows of the list that is open
	inRow bool   // its last row is open too
}

// peek returns the item i places ahead, or the end if that comes first.
func (b *blocks) peek(i int) item {
	for len(b.queue) <= i && !b.lastIs(end) {
		if i > maxAhead {
			b.fail(b.queue[0].line, "thousands of lines with no tile follow this one; take them out")
		} else if text, err := b.lines.next(); errors.Is(err, io.EOF) {
			b.finish()
		} else if err != nil {
			b.fail(b.lines.number+1, "%v", err)
		} else {
			b.take(b.lines.number, string(text))
		}
	}
	return b.queue[min(i, len(b.queue)-1)]
}

func (b *blocks) finish() {
	if !b.sawRow {
		b.readHeld()
	} else if b.inComment {
		b.fail(b.lines.number, "the input ends inside a comment; close it with */")
	}
	if b.list != nil {
		b.fail(b.list[0].line, "this list is never closed; add its last brackets")
	}
	b.add(item{kind: end, line: b.lines.number, err: io.EOF})
}

// addLine queues the lists, the rows, the label or the blank that an unwrapped line holds.
func (b *blocks) addLine(line int, text string, inBracket bool) {
	text, hadList := b.takeLists(line, ungroup.Replace(text))
	cells, hasBrackets := split(text), strings.ContainsAny(text, brackets)
	switch {
	case hadList && (hasWord(cells) || len(cells) == 0):
	case hasWord(cells) && b.opens > 0: // It is the code before a list.
		b.add(item{kind: blank})
	case hasWord(cells):
		b.addLabel(line, text, cells)
	case len(cells) > 0 && (inBracket || hasBrackets && !quotes.MatchString(text)):
		for _, inside := range bracketedRow.FindAllString(text, -1) {
			b.add(item{kind: row, line: line, cells: split(inside), bracketed: true})
		}
	case len(cells) > 0 || !hasBrackets && strings.ContainsAny(text, delimiters):
		r := item{kind: row, line: line, text: text, cells: cells}
		r.fields, r.delimiter = splitFields(text)
		if r.fields != nil { // A decimal comma is then no separator.
			r.cells = slices.DeleteFunc(slices.Clone(r.fields), func(field string) bool { return field == "" })
		}
		b.add(r)
	default:
		b.add(item{kind: blank})
	}
}

func (b *blocks) addLabel(line int, text string, cells []string) {
	b.labels++
	b.add(item{kind: label, line: line, text: text, cells: cells})
}

func (b *blocks) fail(line int, format string, args ...any) {
	b.add(item{kind: end, err: errorAt(line, format, args...)})
}

// add queues items, but none after the end, and no blank after a blank.
func (b *blocks) add(items ...item) {
	if !b.lastIs(end) && (items[0].kind != blank || !b.lastIs(blank)) {
		b.queue = append(b.queue, items...)
		b.sawRow = b.sawRow || items[0].hasNumbers()
	}
}

func (b *blocks) lastIs(k kind) bool { return len(b.queue) > 0 && b.queue[len(b.queue)-1].kind == k }

func (it item) hasNumbers() bool { return it.kind == row && len(it.cells) > 0 }
