package planes

import (
	"math/bits"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// markedRows is a sheet cut down to where its tiles are, with some of them marked. That is
// all that a count or an outline needs.
type markedRows struct {
	tiles, marks plane
	height       int
	holes        plane
}

// pairUp takes the marks of markLikeAbove. It keeps every other one in each run, which is
// on the second tile of a pair, and makes a hole of the first tile.
func (m *markedRows) pairUp() {
	height := min(m.height, room)
	var belowSecond uint64 // The nearest tile above is a second, and so is taken.
	for i := range height {
		m.marks[i] &^= belowSecond
		belowSecond = (belowSecond &^ m.tiles[i]) | m.marks[i]
	}
	var aboveSecond uint64 // The nearest tile below is a second.
	for i := height - 1; i >= 0; i-- {
		tiles := m.tiles[i]
		m.tiles[i] = tiles &^ aboveSecond
		aboveSecond = (aboveSecond &^ tiles) | m.marks[i]
	}
}

// belowHoles marks the columns that have a tile below a hole.
func (m *markedRows) belowHoles() (columns uint64) {
	for i := 1; i < min(m.height, room); i++ {
		columns |= m.tiles[i] &^ m.tiles[i-1]
	}
	return columns
}

// holesAbove marks the cells that lie just below a hole.
func (m *markedRows) holesAbove() *plane {
	for i := range m.height {
		m.holes[(i+1)&anyRow] = ^m.tiles[i&anyRow]
	}
	return &m.holes
}

// closeHoles is that of a sheet, on two planes in place of four.
func (m *markedRows) closeHoles() {
	holes, height := m.holesAbove(), m.height
	for span := 1; span < height; span *= 2 {
		var rises uint64
		for i := span; i < height; i++ {
			from, to := i&anyRow, (i-span)&anyRow
			rises ^= holes[from]
			holes[from] &^= rises
			m.tiles[to] = choose(rises, m.tiles[from], m.tiles[to])
			m.marks[to] = choose(rises, m.marks[from], m.marks[to])
		}
		for i := height - span; i < height; i++ {
			m.tiles[i&anyRow] &^= rises
			m.marks[i&anyRow] &^= rises
		}
	}
}

// oddRuns takes the result of a merge, and marks the near boards' columns that had a run of
// 3, 5, … equal tiles. From either end, a run's second, fourth, … tiles complete a merge.
// They are the same tiles just if the run is odd.
func (m *markedRows) oddRuns() (columns uint64) {
	for i, near := range m.marks[:m.height] {
		far := m.marks[(m.height-1-i)&anyRow] >> farShift
		columns |= near & far
	}
	return columns
}

// columns describes the board that starts at one bit and is so wide, after its holes were
// closed. wereMarked has the columns that held a marked tile before the move.
func (m *markedRows) columns(first uint, width int, wereMarked uint64) (c kernel.Columns) {
	set := func(numbers *[puzzle.MaxSize]uint8, columns uint64, row int) {
		for columns = (columns >> first) & (1<<width - 1); columns != 0; columns &= columns - 1 {
			numbers[bits.TrailingZeros64(columns)] = uint8(row + 1)
		}
	}
	set(&c.Places, wereMarked, 0) // This stands for marked tiles that have merged.
	var below uint64
	for i := m.height - 1; i >= 0; i-- {
		set(&c.Heights, m.tiles[i]&^below, i)
		set(&c.Places, m.marks[i]&wereMarked, i)
		below = m.tiles[i]
	}
	return c
}
