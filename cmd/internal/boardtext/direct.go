package boardtext

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math/bits"
	"slices"
)

// direct reads the two forms that programs write, the judge's and a JSON list of rows on a
// line, over ten times faster than the stages do. Anything else it leaves unread, for them.
// It runs only where no state of theirs can change what a line means.
func (r *Reader) direct() [][]int {
	if r.boards == 0 || r.boards == r.count || r.underAnswer || r.inComment || r.list != nil || r.opens > 0 || len(r.queue) > 0 {
		return nil
	}
	for seen := 0; ; {
		text, err := r.lines.peek(seen)
		if err != nil {
			return nil
		}
		s := scanner{text: text}
		grid, above := s.board(&r.slab)
		if grid != nil {
			r.lines.skip(s.at)
			r.lines.number += s.lines
			r.boards, r.afterBoard, r.above.kind = r.boards+1, true, above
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

// board returns nil if there is none, and else also the kind of its last line.
func (s *scanner) board(from *slab) ([][]int, kind) {
	if s.text[0] == '[' {
		return s.list(), edge
	}
	var n [1]int
	if !s.numbers(n[:]) || !isSize(n[0]) {
		return nil, row
	}
	grid := from.newGrid(n[0])
	for _, cells := range grid {
		if !s.numbers(cells) || !allTiles(cells) {
			return nil, row
		}
	}
	return grid, row
}

func (s *scanner) list() (grid [][]int) {
	line, _, isComplete := bytes.Cut(s.text, []byte("\n"))
	s.at, s.lines = len(line)+1, 1
	if !isComplete || bytes.IndexByte(bytes.TrimSuffix(line, []byte("\r")), '\r') >= 0 {
		s.needsMore = !isComplete && bytes.IndexByte(line, '\r') < 0
		return nil
	}
	isBad := func(row []int) bool { return len(row) != len(grid) || !allTiles(row) }
	if !bytes.HasPrefix(line, []byte("[[")) || bytes.Contains(line, []byte("null")) ||
		json.Unmarshal(line, &grid) != nil || !isSize(len(grid)) || slices.ContainsFunc(grid, isBad) {
		return nil
	}
	return grid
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

// A slab is the memory for the next grids. To allocate many at once buys 10% on 4×4 boards.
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
