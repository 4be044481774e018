package boardtext

import (
	"regexp"
	"strings"

	"github.com/max2048/max2048/solver"
)

const (
	opening  = "[{("
	brackets = opening + "]})"
)

var (
	// constructor matches the name before a row's bracket, in the languages that need one.
	constructor = regexp.MustCompile(`vec!|\bList\.of|Arrays\.asList|\w*(rray|ist)Of|new int ?\[\]|\[\]int`)
	// spoiltRow matches what is meant as a row, though it holds a word.
	spoiltRow = regexp.MustCompile(`^[^:=]*(\d|null|None|nil)[^:=]*$`)
)

// takeLists queues the lists of rows that end in a text. One starts where a number follows two
// opening brackets, and each innermost bracket is a row. It returns the text outside all lists.
func (b *blocks) takeLists(line int, text string) (outside string, hadList bool) {
	if strings.ContainsAny(text, "iO!") { // Every such name has one of these, and the pattern is slow.
		text = constructor.ReplaceAllString(text, "")
	}
	var rest strings.Builder
	for text += "\n"; text != ""; {
		end := strings.IndexAny(text, brackets+"\n")
		between, bracket := text[:end], text[end]
		b.addToList(line, between)
		if b.list == nil {
			rest.WriteString(strings.TrimSuffix(text[:end+1], "\n"))
		}
		hadList = hadList || b.list != nil
		if isCall := bracket == '(' && hasWord(split(between)) && !strings.ContainsAny(between[end-1:], "=:, \t"); isCall {
			b.opens = 0
		} else if bracket != '\n' {
			b.passBracket(line, strings.IndexByte(opening, bracket) >= 0)
		}
		text = text[end+1:]
	}
	return rest.String(), hadList
}

// addToList takes the text between two brackets.
func (b *blocks) addToList(line int, text string) {
	cells := split(text)
	if len(cells) == 0 {
		return
	}
	if b.list == nil && b.opens >= 2 {
		b.list, b.inRow = []item{{kind: row, line: line, bracketed: true}}, true
	}
	b.opens = 0
	switch {
	case b.list == nil:
	case b.inRow && !hasWord(cells) && len(b.list[len(b.list)-1].cells) <= solver.MaxSize:
		b.list[len(b.list)-1].cells = append(b.list[len(b.list)-1].cells, cells...)
	case len(b.list) > 1 || len(b.list[0].cells) > 1 || b.inRow && strings.Contains(text, ",") && spoiltRow.MatchString(text):
		b.fail(line, "%.24q does not fit the list of rows from line %d; write only numbers, with 0 for an empty cell, and close every bracket",
			strings.TrimSpace(text), b.list[0].line)
	default: // It was code, such as [[0] * n for …] or [{"board": ….
		b.list = nil
	}
}

func (b *blocks) passBracket(line int, opens bool) {
	switch {
	case b.list == nil && opens:
		b.opens++
	case b.list == nil:
		b.opens = 0
	case opens && (b.inRow || len(b.list) > solver.MaxSize):
		b.fail(line, "the list from line %d is no list of up to 20 rows; close every row, and every list", b.list[0].line)
	case opens:
		b.list, b.inRow = append(b.list, item{kind: row, line: line, bracketed: true}), true
	case b.inRow:
		b.inRow = false
	default:
		b.add(item{kind: blank})
		b.add(b.list...)
		b.add(item{kind: edge, line: line})
		b.list = nil
	}
}
