package boardtext

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	opening  = "[{("
	brackets = opening + "]})"
)

var listOfRows = regexp.MustCompile(`[\[{]\s*[\[{][^\]}]*[0-9]`)

// A lexer turns lines into rows, and passes over labels.
type lexer struct {
	lines  *lines
	rows   []row // read, and not yet taken
	labels int

	apart, newList bool // for the next row
	label          label

	inBrackets bool // the last bracket was an opening one
	partial    row  // what has been read since then

	// Until a row is seen, comments are held: they may be all that there is.
	held       []label
	heldBytes  int
	sawRow     bool
	inComments bool // the boards are behind comment marks

	spare []int // room for the cells of plain rows
}

// peek returns the row i places ahead. It is good until the next peek.
func (l *lexer) peek(i int) *row {
	for len(l.rows) <= i {
		if last := len(l.rows) - 1; last >= 0 && l.rows[last].err != nil {
			return &l.rows[last]
		}
		l.readLine()
	}
	return &l.rows[i]
}

// skip drops the next rows.
func (l *lexer) skip(count int) {
	if count == len(l.rows) {
		l.rows = l.rows[:0] // the usual case, which need not allocate
	} else {
		l.rows = l.rows[count:]
	}
}

// remove drops the row i places ahead.
func (l *lexer) remove(i int) { l.rows = slices.Delete(l.rows, i, i+1) }

func (l *lexer) emit(r row) {
	l.rows = append(l.rows, r)
	if l.apart || l.newList { // as after every label
		added := &l.rows[len(l.rows)-1]
		added.apart, added.newList, added.label = true, l.newList, l.label
		l.apart, l.newList, l.label = false, false, label{}
	}
	l.sawRow = l.sawRow || len(r.numbers()) > 0
}

func (l *lexer) readLine() {
	text, err := l.lines.next()
	line := l.lines.number
	if err != nil {
		if errors.Is(err, io.EOF) && !l.sawRow {
			l.readHeld()
		}
		if errors.Is(err, io.EOF) && len(l.partial.cells) > 0 {
			err = errorAt(l.partial.line, "this bracket is never closed")
		}
		l.emit(row{line: line, err: err})
		return
	}
	if !l.inBrackets && !l.inComments {
		if cap(l.spare) < min(len(text)/2+1, maxCells) {
			l.spare = make([]int, 0, 2*maxCells)
		}
		if cells, ok := scanPlain(text, l.spare); ok && len(cells) > 0 {
			l.spare = cells[len(cells):]
			l.emit(row{line: line, cells: cells[:len(cells):len(cells)]})
			return
		}
	}
	l.readText(line, string(text))
}

// cutComment splits a line at its first // or #.
func cutComment(text string) (before, comment string, found bool) {
	at := strings.IndexByte(text, '#')
	if slashes := strings.Index(text, "//"); slashes >= 0 && (at < 0 || slashes < at) {
		at = slashes
	}
	if at < 0 {
		return text, "", false
	}
	return text[:at], strings.TrimLeft(text[at:], text[at:at+1]), true
}

func (l *lexer) readText(line int, text string) {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }) {
		l.emit(row{err: errorAt(line, "this is not text: it holds a control character; save it as UTF-8")})
		return
	}
	before, comment, found := cutComment(text)
	switch {
	case !found || strings.TrimFunc(before, isSpace) != "":
		rows := len(l.rows)
		if l.readCode(line, before); l.inComments && len(l.rows) > rows {
			l.rows = l.rows[:rows]
			l.emit(row{err: errorAt(line, "this row has no // or # before it, but the boards above have")})
		}
	case l.inComments:
		before, _, _ = cutComment(comment)
		l.readCode(line, before)
	default:
		l.addLabel(line, text)
		if !l.sawRow {
			l.held, l.heldBytes = append(l.held, label{line, text}), l.heldBytes+len(text)+32
			if l.heldBytes > MaxLineBytes {
				l.readHeld()
			}
		}
	}
}

// readHeld reads the comments so far as boards, and so all later ones too.
func (l *lexer) readHeld() {
	held := l.held
	l.held, l.labels, l.inComments = nil, l.labels-len(held), true
	for i, comment := range held {
		l.apart = l.apart || i > 0 && comment.line > held[i-1].line+1
		l.readText(comment.line, comment.text)
	}
}

func (l *lexer) addLabel(line int, text string) {
	if l.label.line == 0 {
		l.label = label{line, shorten(strings.TrimFunc(text, isSpace))}
	}
	l.labels, l.apart = l.labels+1, true
}

// readCode reads a line without its comment.
func (l *lexer) readCode(line int, text string) {
	if list, ok := findList(text); ok {
		l.readList(line, list)
		return
	}
	switch word := firstWord(text); {
	case word != "" && listOfRows.MatchString(text):
		l.emit(row{err: errorAt(line, "there is a word inside or after this list of rows; it may hold only numbers")})
	case word != "":
		l.addLabel(line, text)
		l.inBrackets = len(l.partial.cells) > 0
	case l.inBrackets:
		l.readList(line, text)
	default:
		r := row{line: line}
		if r.addFields(text); len(r.cells) > 0 {
			l.emit(r)
		} else {
			l.apart = true
		}
	}
}

// findList returns the end of a line from the first bracket after which there
// is no word. A word before it must look like the name of a list of rows, so
// that "Case (2)" stays a label.
func findList(text string) (list string, ok bool) {
	isListed := func(r rune) bool {
		return isSeparator(r) || '0' <= r && r <= '9' || strings.ContainsRune(brackets+"-+.", r)
	}
	afterWords := len(strings.TrimRightFunc(text, isListed))
	start := strings.IndexAny(text[afterWords:], brackets)
	if start < 0 {
		return "", false
	}
	if list = text[afterWords+start:]; afterWords == 0 {
		list = text
	}
	numbers := strings.Map(func(r rune) rune {
		if strings.ContainsRune(brackets, r) {
			return ' '
		}
		return r
	}, list)
	shape := strings.Join(strings.FieldsFunc(list, isSpace), "")
	opensRows := isOpening(shape[0]) && (len(shape) == 1 || strings.ContainsAny(shape[1:], opening))
	isNumbering := afterWords == 0 && strings.HasSuffix(shape, ")") && !strings.ContainsAny(shape, opening+"]},")
	return list, firstWord(numbers) == "" && (afterWords == 0 || opensRows) && (!isNumbering || shape == ")")
}

func isOpening(c byte) bool { return strings.IndexByte(opening, c) >= 0 }

// readList makes a row of the numbers before each bracket.
func (l *lexer) readList(line int, text string) {
	for {
		end := strings.IndexAny(text, brackets)
		if len(l.partial.cells) == 0 {
			l.partial = row{line: line, bracketed: l.inBrackets}
		}
		if end < 0 {
			l.partial.addNumbers(text)
		} else {
			l.partial.addNumbers(text[:end])
		}
		hasNumbers := len(l.partial.cells) > 0
		if hasNumbers && (end >= 0 || !l.inBrackets) {
			l.emit(l.partial)
			l.partial = row{}
		}
		if end < 0 {
			return
		}
		// Two opening or two closing brackets in a row are the edge of a list.
		l.newList = l.newList || !hasNumbers && isOpening(text[end]) == l.inBrackets
		l.inBrackets, text = isOpening(text[end]), text[end+1:]
	}
}
