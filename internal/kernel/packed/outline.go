package packed

import (
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// lines is a board that has slid, as far as an outline needs it.
type lines struct {
	lengths [puzzle.MaxSize]uint8
	// places is 0 for a line that held no marked tile before the move. Otherwise it
	// is the place of one now, from 1 at the wall.
	places [puzzle.MaxSize]uint8
}

func (l *lines) outline() (o kernel.Outline) {
	first, second := 0, 0
	for line, place := range l.places {
		if place != 0 {
			first, second, o.Columns = second, line, o.Columns+1
		}
	}
	if o.Columns != 2 {
		return o
	}
	for _, length := range l.lengths[first+1 : second] {
		o.Between[0] = max(o.Between[0], length)
	}
	o.First, o.Second, o.Between[1] = l.around(first), l.around(second), o.Between[0]
	for move := range 2 {
		// The board is packed against a wall, so of the rows between the two, the first is the longest.
		if row := min(o.First[move], o.Second[move]) + 1; row < max(o.First[move], o.Second[move]) {
			o.Between[2+move] = longerThan(l.lengths[:], row)
			o.Between[4+move] = o.Between[2+move]
		}
	}
	return o
}

// around gives the field First or Second, for the tile of a line.
func (l *lines) around(line int) [8]uint8 {
	near, far := l.places[line]-1, l.lengths[line]-l.places[line]
	left, right := l.lengths[:line], l.lengths[line+1:]
	return [8]uint8{near, far, longerThan(left, near), longerThan(left, far), longerThan(right, near), longerThan(right, far)}
}

func longerThan(lengths []uint8, limit uint8) (count uint8) {
	for _, length := range lengths {
		count += (limit - length) >> 7
	}
	return count
}
