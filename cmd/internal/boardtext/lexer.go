package boardtext

import (
	"cmp"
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

var (
	commentMark = regexp.MustCompile(`//+|#+|^\s*/?\*+/?`)
	tableRule   = regexp.MustCompile(`^[\s:-]*\|[\s:|]*-[\s:|-]*$`)
	quotedLine  = regexp.MustCompile(`^\s*["'][^"']*["'],?\s*$`)
	listOfRows  = regexp.MustCompile(`[\[{]\s*[\[{][^\]}]*[0-9]`)
	strayMark   = regexp.MustCompile(`^\s*(\d+\)|\d*\.|\|)\s*$`)
)

// A lexer turns lines into rows, and passes over labels.
type lexer struct {
	lines  *lines
	rows   []row // read, and not yet taken
	labels int
	before // the next row
	square unreadSquare

	depth      int  // of the brackets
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

// drop takes some rows out, from the one i places ahead.
func (l *lexer) drop(i, count int) { l.rows = append(l.rows[:i], l.rows[i+count:]...) }

func (l *lexer) emit(r row) {
	if l.rows, l.sawRow = append(l.rows, r), l.sawRow || len(r.numbers()) > 0; l.apart || l.startsBlock {
		l.rows[len(l.rows)-1].before, l.before = l.before, before{}
	}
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
		l.watch(line, 0, 0, "")
		l.emit(row{line: line, err: err})
		return
	}
	if !l.inBrackets && !l.inComments {
		if cap(l.spare) < min(len(text)/2+1, maxCells) {
			l.spare = make([]int, 0, 2*maxCells)
		}
		if cells, ok := scanPlain(text, l.spare); ok && len(cells) > 0 {
			l.spare = cells[len(cells):]
			l.watch(line, len(cells), len(cells), "")
			l.emit(row{line: line, cells: slices.Clip(cells)})
			return
		}
	}
	l.readText(line, string(text))
}

func (l *lexer) readText(line int, text string) {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }) {
		l.emit(row{err: errorAt(line, "this is not text: it holds a control character; save it as UTF-8")})
		return
	}
	switch parts := append(commentMark.Split(text, 3), ""); {
	case parts[0] == text || strings.TrimFunc(parts[0], isSpace) != "":
		rows := len(l.rows)
		if l.readCode(line, parts[0]); l.inComments && len(l.rows) > rows {
			l.rows = append(l.rows[:rows], row{err: errorAt(line, "this row has no comment mark before it, but the boards above have")})
		}
	case l.inComments:
		l.readCode(line, parts[1])
	default:
		l.watch(line, 0, 0, "")
		l.inBrackets = l.inBrackets && (len(l.partial.cells) > 0 || !strings.Contains(commentMark.FindString(text), "*"))
		if l.addLabel(line, text); !l.sawRow {
			if l.held, l.heldBytes = append(l.held, label{line, text}), l.heldBytes+len(text)+32; l.heldBytes > MaxLineBytes {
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
		if i > 0 && comment.line > held[i-1].line+1 {
			l.readCode(comment.line, "")
		}
		l.readText(comment.line, comment.text)
	}
}

func (l *lexer) addLabel(line int, text string) {
	l.label = cmp.Or(l.label, label{line, shorten(strings.TrimFunc(text, isSpace))})
	l.labels, l.apart, l.startsBlock, l.underAnswer = l.labels+1, true, true, saysAnswer.MatchString(text)
}

// readCode reads a line without its comment.
func (l *lexer) readCode(line int, code string) {
	if tableRule.MatchString(code) { // the row above may be the first, or an empty heading
		l.startsBlock = true
		return
	}
	for _, text := range unwrap(code) {
		words, word := wordsOf(text), ""
		if i := slices.IndexFunc(words, func(w string) bool { return !numberLike.MatchString(w) }); i >= 0 {
			word = words[i]
		}
		l.watch(line, len(words), len(slices.DeleteFunc(words, func(w string) bool { return !isTile(numberOf(w)) })), word)
		isString := l.depth == 1 && l.inBrackets && quotedLine.MatchString(text) // in a list of lines
		if isString {
			text = strings.TrimRight(text, ", \t")
		}
		switch r := (row{line: line}); {
		case word != "" && listOfRows.MatchString(text):
			l.emit(row{err: errorAt(line, "there is a word inside or after this list of rows; it may hold only numbers")})
		case word != "" || strayMark.MatchString(code):
			l.addLabel(line, code)
			l.inBrackets = len(l.partial.cells) > 0
		case strings.ContainsAny(text, brackets) || l.inBrackets && !isString:
			l.readList(line, text)
		case r.addFields(text):
			l.emit(r)
		default:
			l.apart, l.startsBlock = true, true
		}
	}
}

// readList makes a row of the numbers before each bracket.
func (l *lexer) readList(line int, text string) {
	for {
		end := strings.IndexAny(text, brackets)
		if end < 0 {
			end = len(text)
		}
		if len(l.partial.cells) == 0 {
			l.partial = row{line: line, bracketed: l.inBrackets}
		}
		l.partial.addNumbers(text[:end])
		hasNumbers := len(l.partial.cells) > 0
		if hasNumbers && (end < len(text) || !l.inBrackets) {
			l.emit(l.partial)
			l.partial = row{}
		}
		if end == len(text) {
			return
		}
		opens := strings.IndexByte(opening, text[end]) >= 0
		if !hasNumbers && opens == l.inBrackets { // two of a kind in a row are the edge of a list
			l.newList, l.apart = true, true
		}
		if l.inBrackets, text = opens, text[end+1:]; opens {
			l.depth++
		} else {
			l.depth = max(0, l.depth-1)
		}
	}
}

// An unreadSquare is lines that follow each other, with the same number of cells.
type unreadSquare struct {
	lines, cells, tiles, labels int
	firstWord                   label
}

// watch refuses k lines of k cells, most of them tiles, that would pass as labels. With just
// one label they may be a board's last rows and its answer; if not, they fail in another way.
func (l *lexer) watch(line, cells, tiles int, word string) {
	s := &l.square
	if k := s.cells; cells != k {
		if s.lines == k && s.labels > 1 && 2*s.tiles > k*k {
			l.emit(row{err: errorAt(s.firstWord.line, "these lines look like a %d×%[1]d board, but %q is no tile; write 0 for an empty cell", k, s.firstWord.text)})
		}
		*s = unreadSquare{cells: cells}
	}
	if s.lines, s.tiles = s.lines+1, s.tiles+tiles; word != "" {
		s.labels, s.firstWord = s.labels+1, cmp.Or(s.firstWord, label{line, shorten(word)})
	}
}
