package algorithm

import (
	"github.com/max2048/max2048/gen/vector"
	"github.com/max2048/max2048/internal/puzzle"
)

// probe finds the largest of the four spares that expand would report, in
// half the time, and builds no board. All that they need is where the tiles on the
// floor come to rest and how tall each column is, so it keeps a bit a cell.
func (l lanes) probe(s Shape) {
	l.Stage("load")
	board, spare := l.find(false)
	floor, boards := l.floorAfter(1), l.loadBothWays(board, s)
	if s.twoAtOnce() {
		second, secondSpare := l.find(true)
		spare = l.Zip(spare, secondSpare, 4, 0)
		l.addSecondSlot(boards[0].rows, l.loadBothWays(second, s)[0].rows)
	}
	var across, along vec
	var waiting [puzzle.MaxSize/bandRows + 1]vec // by band, in the strip before
	for i, strip := range boards {
		l.Stage("merge")
		merged, _ := l.mergeColumns(strip.rows)
		l.Stage("resting places")
		bands := l.restingPlaces(merged, floor.cell)
		l.Stage("count")
		along = l.fold(vector.Add, along, strip, l.strandedAlong(bands))

		var sum, count vec
		for j, b := range bands {
			count, waiting[j] = l.strandedAcross(strip, i == len(boards)-1, b, waiting[j])
			sum = l.Add(sum, count)
		}
		across = l.fold(vector.Add, across, strip, sum)
	}
	l.Stage("report")
	stranded := l.Combine(vector.Min, l.Sum8(across), l.Sum8(along))
	stranded = l.Combine(vector.Min, stranded, l.SwapWords(stranded))
	if s.twoAtOnce() {
		stranded = l.Zip(stranded, l.Swap(stranded), 4, 0)
	}
	l.Store(sparesResult.Address(), l.Combine(vector.Sub32, spare, l.ShiftLeft32(stranded, floor.exponent)), wordBytes)
}

// addSecondSlot puts the second slot, both ways up, in the idle half of a narrow strip.
func (l lanes) addSecondSlot(rows, second []vec) {
	for row := range rows {
		rows[row] = l.LowHalves(rows[row], second[row])
	}
	l.reflect(rows)
}
