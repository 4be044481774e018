package boardtext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/solver"
)

var (
	// numberLike matches more than the tiles, so that a bad tile gets an error and is not taken
	// for a word. max2048 explain puts a * after a merged tile.
	numberLike   = regexp.MustCompile(`^[-+−]?\p{Nd}+(\.[0-9]*)?([eE][-+]?[0-9]+)?\*?$`)
	decimalComma = regexp.MustCompile(`^(\d+),(0+)$`)
	// ungroup takes the commas out of the tiles that have any. What follows such a comma is no tile by itself.
	ungroup = strings.NewReplacer("1,024", "1024", "2,048", "2048", "4,096", "4096", "8,192", "8192", "16,384", "16384",
		"32,768", "32768", "65,536", "65536", "131,072", "131072", "262,144", "262144", "524,288", "524288", "1,048,576", "1048576")
)

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// isWhole reports whether a text is digits alone, as an N is.
func isWhole(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return text != ""
}

func meansEmpty(cell string) bool {
	switch cell {
	case "", ".", "null", "None", "nil":
		return true
	}
	return false
}

// isCell reports whether a text is meant as a cell. It need not be a tile.
func isCell(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return isWhole(text) || meansEmpty(text) || (!unicode.IsLetter(first) && numberLike.MatchString(text))
}

// withPoint turns a decimal comma, as in 4,00, into a point.
func withPoint(text string) string {
	if !strings.Contains(text, ",") {
		return text
	}
	return decimalComma.ReplaceAllString(text, "$1.$2")
}

// valueOf returns a cell's value, or -1 if that is no whole number from 0 up.
func valueOf(cell string) int {
	if meansEmpty(cell) {
		return 0
	}
	if number, err := strconv.Atoi(cell); err == nil {
		return max(number, -1)
	}
	number, isWhole := puzzle.ParseWhole(strings.TrimSuffix(strings.TrimSuffix(cell, "*"), "."))
	if !isWhole {
		return -1
	}
	return max(number, -1)
}

func isTile(number int) bool {
	return 0 <= number && number <= solver.MaxTile && number&(number-1) == 0
}

func isSize(number int) bool { return 1 <= number && number <= solver.MaxSize }

func isSizeOverOne(number int) bool { return number > 1 && isSize(number) }

// holdsTile reports whether a word or a field is a tile, or 0.
func holdsTile(text string) bool { return text != "" && isCell(text) && isTile(valueOf(text)) }

func isSeparator(r rune) bool {
	switch r {
	case ',', ';', '|', '[', ']', '{', '}', '(', ')':
		return true
	}
	return unicode.IsSpace(r)
}

// nextWord returns the first word of a text, or "", and the text after that word.
func nextWord(text string) (word, rest string) {
	return cutWord(strings.TrimLeftFunc(text, isSeparator))
}

// cutWord cuts a text at its first separator.
func cutWord(text string) (word, rest string) {
	if end := strings.IndexFunc(text, isSeparator); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// countCells returns the number of words in a text if all are cells, and otherwise 0.
func countCells(text string) (count int) {
	for word, rest := nextWord(text); word != ""; word, rest = nextWord(rest) {
		if !isCell(word) {
			return 0
		}
		count++
	}
	return count
}

func wordsOf(text string) []string { return strings.FieldsFunc(text, isSeparator) }

// A row is the cells of one row of a board, and the line that they stand on.
type row struct {
	line  int
	cells []string
}

// toGrid turns as many rows as each has cells into tiles.
func toGrid(rows []row) ([][]int, error) {
	n := len(rows)
	grid := slices.Collect(slices.Chunk(make([]int, n*n), n))
	for i, r := range rows {
		for column, cell := range r.cells {
			tile := valueOf(cell)
			if !isTile(tile) {
				return nil, errorAt(r.line, notATile, column+1, cell, solver.MaxTile)
			}
			grid[i][column] = tile
		}
	}
	return grid, nil
}

// A byteSet is some ASCII characters. To search a short line for one is several times quicker
// than with strings.IndexAny, which doubles the speed on boards with titles.
type byteSet [256]bool

func setOf(characters string) *byteSet {
	var set byteSet
	for _, b := range []byte(characters) {
		set[b] = true
	}
	return &set
}

// index returns the place of the first of the characters in a text, or -1.
func (s *byteSet) index(text string) int {
	for i := range len(text) {
		if s[text[i]] {
			return i
		}
	}
	return -1
}

func (s *byteSet) isIn(text string) bool { return s.index(text) >= 0 }
