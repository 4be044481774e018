package boardtext

import (
	"encoding/binary"
	"math"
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

	apart   bool  // a blank line, a label or the edge of a list comes before it
	newList bool  // the edge of a list does
	label   label // the first label since the row before
	err     error // in place of all the rest; io.EOF at the end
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
	line = slices.Clip(line)
	for at := 0; at < len(line); at++ {
		digits := wordAt(line, at) ^ '0'*everyByte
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

// wordAt reads eight bytes of a line, with zeros for those past its end.
func wordAt(line []byte, at int) uint64 {
	if len(line) >= 8 {
		from := min(at, len(line)-8)
		return binary.LittleEndian.Uint64(line[from:]) >> (8 * (at - from) & 63)
	}
	var word uint64
	for _, c := range slices.Backward(line[at:]) {
		word = word<<8 | uint64(c)
	}
	return word
}

// isSpace takes in quotation marks, and the invisible characters that come with pasted text.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '"' || r == '\''
}

func isSeparator(r rune) bool { return isSpace(r) || r == ',' || r == ';' }

var numberLike = regexp.MustCompile(`^[-+−]?\p{Nd}+(\.[0-9]+)?([eE][-+]?[0-9]+)?$`)

// firstWord returns the first thing in text that is no number, or "".
func firstWord(text string) string {
	for text != "" {
		var word string
		if word, text = cutWord(text); word != "" && !numberLike.MatchString(word) {
			return word
		}
	}
	return ""
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, isSeparator)
	if end := strings.IndexFunc(text, isSeparator); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// addNumbers appends the numbers of a text that has no word.
func (r *row) addNumbers(text string) {
	for word, rest := cutWord(text); word != "" && len(r.cells) < maxCells; word, rest = cutWord(rest) {
		number, err := strconv.ParseUint(word, 10, 64)
		if err == nil && number <= math.MaxInt32 {
			r.cells = append(r.cells, int(number))
			continue
		}
		if r.cells = append(r.cells, bad); r.badText == "" {
			r.badText = shorten(word)
		}
	}
}

// addFields reads a line as fields, if one delimiter has at most one number between each two.
func (r *row) addFields(text string) {
	for _, delimiter := range ";,\t" {
		if !strings.ContainsRune(text, delimiter) {
			continue
		}
		fields := row{line: r.line, delimiter: delimiter}
		for rest, more := text, true; more && len(fields.cells) < maxCells; {
			var field string
			field, rest, more = strings.Cut(rest, string(delimiter))
			before := len(fields.cells)
			if fields.addNumbers(field); len(fields.cells) == before {
				fields.cells = append(fields.cells, empty)
			} else if len(fields.cells) > before+1 {
				r.addNumbers(text)
				return
			}
		}
		*r = fields
		return
	}
	r.addNumbers(text)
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
