package boardtext

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math/bits"
	"slices"
)

// direct reads the two forms that programs write, the judge's and a JSON list of rows on a
// line, over ten times faster than the stages do. Lines that are anything else it hands to them.
// It runs only where no state of theirs can change what a line means.
func (r *Reader) direct() [][]int {
	if r.boards == 0 || r.boards == r.count || r.underAnswer || r.inComment || r.list != nil || r.opens > 0 || len(r.queue) > 0 {
		return nil
	}
	r.taken = r.taken[:0]
	grid := r.readDirectly()
	if grid == nil {
		lines := bytes.SplitAfter(r.taken, []byte("\n"))
		for i, line := range lines[:len(lines)-1] {
			r.take(r.lines.number-len(lines)+2+i, string(line[:len(line)-1]))
		}
		return nil
	}
	r.boards, r.afterBoard = r.boards+1, true
	return grid
}

func (r *Reader) readDirectly() (grid [][]int) {
	line := r.takeLine()
	if bytes.HasPrefix(line, []byte("[[")) {
		isBad := func(row []int) bool { return len(row) != len(grid) || !allTiles(row) }
		if bytes.Contains(line, []byte("null")) || json.Unmarshal(line, &grid) != nil || !isSize(len(grid)) || slices.ContainsFunc(grid, isBad) {
			return nil
		}
		r.above.kind = edge
		return grid
	}
	var n [1]int
	if !scanNumbers(line, n[:]) || !isSize(n[0]) {
		return nil
	}
	grid = newGrid(n[0])
	for _, row := range grid {
		if !scanNumbers(r.takeLine(), row) || !allTiles(row) {
			return nil
		}
	}
	r.above.kind = row
	return grid
}

// takeLine adds the next line to those taken, and returns it with an LF and room for
// a word beyond. It returns nothing at the end of the input.
func (r *Reader) takeLine() []byte {
	start := len(r.taken)
	if line, err := r.lines.next(); err == nil {
		r.taken = append(append(slices.Grow(r.taken, len(line)+8), line...), '\n')
	}
	return r.taken[start:]
}

// scanNumbers reports whether a line is just enough short numbers, with spaces between them, to fill
// a row. It takes a number at a time, which is a third faster than a branch on each digit.
func scanNumbers(line []byte, row []int) bool {
	const everyByte = 0x0101010101010101
	filled := 0
	for at := 0; at < len(line); at++ {
		digits := binary.LittleEndian.Uint64(line[at:at+8]) ^ ('0' * everyByte) // "128 …" becomes 1, 2, 8, 0x10, ….
		aboveNine := ((digits + 0x76*everyByte) | digits) & (0x80 * everyByte)
		length := bits.TrailingZeros64(aboveNine) / 8
		at += length
		if length == 8 || line[at] != ' ' && line[at] != '\n' || length > 0 && filled == len(row) {
			return false
		}
		if length > 0 {
			digits <<= (64 - 8*length) & 63                       // 0 0 0 0 0 1 2 8
			pairs := (digits*10 + digits>>8) & 0x00FF00FF00FF00FF // 00 00 01 28
			fours := (pairs*100 + pairs>>16) & 0x0000FFFF0000FFFF // 0000 0128
			row[filled] = int(uint32(fours*10000 + fours>>32))
			filled++
		}
	}
	return filled == len(row)
}

func allTiles(row []int) bool {
	return !slices.ContainsFunc(row, func(n int) bool { return !isTile(n) })
}
