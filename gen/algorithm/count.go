package algorithm

import (
	"github.com/max2048/max2048/gen/vector"
	"github.com/max2048/max2048/internal/kernel/lanes/layout"
)

// countGroups counts the tiles that equal floor, and the groups that a vertical
// move sorts them into: merging pairs, and tiles left alone. Each result has a
// word for each board, whose bytes add up to the count; that of the second
// board's tiles is right if each of its strips has as many as the first's.
func (l lanes) countGroups(boards pair, floor vec, hasHoles bool) (groups, tiles vec) {
	for _, strip := range boards {
		var waiting, opened, marked vec
		for row, v := range strip.rows {
			tile := l.Equal(v, floor)
			opens := l.AndNot(tile, waiting)
			opened, marked = l.Count(opened, opens), l.Count(marked, tile)
			if hasHoles && row > 0 {
				// Only a hole keeps a wait going. In this form, a row adds one step to the chain.
				waiting = l.Choose(waiting, l.Equal(v, nil), tile)
			} else {
				waiting = opens
			}
		}
		groups, tiles = l.fold(vector.Add, groups, strip, opened), l.foldNear(vector.Add, tiles, strip, marked)
	}
	return groups, tiles
}

// A floor is the exponent of the tiles that a move may strand, in every byte; and the
// cell that holds one. If the exponent is negative, no cell has that value.
type floor struct{ exponent, cell vec }

// floorAfter gives the floor so many moves on.
func (l lanes) floorAfter(moves int) floor {
	exponent := l.Splat(here.Plus(atFloor), 1)
	cell := l.Add(exponent, l.Bytes(layout.TileFlag+moves))
	if moves > 0 {
		exponent = l.Add(exponent, l.Bytes(moves))
	}
	return floor{exponent, cell}
}

// spareAfter takes the stranded tiles off the spare mass, in lanes of 32 bits. A
// group is two tiles, unless it is a stranded one.
func (l lanes) spareAfter(spare vec, f floor, groups, tiles vec) vec {
	spare = l.Combine(vector.Add32, spare, l.ShiftLeft32(tiles, f.exponent))
	return l.Combine(vector.Sub32, spare, l.ShiftLeft32(groups, l.Add(f.exponent, l.Bytes(1))))
}
