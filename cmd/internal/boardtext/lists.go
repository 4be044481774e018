package boardtext

import (
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/max2048/max2048/solver"
)

// This file and code.go are the second stage. Brackets around cells are a row, wherever its
// lines break, and brackets around rows are a list.

const (
	opening = "[{("
	closing = "]})"
	// mostListPieces is how many lines one list may take. A 20×20 board with a cell on each line has 442.
	mostListPieces = 4000
	// longestJoined is the length past which a line takes in no further lines.
	longestJoined = 4000
)

var openers = setOf(opening)

// A list is some rows in brackets, as the text has them.
type list struct {
	line       int
	bracket    byte // the one that opens the list
	rows       []listedRow
	isAssigned bool // An = stands before the list on its line.
}

type listedRow struct {
	row
	name     string // what stands before the bracket, such as "new int[]" or "vec!"
	bracket  byte
	hasComma bool
}

// A listScanner is a place in the pieces ahead. It takes nothing out, so a failed match costs nothing.
type listScanner struct {
	pieces  *pieceReader
	index   int    // of the piece
	piece   piece  // the piece at that index
	rest    string // what remains of that piece
	isAtEnd bool   // The scanner has run into the end of the input.
}

// skip passes white space and line breaks, and commas if they are allowed. It reports whether it met a comma.
func (s *listScanner) skip(commas bool) (metComma bool) {
	for {
		s.rest = strings.TrimLeftFunc(s.rest, unicode.IsSpace)
		if commas && strings.HasPrefix(s.rest, ",") {
			s.rest, metComma = s.rest[1:], true
		} else if s.rest != "" || !s.nextLine() {
			return metComma
		}
	}
}

// nextLine goes on to the next piece. Brackets reach neither into a string nor out of one.
func (s *listScanner) nextLine() bool {
	next, exists := s.pieces.peek(s.index + 1)
	s.isAtEnd = !exists
	if !exists || s.index >= mostListPieces || (next.role == inString) != (s.piece.role == inString) {
		return false
	}
	s.index, s.piece, s.rest = s.index+1, next, next.text
	if next.role == comment {
		s.rest = ""
	}
	return true
}

// take passes the next character if it is one of some, and returns it, or else 0.
func (s *listScanner) take(oneOf string) byte {
	if s.rest == "" || strings.IndexByte(oneOf, s.rest[0]) < 0 {
		return 0
	}
	taken := s.rest[0]
	s.rest = s.rest[1:]
	return taken
}

// takeName passes what some languages put before a row.
func (s *listScanner) takeName() string {
	start := s.rest
	for {
		s.rest = strings.TrimLeft(s.rest, " ")
		first, _ := utf8.DecodeRuneInString(s.rest)
		switch {
		case strings.HasPrefix(s.rest, "[]"):
			s.rest = s.rest[len("[]"):]
		case first == '_' || unicode.IsLetter(first):
			s.rest = strings.TrimLeftFunc(s.rest, isInName)
		default:
			return start[:len(start)-len(s.rest)]
		}
	}
}

func isInName(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_.!<>", r)
}

// takeRow passes brackets around cells. If it fails, it returns the cells that it has passed.
func (s *listScanner) takeRow() (r listedRow, isRow bool) {
	r.line = s.piece.line
	if r.bracket = s.take(opening); r.bracket == 0 {
		return r, false
	}
	s.skip(false)
	for len(r.cells) < mostCells {
		if s.take(closing) != 0 {
			return r, len(r.cells) > 0
		}
		cell, rest := cutWord(s.rest)
		if cell == "" || !isCell(cell) {
			break
		}
		r.cells, s.rest = append(r.cells, cell), rest
		r.hasComma = s.skip(true) || r.hasComma
	}
	return r, false
}

// takeList passes brackets around rows. It returns nil if the text is no list, and an error
// if the text starts as a board's list and does not go on as one.
func (s *listScanner) takeList() (*list, error) {
	l := list{line: s.piece.line, bracket: s.take(opening)}
	for len(l.rows) <= mostCells {
		s.skip(true)
		if len(l.rows) > 0 && s.take(closing) != 0 {
			return &l, nil
		}
		line, rowText := s.piece.line, s.rest
		name := s.takeName()
		r, isRow := s.takeRow()
		r.name = name
		switch {
		case isRow:
			l.rows = append(l.rows, r)
		case s.isAtEnd && !errors.Is(s.pieces.err, io.EOF):
			return nil, s.pieces.err
		case s.isAtEnd && len(l.rows)+len(r.cells) > 0:
			return nil, errorAt(l.line, openList)
		case l.startsAsBoard():
			return nil, errorAt(line, spoiltList, rowText)
		default:
			return nil, nil
		}
	}
	return nil, errorAt(l.line, longList)
}

