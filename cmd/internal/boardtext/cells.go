package boardtext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/max2048/max2048/solver"
)

var (
	numberLike  = regexp.MustCompile(`^([-+−]?\p{Nd}+(\.[0-9]*)?([eE][-+]?[0-9]+)?\*?|\.)$`)
	wholeNumber = regexp.MustCompile(`^(\d+)(\.0*|,0+)?\*?$|^\.?$`) // explain puts a * after a merged tile.
	// ungroup takes the commas out of the tiles that have any. What follows such a comma is no tile by itself.
	ungroup = strings.NewReplacer("1,024", "1024", "2,048", "2048", "4,096", "4096", "8,192", "8192", "16,384", "16384",
		"32,768", "32768", "65,536", "65536", "131,072", "131072", "262,144", "262144", "524,288", "524288", "1,048,576", "1048576")
)

// isSpace takes in quotation marks, and the invisible characters that come with pasted text.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) || r == '"' || r == '\'' || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

// split cuts a text at white space, commas, semicolons and brackets.
func split(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;"+brackets, r) || isSpace(r) })
}

// numberOf returns a cell's value, or -1 if it is no whole number. Nothing, or a dot, is 0.
func numberOf(cell string) int {
	number, err := strconv.ParseUint(cell, 10, 31)
	if err != nil && wholeNumber.MatchString(cell) {
		number, err = strconv.ParseUint(wholeNumber.ReplaceAllString(cell, "0$1"), 10, 31)
	}
	if err != nil {
		return -1
	}
	return int(number)
}

func isWord(cell string) bool     { return numberOf(cell) < 0 && !numberLike.MatchString(cell) }
func hasWord(cells []string) bool { return slices.ContainsFunc(cells, isWord) }
func holdsTile(cell string) bool  { return cell != "" && isTile(numberOf(cell)) }
func isTile(number int) bool {
	return 0 <= number && number <= solver.MaxTile && number&(number-1) == 0
}
func isSize(number int) bool { return 1 <= number && number <= solver.MaxSize }

func newGrid(n int) [][]int {
	return slices.AppendSeq(make([][]int, 0, n), slices.Chunk(make([]int, n*n), n))
}

// toGrid returns an n×n grid with the cells of the rows in its top left corner.
func toGrid(rows []item, n int) ([][]int, error) {
	grid := newGrid(n)
	for i, r := range rows {
		for column, cell := range r.cells[:min(len(r.cells), n)] {
			if !isTile(numberOf(cell)) {
				return nil, errorAt(r.line, "column %d: %.24s is not a tile; tiles are powers of two up to %d, and 0 is empty", column+1, cell, solver.MaxTile)
			}
			grid[i][column] = numberOf(cell)
		}
	}
	return grid, nil
}
