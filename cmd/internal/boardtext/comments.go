package boardtext

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file and strings.go are the first stage: they take the comments and the quotation marks off the lines.

// A piece is a line, or the part of a line that is inside or outside a string.
type piece struct {
	line      int
	text      string
	role      role
	hadQuotes bool // Some of the cells in the text stood in quotation marks.
}

type role int

const (
	plainText    role = iota
	inString          // a line of a string that holds rows
	besideString      // the code around such a string
	comment           // a line that is all comment
)

// A pieceReader cuts lines into pieces.
type pieceReader struct {
	// nextLine returns io.EOF after the last line.
	nextLine func() (number int, text string, err error)
	// onComment is told the text of each comment that could be input.
	onComment func(line int, text string)

	ahead     []piece
	err       error // what follows the pieces ahead
	inComment bool  // A /* is open.
	lastLine  int
}

// peek returns the piece so many places ahead, or false if the input ends or fails before it.
func (p *pieceReader) peek(at int) (piece, bool) {
	for at >= len(p.ahead) && p.err == nil {
		p.err = p.readLine()
	}
	if at >= len(p.ahead) {
		return piece{}, false
	}
	return p.ahead[at], true
}

func (p *pieceReader) drop(count int) {
	if count == len(p.ahead) {
		p.ahead = p.ahead[:0] // which lets the next line use the same memory
	} else {
		p.ahead = p.ahead[count:]
	}
}

func (p *pieceReader) readLine() error {
	number, text, err := p.nextLine()
	if errors.Is(err, io.EOF) && p.inComment {
		return errorAt(p.lastLine, openComment)
	}
	if err != nil {
		return err
	}
	p.lastLine = number
	if strings.ContainsFunc(text, isControl) {
		return errorAt(number, notText)
	}
	text = strings.Map(tidy, text)
	if strings.Contains(text, ",") {
		text = ungroup.Replace(text)
	}
	text = withQuotes(text)
	if _, mark, _ := nextMark(text); mark != "" || p.inComment || startsWithStar(text) {
		p.cutLine(number, text)
	} else {
		p.ahead = append(p.ahead, piece{line: number, text: text})
	}
	return nil
}

func startsWithStar(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "*") }

func isControl(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }

// tidy drops the invisible characters that come with pasted text, and makes all bars alike.
func tidy(r rune) rune {
	switch {
	case r <= unicode.MaxASCII:
		return r
	case unicode.Is(unicode.Cf, r):
		return -1
	case r == '│' || r == '┃' || r == '║':
		return '|'
	}
	return r
}

// markStarts are the characters that can start a comment or a string.
var markStarts = setOf("/#\"'`")

var (
	// quoted matches a string, or a quotation mark whose partner is on another line.
	quoted = regexp.MustCompile(`^(?:""".*?"""|'''.*?'''|"""|'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|"|` + "`[^`]*`|`)")
	fence  = regexp.MustCompile("^```+\\w*\\s*$")
	// sheetError matches what a spreadsheet shows in a cell that has gone wrong.
	sheetError = regexp.MustCompile(`^#(?:N/A|[A-Z/0]+[!?])`)
	// commentLine matches the marks that start a line which is all comment.
	commentLine = regexp.MustCompile(`^\s*(?://+|#+|\*+/?)`)
	starPrefix  = regexp.MustCompile(`^[ \t]*\*+`)
)

// markAt returns the comment mark, fence or string with which a text starts. It returns "" for what only
// looks like one: an address, a file pattern, a title such as "Case #1" or "[#1]", or an apostrophe.
func markAt(before, text string) string {
	last, _ := utf8.DecodeLastRuneInString(before)
	followsWord := unicode.IsLetter(last) || unicode.IsDigit(last)
	switch {
	case strings.HasPrefix(text, "//") && last != ':':
		return "//"
	case strings.HasPrefix(text, "/*") && !unicode.IsLetter(last) && last != '.':
		return "/*"
	case text[0] == '#' && !numbersACase(before, text) && !sheetError.MatchString(text):
		return "#"
	case text[0] == '/' || text[0] == '#' || last == '\\':
		return ""
	case text[0] == '\'' && followsWord && !strings.HasPrefix(text, "'''"):
		return ""
	case strings.HasPrefix(text, "```") && fence.MatchString(text):
		return text
	}
	return quoted.FindString(text)
}

// numbersACase reports whether the # that starts a text is followed by a digit, and follows a word or a bracket.
func numbersACase(before, text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(before, " "))
	return len(text) > 1 && isDigit(text[1]) && (unicode.IsLetter(last) || last == '[' || last == '(')
}

// nextMark cuts a text around its first mark. If it has none, all of it is code.
func nextMark(text string) (code, mark, rest string) {
	for at := 0; ; at++ {
		next := markStarts.index(text[at:])
		if next < 0 {
			return text, "", ""
		}
		at += next
		if mark := markAt(text[:at], text[at:]); mark != "" {
			return text[:at], mark, text[at+len(mark):]
		}
	}
}

// cutLine queues the pieces of a line that may hold comments or strings.
func (p *pieceReader) cutLine(number int, text string) {
	if start := commentLine.FindString(text); start != "" && !p.inComment {
		p.onComment(number, text[len(start):])
		p.ahead = append(p.ahead, piece{line: number, text: text, role: comment})
		return
	}
	line := lineBuilder{number: number}
	hadComment := false
	for rest := text; rest != "" || (p.inComment && !hadComment); {
		if p.inComment {
			var inside string
			var isClosed bool
			inside, rest, isClosed = strings.Cut(rest, "*/")
			p.onComment(number, starPrefix.ReplaceAllString(inside, ""))
			p.inComment, hadComment = !isClosed, true
			continue
		}
		var code, mark string
		code, mark, rest = nextMark(rest)
		line.addCode(code)
		switch {
		case mark == "" || strings.HasPrefix(mark, "```"):
		case mark == "/*":
			p.inComment = true
		case mark == "//" || mark == "#": // A remark behind code is never input.
			rest = ""
		default:
			line.addString(mark)
		}
	}
	if hadComment && line.isBlank() {
		p.ahead = append(p.ahead, piece{line: number, text: text, role: comment})
		return
	}
	p.ahead = line.appendPieces(p.ahead)
}

// heldComments keeps the text of the comments until a row is seen outside them, as they may be all the input.
// Each line is kept as the number of lines since the last one, in a varint, and then its text and a newline.
type heldComments struct {
	data      []byte
	textBytes int
	written   int // the number of the last line that was added
	read      int // the number of the last line that was handed out
}

func (h *heldComments) add(line int, text string) {
	if h.isFull() {
		return
	}
	if h.written > 0 && line != h.written+1 { // What stood between two comments parts them.
		h.data = append(h.data, 0, '\n')
	}
	h.data = binary.AppendUvarint(h.data, uint64(line-h.written))
	h.data = append(append(h.data, text...), '\n')
	h.textBytes += len(text) + 1
	h.written = line
}

func (h *heldComments) isFull() bool { return h.textBytes > MaxLineBytes }

// nextLine hands the held lines out, for a pieceReader.
func (h *heldComments) nextLine() (number int, text string, err error) {
	if h.isFull() {
		return 0, "", errorAt(1, longComments)
	}
	if len(h.data) == 0 {
		return 0, "", io.EOF
	}
	distance, size := binary.Uvarint(h.data)
	line, rest, _ := bytes.Cut(h.data[size:], []byte("\n"))
	h.data = rest
	h.read += int(distance)
	return h.read, string(line), nil
}
