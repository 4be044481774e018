package boardtext

import (
	"encoding/binary"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/max2048/max2048/solver"
)

// A row is the numbers on one line, or between one pair of brackets. It may be
// a row of a board, an N, a count or a whole board.
type row struct {
	line int
	// cells holds the numbers, and the values below. It is cut off past maxCells.
	cells []int
	// delimiter is ',', ';' or '\t' if the cells are fields, which may be empty.
	delimiter rune
	bracketed bool
	badText   string // the first cell that is bad
	before
	err error // in place of all the rest; io.EOF at the end
}

// before is what stands between a row and the one before it.
type before struct {
	apart       bool  // a blank line, a label or the edge of a list
	startsBlock bool  // a blank line, a label or the rule of a table
	newList     bool  // the edge of a list
	label       label // the first label
	underAnswer bool  // the last label says output or answer
}

const (
	empty = -1 // a field with nothing in it
	bad   = -2 // a number with a sign or a fraction, or a huge one

	maxCells = 2 + solver.MaxSize*solver.MaxSize
)

type label struct {
	line int
	text string
}

// scanPlain reads a line of nothing but short numbers and spaces, as nearly all
// are. It takes a number at a time, since a branch on each digit is often
// mispredicted.
func scanPlain(line []byte, cells []int) ([]int, bool) {
	const everyByte = 0x0101010101010101
	padded := append(append(make([]byte, 0, 8*solver.MaxSize+8), line...), 0, 0, 0, 0, 0, 0, 0, 0)
	for at := 0; at < len(line); at++ {
		digits := binary.LittleEndian.Uint64(padded[at:at+8]) ^ '0'*everyByte
		others := (digits + 0x76*everyByte | digits) & (0x80 * everyByte)
		length := bits.TrailingZeros64(others) / 8
		if at += length; length == 8 || at < len(line) && line[at] != ' ' || len(cells) >= maxCells {
			return nil, false
		}
		if length > 0 {
			digits <<= (64 - 8*length) & 63
			digits = (digits*10 + digits>>8) & 0x00FF00FF00FF00FF
			digits = (digits*100 + digits>>16) & 0x0000FFFF0000FFFF
			cells = append(cells, int(uint32(digits*10000+digits>>32)))
		}
	}
	return cells, true
}

// isSpace takes in quotation marks, and the invisible characters that come with pasted text.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '"' || r == '\''
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return isSpace(r) || strings.ContainsRune(",;"+brackets, r) })
}

var (
	numberLike  = regexp.MustCompile(`^([-+−]?\p{Nd}+(\.[0-9]*)?([eE][-+]?[0-9]+)?\*?|\.)$`)
	wholeNumber = regexp.MustCompile(`^(\d+)(\.0*)?\*?$|^\.$`) // or a dot for 0; explain puts a * after a merged tile
	saysAnswer  = regexp.MustCompile(`(?i)output|answer|expected|출력|답|결과`)
)

func numberOf(word string) int {
	if found := wholeNumber.FindStringSubmatch(word); found != nil {
		if number, err := strconv.ParseInt("0"+found[1], 10, 32); err == nil {
			return int(number)
		}
	}
	return bad
}

// addNumbers appends the numbers of a text that has no word.
func (r *row) addNumbers(text string) {
	words := wordsOf(text)
	for _, word := range words[:min(len(words), maxCells-len(r.cells))] {
		if r.cells = append(r.cells, numberOf(word)); r.cells[len(r.cells)-1] == bad && r.badText == "" {
			r.badText = shorten(word)
		}
	}
}

// addFields reads a line as fields, if one delimiter has at most one number between
// each two, and otherwise as numbers. It reports whether there is a cell.
func (r *row) addFields(text string) bool {
	delimiter := strings.IndexFunc(";,\t", func(d rune) bool { return strings.ContainsRune(text, d) })
	if r.addNumbers(text); delimiter >= 0 {
		fields := strings.SplitN(text, ";,\t"[delimiter:][:1], maxCells)
		if !slices.ContainsFunc(fields, func(field string) bool { return len(wordsOf(field)) > 1 }) {
			r.delimiter = rune(";,\t"[delimiter])
			for i, field := range fields {
				if len(wordsOf(field)) == 0 {
					r.cells = slices.Insert(r.cells, i, empty)
				}
			}
		}
	}
	return len(r.cells) > 0
}

// numbers returns the cells without the empty fields that are only padding:
// those at the end, and those between tabs.
func (r *row) numbers() []int {
	if r.delimiter == '\t' {
		return slices.DeleteFunc(slices.Clone(r.cells), func(cell int) bool { return cell == empty })
	}
	cells := r.cells
	for len(cells) > 0 && cells[len(cells)-1] == empty {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func (r *row) isWhiteSpace() bool {
	return r.delimiter == '\t' && r.label.line == 0 && len(r.numbers()) == 0
}

// lone returns the row's number if it has just one, as an N or a count has.
func (r *row) lone() (int, bool) {
	if numbers := r.numbers(); len(numbers) == 1 && !r.bracketed {
		return numbers[0], true
	}
	return 0, false
}

// asWidth returns the row as n cells, if it is that wide.
func (r *row) asWidth(n int) ([]int, bool) {
	if numbers := r.numbers(); len(numbers) >= n {
		return numbers, len(numbers) == n
	}
	if len(r.cells) < n || slices.ContainsFunc(r.cells[n:], func(cell int) bool { return cell != empty }) {
		return r.numbers(), false
	}
	return r.cells[:n], true
}

// wholeBoard returns N if the row is an N and then N×N cells.
func (r *row) wholeBoard() (int, bool) {
	numbers := r.numbers()
	if len(numbers) < 2 || r.bracketed {
		return 0, false
	}
	n := numbers[0]
	return n, 1 <= n && n <= solver.MaxSize && len(numbers) == 1+n*n
}

func (r *row) text(cell int) string {
	if cell == bad {
		return r.badText
	}
	return strconv.Itoa(cell)
}

func shorten(text string) string {
	if runes := []rune(text[:min(len(text), 200)]); len(runes) > 24 {
		return string(runes[:24]) + "…"
	}
	return strings.Clone(text)
}
