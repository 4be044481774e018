package boardtext

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// direct reads the two forms that programs write, the judge's and a JSON list of rows on a
// line, many times faster than the stages do. It leaves anything else unread, for the stages.
func (r *Reader) direct() [][]int {
	mayBeCount := r.boards == 0
	isOneTooMany := r.boards == r.count
	if mayBeCount || isOneTooMany || !r.items.isBetweenLines() {
		return nil
	}
	lines := r.items.lines
	for seen := 0; ; {
		text, err := lines.peek(seen)
		if err != nil {
			return nil
		}
		s := scanner{text: text}
		grid := s.board(&r.slab)
		if grid != nil {
			lines.skip(s.at)
			r.firstLine, r.lastLine = lines.number+1, lines.number+s.lines
			lines.number = r.lastLine
			r.items.voids = 0
			r.passBoard(true)
		}
		if !s.needsMore {
			return grid
		}
		seen = len(text)
	}
}

// A scanner reads one board from the text that has come so far.
type scanner struct {
	text      []byte
	at, lines int
	needsMore bool // The text ended where the board could still go on.
}

// board returns nil if the text starts with no board.
func (s *scanner) board(from *slab) [][]int {
	if s.text[0] == '[' {
		return s.list(from)
	}
	var n [1]int
	if !s.numbers(n[:]) || !isSize(n[0]) {
		return nil
	}
	grid := from.newGrid(n[0])
	for _, cells := range grid {
		if !s.numbers(cells) || !allTiles(cells) {
			return nil
		}
	}
	return grid
}

// list reads a line such as [[2, 4], [0, 8]].
func (s *scanner) list(from *slab) [][]int {
	line, _, isComplete := bytes.Cut(s.text, []byte("\n"))
	if !isComplete {
		s.needsMore = bytes.IndexByte(line, '\r') < 0
		return nil
	}
	s.at, s.lines = len(line)+1, 1
	n := bytes.Count(line, []byte("[")) - 1
	if !isSize(n) {
		return nil
	}
	grid := from.newGrid(n)
	text := jsonText(bytes.TrimSuffix(line, []byte("\r")))
	isList := text.take('[')
	for i, row := range grid {
		isList = isList && (i == 0 || text.take(',')) && text.takeRow(row)
	}
	if !isList || !text.take(']') || len(text) > 0 {
		return nil
	}
	return grid
}

// A jsonText is what remains of a line of JSON. Each method takes something off its start, with
// the spaces that follow, and reports whether that was there.
type jsonText []byte

func (t *jsonText) take(mark byte) bool {
	if len(*t) == 0 || (*t)[0] != mark {
		return false
	}
	*t = (*t)[1:]
	for len(*t) > 0 && (*t)[0] == ' ' {
		*t = (*t)[1:]
	}
	return true
}

func (t *jsonText) takeRow(row []int) bool {
	before := byte('[')
	for i := range row {
		if !t.take(before) || !t.takeTile(&row[i]) {
			return false
		}
		before = ','
	}
	return t.take(']')
}

func (t *jsonText) takeTile(tile *int) bool {
	const mostDigits = 7
	text, length, number := *t, 0, 0
	for ; length < min(len(text), mostDigits) && isDigit(text[length]); length++ {
		number = 10*number + int(text[length]-'0')
	}
	hasLeadingZero := length > 1 && text[0] == '0' // The stages read 1,024 as one tile.
	*t, *tile = text[length:], number
	return length > 0 && !hasLeadingZero && isTile(number)
}

// numbers reports whether the next line is just enough short numbers, with spaces between them,
// to fill a row. It takes a number at a time, which is a third faster than a branch on each digit.
func (s *scanner) numbers(row []int) bool {
	const everyByte = 0x0101010101010101
	text, filled := s.text, 0
	for at := s.at; at+8 <= cap(text); at++ {
		digits := binary.LittleEndian.Uint64(text[at:at+8]) ^ ('0' * everyByte) // "128 …" becomes 1, 2, 8, 0x10, ….
		aboveNine := ((digits + 0x76*everyByte) | digits) & (0x80 * everyByte)
		length := bits.TrailingZeros64(aboveNine) / 8
		at += length
		if at >= len(text) {
			s.needsMore = true
			return false
		}
		if length > 0 {
			if length == 8 || filled == len(row) {
				return false
			}
			digits <<= (64 - 8*length) & 63                           // 0 0 0 0 0 1 2 8
			pairs := (digits*10 + (digits >> 8)) & 0x00FF00FF00FF00FF // 00 00 01 28
			fours := (pairs*100 + (pairs >> 16)) & 0x0000FFFF0000FFFF // 0000 0128
			row[filled] = int(uint32(fours*10000 + (fours >> 32)))
			filled++
		}
		switch {
		case text[at] == ' ':
		case text[at] == '\n':
			s.at, s.lines = at+1, s.lines+1
			return filled == len(row)
		case !bytes.HasPrefix(text[at:], []byte("\r\n")):
			return false
		}
	}
	return false
}

func allTiles(row []int) bool {
	return !slices.ContainsFunc(row, func(n int) bool { return !isTile(n) })
}

// A slab is the memory for the next grids. Allocating many grids at once makes 4×4 boards 10% faster.
type slab struct {
	rows  [][]int
	cells []int
}

func (s *slab) newGrid(n int) [][]int {
	const slabCells = 2048
	if len(s.rows) < n || len(s.cells) < n*n {
		s.rows, s.cells = make([][]int, slabCells/n), make([]int, slabCells)
	}
	grid := s.rows[:n:n]
	for i := range grid {
		grid[i] = s.cells[i*n:][:n:n]
	}
	s.rows, s.cells = s.rows[n:], s.cells[n*n:]
	return grid
}