// toRows returns the rows of a list that is a square.
func (l *list) toRows() ([]row, error) {
	n := len(l.rows[0].cells)
	if len(l.rows) > solver.MaxSize {
		return nil, errorAt(l.line, longList)
	}
	var rows []row
	for i, r := range l.rows {
		if len(r.cells) != n {
			return nil, errorAt(r.line, wrongWidth, i+1, cellCount(len(r.cells)), n)
		}
		rows = append(rows, r.row)
	}
	if len(rows) != n {
		return nil, errorAt(l.line, wrongHeight, rowCount(len(rows)), n)
	}
	return rows, nil
}

// A listReader finds the lists among the pieces.
type listReader struct {
	pieces    pieceReader
	depth     int  // at which the boards will be solved
	afterList bool // The first piece ahead is what a list left of its last line.
}

// next returns the next list that is a board, or else the next piece. The code on a list's own lines is dropped.
func (r *listReader) next() (*list, piece, error) {
	first, exists := r.pieces.peek(0)
	if !exists {
		return nil, piece{}, r.pieces.err
	}
	if first.role == comment {
		r.pieces.drop(1)
		return nil, first, nil
	}
	if !r.afterList {
		if err := checkKeys(first, r.depth); err != nil {
			return nil, piece{}, err
		}
	}
	for from := 0; ; from++ {
		bracket := openers.index(first.text[from:])
		if bracket < 0 {
			return r.takePiece(first)
		}
		from += bracket
		before := first.text[:from]
		start := listScanner{pieces: &r.pieces, piece: first, rest: first.text[from:]}

		s := start
		found, err := s.takeList()
		if err != nil {
			return nil, piece{}, err
		}
		if found != nil && !found.isCode(before) {
			found.isAssigned = strings.Contains(before, "=")
			return found, piece{}, r.passList(s, first.line, before)
		}
		if found == nil {
			s = start
			if _, isRow := s.takeRow(); !isRow || s.piece.hadQuotes || r.hasQuotesBefore(s.index) {
				continue
			}
		}
		if s.index > 0 && len(first.text) > longestJoined {
			continue
		}
		// A row, or a list that is code, stays in the text as one line.
		first = r.joinLines(s.index)
		from = len(first.text) - len(s.rest) - 1
	}
}

func (r *listReader) hasQuotesBefore(index int) bool {
	for _, p := range r.pieces.ahead[:index] {
		if p.hadQuotes || p.role == inString {
			return true
		}
	}
	return false
}

// joinLines makes one piece of the first piece ahead and so many more.
func (r *listReader) joinLines(more int) piece {
	joined := r.pieces.ahead[0]
	if more == 0 {
		return joined
	}
	var texts []string
	for _, p := range r.pieces.ahead[:more+1] {
		if p.role != comment {
			texts = append(texts, p.text)
		}
	}
	joined.text = strings.Join(texts, " ")
	r.pieces.drop(more)
	r.pieces.ahead[0] = joined
	return joined
}

// passList drops all up to the end of a list, where the scanner stands.
func (r *listReader) passList(s listScanner, line int, before string) error {
	if s.index > 0 {
		if err := checkKeys(piece{line: s.piece.line, text: s.rest}, r.depth); err != nil {
			return err
		}
		r.pieces.drop(s.index)
	}
	if err := checkForSpoiltList(line, before, !r.afterList); err != nil {
		return err
	}
	r.pieces.ahead[0].text = s.rest
	r.afterList = strings.TrimSpace(s.rest) != ""
	if !r.afterList {
		r.pieces.drop(1)
	}
	return nil
}

// takePiece passes a piece that holds no list, or no further one.
func (r *listReader) takePiece(p piece) (*list, piece, error) {
	r.pieces.drop(1)
	if isCode := r.afterList || (openers.isIn(p.text) && countCells(p.text) == 0); isCode {
		if err := checkForSpoiltList(p.line, p.text, !r.afterList); err != nil {
			return nil, piece{}, err
		}
	}
	if r.afterList {
		p.text, r.afterList = "", false
	}
	return nil, p, nil
}
