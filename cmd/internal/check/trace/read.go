package trace

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// nestedList matches a list of rows, as Python, NumPy, Java, JavaScript and Go print one.
var nestedList = regexp.MustCompile(`[\[{(]\s*(?:[\[{(][-\d\s,]+[\]})][\s,]*)+[\]})]`)

// Read finds the n×n boards in what a program has printed. It returns false if there are rows of n
// numbers that it cannot make into boards with certainty. If the text is not whole, its end is left out.
func Read(text string, n int, isWhole bool) (boards []Board, ok bool) {
	blocks := blocksOf(nestedList.ReplaceAllStringFunc(text, asBlock), n)
	if !isWhole && len(blocks) > 0 {
		last := &blocks[len(blocks)-1]
		rows := max(len(*last)-1, 0) // The last row may have lost some digits.
		*last = (*last)[:rows-rows%(n*(n+1))]
	}
	for _, layout := range layouts {
		if boards, ok := layout.cut(blocks, n); ok {
			return boards, true
		}
	}
	return nil, false
}

// asBlock writes a list with a row on each line, and a blank line on either side.
func asBlock(list string) string {
	isClosing := func(r rune) bool { return strings.ContainsRune("]})", r) }
	block := "\n\n"
	for _, row := range strings.FieldsFunc(list, isClosing) {
		block += strings.Join(strings.Fields(row), " ") + "\n"
	}
	return block + "\n"
}

// A block is some rows of n numbers, one below the other.
type block [][]int

// blocksOf finds the blocks. Any other line, such as a title or a depth, parts them.
func blocksOf(text string, n int) (blocks []block) {
	isInBlock := false
	for _, line := range strings.Split(text, "\n") {
		row := numbersOf(line)
		if len(row) == n && !isInBlock {
			blocks = append(blocks, nil)
		}
		if isInBlock = len(row) == n; isInBlock {
			blocks[len(blocks)-1] = append(blocks[len(blocks)-1], row)
		}
	}
	return blocks
}

// numbersOf returns the numbers of a line that holds nothing else. A dot is an empty cell.
func numbersOf(line string) (numbers []int) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\r,;|[]{}()", r) }
	for _, word := range strings.FieldsFunc(line, isSeparator) {
		number, err := strconv.ParseInt(word, 10, 32)
		if err != nil && word != "." {
			return nil
		}
		numbers = append(numbers, int(number))
	}
	return numbers
}

// A layout is a way in which a block may be made of boards. A title of n numbers, such as a depth and
// a direction, looks like a row; so each board may have one such line above it or below it.
type layout struct{ above, below int }

var layouts = []layout{{0, 0}, {1, 0}, {0, 1}}

// cut divides every block into boards. Where that could be done in other ways too, it accepts
// no odd number in a board: the judge gives none, but a count of moves starts with one.
func (l layout) cut(blocks []block, n int) (boards []Board, ok bool) {
	height := l.above + n + l.below
	for _, b := range blocks {
		if len(b)%height != 0 {
			return nil, false
		}
		for rows := range slices.Chunk(b, height) {
			board := Board(rows[l.above:][:n])
			if len(b) != n && slices.ContainsFunc(board.cells(), isOdd) {
				return nil, false
			}
			boards = append(boards, board)
		}
	}
	return boards, true
}

func isOdd(number int) bool { return number%2 != 0 }
