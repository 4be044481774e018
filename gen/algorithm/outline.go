package algorithm

import (
	"slices"
	"unsafe"

	"github.com/max2048/max2048/gen/vector"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/lanes/layout"
)

// An outliner works on boards that are one way up, with a lane a column. A board has
// a word of the vector, a half or all of it, and the second slot has the next part.
type outliner struct {
	lanes
	width int // the lanes of a board
}

// outline fills the kernel.Outline of the first slot, and of the second if there is room.
func (l lanes) outline(s Shape) {
	o := outliner{l, s.outlineWidth()}
	l.Stage("merge")
	lengths, places := o.lengthsAndPlaces(s)

	l.Stage("find the two")
	column, marked := o.columns(1), l.Greater(places, l.Bytes(0))
	sums := o.totals(l.And(marked, column), l.And(marked, l.Bytes(1)))
	isFirst := l.And(marked, l.Greater(o.spread(sums, 0), o.columns(2))) // left of their middle
	near, far := l.Add(places, l.Bytes(-1)), l.Combine(vector.Sub, lengths, places)
	first, second := o.locate(isFirst, near, far), o.locate(l.AndNot(marked, isFirst), near, far)

	l.Stage("count around them")
	between := l.And(lengths, l.And(l.Greater(column, first.column), l.Greater(second.column, column)))
	var walls []vec
	for move := range 2 {
		// The board is packed against a wall, so of the rows between the two, the first is the longest.
		row := l.Add(l.Combine(vector.Min, first.ahead[move], second.ahead[move]), l.Bytes(1))
		exists := l.Greater(l.Combine(vector.Max, first.ahead[move], second.ahead[move]), row)
		walls = append(walls, l.And(l.Greater(lengths, row), l.And(exists, l.Bytes(1))))
	}
	var at kernel.Outline
	o.store(unsafe.Offsetof(at.First), o.around(first, lengths))
	o.store(unsafe.Offsetof(at.Second), o.around(second, lengths))
	o.store(unsafe.Offsetof(at.Between), l.Or(o.pick(o.largest(between), 0, 0), o.pick(o.totals(walls...), -1, -1, 0, 1, 0, 1)))
	o.store(unsafe.Offsetof(at.Columns), o.pick(sums, 1))
}

// lengthsAndPlaces counts the tiles that the move upwards leaves in each column, which are
// those that become pending; and gives the place of the last marked one, from 1 at the wall.
func (o outliner) lengthsAndPlaces(s Shape) (lengths, places vec) {
	first, _ := o.find(false)
	load := func(row int) vec { return o.Load(first.row(0, row), first.row(1, row)) }
	if o.width < vector.Bytes {
		second, _ := o.find(true)
		read := map[int]func(low, high address) vec{wordBytes: o.LoadWords, halfBytes: o.Load}[o.width]
		load = func(row int) vec { return read(first.row(0, row), second.row(0, row)) }
	}
	marked := o.Add(o.Splat(markedArgument.Address(), 1), o.Bytes(layout.TileFlag))
	var pending vec
	for row := range s.Rows {
		cells := load(row)
		unmerged := o.AndNot(cells, o.Equal(cells, pending))
		pending = o.ifTile(cells, unmerged, pending)
		lengths = o.Count(lengths, o.Greater(nil, unmerged))
		places = o.Choose(o.Equal(cells, marked), lengths, o.Real(places))
	}
	if o.width == vector.Bytes { // whose last word is another board's
		board := o.Greater(o.Bytes(s.Columns), o.columns(1))
		return o.And(lengths, board), o.And(places, board)
	}
	return lengths, places
}

// A location is that of a marked tile, in every lane of its board.
type location struct {
	column vec
	ahead  [2]vec // the tiles before it in its column, after the near and the far move
	totals vec    // of those three
}

func (o outliner) locate(isTile, near, far vec) location {
	totals := o.totals(o.And(isTile, near), o.And(isTile, far), o.And(isTile, o.columns(1)))
	return location{o.spread(totals, 2), [2]vec{o.spread(totals, 0), o.spread(totals, 1)}, totals}
}

// around gives the field First or Second.
func (o outliner) around(tile location, lengths vec) vec {
	var inRow []vec
	for _, side := range []vec{o.Greater(tile.column, o.columns(1)), o.Greater(o.columns(1), tile.column)} {
		for _, ahead := range tile.ahead {
			inRow = append(inRow, o.And(o.Greater(lengths, ahead), o.And(side, o.Bytes(1))))
		}
	}
	return o.Or(o.pick(tile.totals, 0, 1), o.pick(o.totals(inRow...), -1, -1, 0, 1, 2, 3))
}

// columns gives each lane the number of its column, times a factor.
func (o outliner) columns(times int) vec {
	var halves [2]vector.Half
	for lane := range vector.Bytes {
		halves[lane/halfBytes][lane%halfBytes] = byte(lane % o.width * times)
	}
	return o.Constant(halves[0], halves[1])
}

// totals adds up each of up to four vectors over a board. Every word of the board
// then holds the sums, one in each pair of bytes.
func (o outliner) totals(vectors ...vec) vec {
	sums := make([]vec, 4)
	for i, v := range vectors {
		sums[i] = o.Sum8(v)
	}
	// Each sum fits 16 bits. Those of the two words of a half come out in turn.
	mixed := o.Narrow(o.Narrow(sums[0], sums[1], 4), o.Narrow(sums[2], sums[3], 4), 4)
	return o.overWords(vector.Add, o.Lookup(mixed, o.Table(func(at int) int { return at%wordBytes/2*4 + at/wordBytes*2 })))
}

// largest gives the largest byte of a board, where totals would give the first sum.
func (o outliner) largest(v vec) vec { return o.largestOfWords(o.overWords(vector.Max, v)) }

func (o outliner) overWords(op vector.Op, v vec) vec {
	if o.width > wordBytes {
		v = o.Combine(op, v, o.SwapWords(v))
	}
	if o.width > halfBytes {
		v = o.Combine(op, v, o.Swap(v))
	}
	return v
}

// pick fills the first bytes of each word with some of its totals, or with 0 for -1.
func (o outliner) pick(totals vec, which ...int) vec {
	return o.Lookup(totals, o.Table(func(at int) int {
		if i := at % wordBytes; i < len(which) && which[i] >= 0 {
			return at - i + 2*which[i]
		}
		return -1
	}))
}

// spread gives one of the totals in every lane of its board.
func (o outliner) spread(totals vec, which int) vec {
	return o.pick(totals, slices.Repeat([]int{which}, wordBytes)...)
}

// store writes the first word of each board to a field of its outline.
func (o outliner) store(field uintptr, v vec) {
	to := outlinesArgument.Address().Plus(int(field))
	o.Store(to, v, wordBytes)
	if o.width < vector.Bytes {
		second := map[int]func(vec) vec{wordBytes: o.SwapWords, halfBytes: o.Swap}[o.width](v)
		o.Store(to.Plus(int(unsafe.Sizeof(kernel.Outline{}))), second, wordBytes)
	}
}
