package boardtext

import (
	"regexp"
	"slices"
	"strings"
)

var (
	unescape   = strings.NewReplacer(`\r\n`, "\n", `\n`, "\n", `\t`, "\t", `\"`, `"`)
	notInAWord = regexp.MustCompile(`[^\pL\pN]+`)
	// bareString matches a string that was pasted without its quotation marks.
	bareString = regexp.MustCompile(`^[\d ]+(?:\\[nrt][\d ]*)+$`)
)

func withQuotes(line string) string {
	if strings.Contains(line, `\`) && bareString.MatchString(line) {
		return `"` + line + `"`
	}
	return line
}

// A lineBuilder collects the code and the strings of one line. A string is one cell, or lines
// of its own if it holds rows, or else a word.
type lineBuilder struct {
	number int
	parts  []part
}

type part struct {
	text string
	kind partKind
}

type partKind int

const (
	codePart   partKind = iota
	cellString          // the inside of a string that is one cell
	rowsString          // the inside of a string that holds rows
	stringEdge          // a quotation mark whose partner is on another line
)

func (b *lineBuilder) addCode(text string) {
	if text != "" {
		b.parts = append(b.parts, part{text, codePart})
	}
}

func (b *lineBuilder) addString(quoted string) {
	if isLoneMark := quoted == `"""` || quoted == `'''` || len(quoted) == 1; isLoneMark {
		b.parts = append(b.parts, part{kind: stringEdge})
		return
	}
	inside := unescape.Replace(strings.Trim(quoted, quoted[:1]))
	switch cell := withPoint(strings.Trim(inside, " ")); {
	case isCell(cell):
		b.parts = append(b.parts, part{cell, cellString})
	case holdsRows(inside):
		b.parts = append(b.parts, part{inside, rowsString})
	default:
		b.addCode(`"` + notInAWord.ReplaceAllString(inside, "_") + `"`)
	}
}

func holdsRows(text string) bool {
	isRow := func(line string) bool { return countCells(line) > 0 }
	return strings.Contains(text, "[[") || slices.ContainsFunc(strings.Split(text, "\n"), isRow)
}

func (b *lineBuilder) isBlank() bool {
	return !slices.ContainsFunc(b.parts, func(p part) bool { return p.kind != codePart || strings.TrimSpace(p.text) != "" })
}

// appendPieces appends the line as one piece, or as several if strings part it.
func (b *lineBuilder) appendPieces(pieces []piece) []piece {
	hasRows := slices.ContainsFunc(b.parts, func(p part) bool { return p.kind == rowsString })
	var text strings.Builder
	outside := piece{line: b.number}
	if hasRows {
		outside.role = besideString
	}
	endPiece := func() {
		outside.text = text.String()
		pieces = append(pieces, outside)
		text.Reset()
	}
	for i, p := range b.parts {
		// Among strings of rows, a string of one cell is a row too, such as N; unless it is a key's value.
		isValue := i > 0 && strings.HasSuffix(strings.TrimSpace(b.parts[i-1].text), ":")
		isRow := p.kind == cellString && hasRows && !isValue
		switch {
		case p.kind == stringEdge:
			endPiece()
		case p.kind == rowsString || isRow:
			endPiece()
			for _, line := range strings.Split(p.text, "\n") {
				pieces = append(pieces, piece{line: b.number, text: line, role: inString})
			}
		default:
			text.WriteString(p.text)
			outside.hadQuotes = outside.hadQuotes || p.kind == cellString
		}
	}
	endPiece()
	return pieces
}
