package page

import (
	"iter"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/max2048/max2048/cmd/internal/boardtext"
)

// An editor changes the cells of one board in a text, and as little else as it can. It knows nothing
// of the forms of a board: it proposes texts, and takes the first that is read as the wanted boards.
type editor struct {
	document
	text         string
	depth, index int
}

// mostBytesRead bounds the work of one way to propose texts.
const mostBytesRead = 16 << 20

// set changes one cell.
func (e *editor) set(row, column, tile int) {
	old := e.boards[e.index][row][column]
	if tile == old {
		return
	}
	cells := slices.Concat(e.boards[e.index]...)
	e.boards[e.index][row][column] = tile
	for _, proposals := range []iter.Seq[string]{
		e.withNumberChanged(cells, row*len(e.boards[e.index])+column, tile),
		e.withFieldChanged(old, tile),
		e.withBoardWrittenAnew,
		e.withAllWrittenAnew,
	} {
		if e.acceptFirst(proposals) {
			return
		}
	}
}

func (e *editor) acceptFirst(proposals iter.Seq[string]) bool {
	spent := 0
	for text := range proposals {
		if read, err := readAll(text, e.depth); err == nil && reflect.DeepEqual(read.boards, e.boards) {
			e.text, e.document = text, read
			return true
		}
		if spent += len(text); spent > mostBytesRead {
			break
		}
	}
	return false
}

// extent returns where the lines of the board start and end in the text.
func (e *editor) extent() (start, end int) {
	span := e.spans[e.index]
	for i, line := range strings.SplitAfter(e.text, "\n") {
		if i+1 < span.first {
			start += len(line)
		}
		if i+1 <= span.last {
			end += len(line)
		}
	}
	return start, end
}

var (
	number = regexp.MustCompile(`\d+`)
	// field matches a cell in any form: between delimiters, where it may be empty, or between spaces or brackets.
	field = regexp.MustCompile(`"[^"\n]*"|\d+(?:,\d{3})+|[^\s,;|\[\]{}()]*`)
)

// withNumberChanged serves a board whose cells all stand in the text as plain numbers.
func (e *editor) withNumberChanged(cells []int, cell, tile int) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, _ := e.extent()
		before, rest := e.text[:start], e.text[start:]
		places := number.FindAllStringIndex(rest, -1)
		holds := func(place []int, tile int) bool { return rest[place[0]:place[1]] == strconv.Itoa(tile) }
		for first := 0; first+len(cells) <= len(places); first++ {
			place := places[first+cell]
			if slices.EqualFunc(places[first:][:len(cells)], cells, holds) && !yield(before+replaced(rest, place, strconv.Itoa(tile))) {
				return
			}
		}
	}
}

// withFieldChanged tries each field in the board's lines that could hold the old tile.
func (e *editor) withFieldChanged(old, tile int) iter.Seq[string] {
	spellings := []string{strconv.Itoa(tile)}
	if tile == 0 { // A sheet that leaves its empty cells blank may mean something else with a 0 in it.
		spellings = []string{"", "0"}
	}
	return func(yield func(string) bool) {
		start, end := e.extent()
		before, lines, after := e.text[:start], e.text[start:end], e.text[end:]
		for _, place := range field.FindAllStringIndex(lines, -1) {
			hasTile := strings.ContainsAny(lines[place[0]:place[1]], "123456789")
			for _, spelling := range spellings {
				if hasTile == (old != 0) && !yield(before+replaced(lines, place, spelling)+after) {
					return
				}
			}
		}
	}
}

func replaced(text string, place []int, with string) string {
	return text[:place[0]] + with + text[place[1]:]
}

// withBoardWrittenAnew puts the judge's format in place of the board's lines, as for a cell that a sheet has not saved.
func (e *editor) withBoardWrittenAnew(yield func(string) bool) {
	start, end := e.extent()
	for _, gap := range []string{"", "\n"} {
		if !yield(e.text[:start] + gap + boardtext.Format(e.boards[e.index]) + gap + e.text[end:]) {
			return
		}
	}
}

func (e *editor) withAllWrittenAnew(yield func(string) bool) {
	var all strings.Builder
	for _, grid := range e.boards {
		all.WriteString(boardtext.Format(grid))
	}
	yield(all.String())
}
