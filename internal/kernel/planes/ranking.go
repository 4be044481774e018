package planes

import (
	"math/bits"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// A ranking tells where a slot's moves would put some tiles, without making the moves. A tile
// comes to rest at its rank among the tiles that its row keeps, which is a count of bits.
//
// Unlike the rest of the package, a ranking slides along the rows, so it takes the sheet of the
// slot's other axis. The near move goes towards the low bits.
//
// A probe asks about the tiles that are on the floor after the move, which are called wholes
// here. Each was a whole before and stays unmerged, or is made of two halves.
type ranking struct {
	sheet       *sheet
	first       uint   // the bit of the sheet at which the slot's board starts
	columns     uint64 // the board's columns, from the bit first on
	half, whole *kind
}

// cellsOf returns a row of the slot's board.
func (r *ranking) cellsOf(row int) cells {
	p, first := r.sheet.row(row), r.first&63
	return cells{p.a >> first, p.b >> first, p.c >> first, p.d >> first}.only(r.columns)
}

func (r *ranking) fifthOf(row int) uint64 {
	return (r.sheet.fifthAt(row) >> (r.first & 63)) & r.columns
}

// onward moves each mark along its row, over the holes, to the next tile. A carry does the work,
// and leaves bits that mean nothing in the holes.
func onward(marks, holes uint64) uint64 { return (marks << 1) + holes }

// A pairing is what the near move does to a row. A run is some equal tiles in a row, with only
// holes between them.
//
//	row       4 . 4 8 . 2 8 8 8
//	repeats   0 0 1 0 0 0 0 1 1    the tiles of each run but its first
//	kept      1 0 0 1 0 1 1 0 1    of two tiles that merge, the first is kept
type pairing struct{ tiles, repeats, kept uint64 }

func pairRow(p cells, fifth uint64) pairing {
	tiles := p.tiles()
	holes := ^tiles
	before := cells{onward(p.a, holes), onward(p.b, holes), onward(p.c, holes), onward(p.d, holes)}
	repeats := tiles &^ (p.differ(before) | (fifth ^ onward(fifth, holes)))

	// Each round settles the next pair of every run.
	kept := tiles
	for unsettled := repeats; unsettled != 0; {
		seconds := unsettled &^ onward(unsettled, holes)
		kept ^= seconds
		unsettled &^= seconds | onward(seconds, holes)
	}
	return pairing{tiles, repeats, kept}
}

// lengthOf counts the tiles that a row has after either move.
func (r *ranking) lengthOf(row int) uint {
	return countInRow(pairRow(r.cellsOf(row), r.fifthOf(row)).kept)
}

// places is a set of cells in one row after the slot's moves. The near board's row starts at the
// lowest bit, and the far board's row ends at the highest.
type places = uint64

// filled returns the places of a row that has a number of tiles.
func filled(length uint) places {
	atNearWall := places(1)<<(length&63) - 1
	return atNearWall | bits.RotateLeft64(atNearWall, -int(length))
}

// countByBoard counts some places on the near board and on the far board, into the two halves of a word.
func countByBoard(p places) uint64 {
	return uint64(countInRow(p&nearHalf)) | uint64(countInRow(p>>(64-puzzle.MaxSize)))<<farShift
}

// wholesOfRun says which of the tiles that a run leaves are wholes: in the near half of the word
// after the near move, and in the far half after the far move. Its first index is 0 for a run of
// halves, and 1 for a run of wholes. Its second index is the number of tiles in the run after its
// leader, which is the second tile in a run of halves, and the first in a run of wholes.
//
//	run        near move   wholes    far move   wholes
//	4 4 4      8 4         1 0       4 8        0 1
//	8 8 8      16 8        0 1       8 16       1 0
var wholesOfRun = func() (all [2][room]uint64) {
	for followers := range puzzle.MaxSize {
		halves := followers + 2
		merged := uint64(1)<<(halves/2) - 1
		all[0][followers] = merged | merged<<(halves%2)<<farShift

		wholes := followers + 1
		leftOver := uint64(wholes % 2)
		all[1][followers] = leftOver<<(wholes/2) | leftOver<<farShift
	}
	return all
}()

// slide returns where the wholes of a row lie after the two moves, and the row's length then.
// A run leaves as many tiles whichever way it moves, so it starts at the same rank after both.
func (r *ranking) slide(row int) (wholesAfter places, length uint) {
	p, fifth := r.cellsOf(row), r.fifthOf(row)
	halves, wholes := r.half.in(p, fifth), r.whole.in(p, fifth)
	paired := pairRow(p, fifth)
	starts := paired.tiles &^ paired.repeats
	seconds := paired.repeats & onward(starts, ^paired.tiles)

	var byRank uint64
	for leaders := (halves & seconds) | (wholes & starts); leaders != 0; leaders &= leaders - 1 {
		upToLeader := leaders ^ (leaders - 1)
		laterStarts := starts &^ upToLeader
		beforeNextRun := (laterStarts - 1) &^ laterStarts
		followers := countInRow(paired.tiles & beforeNextRun &^ upToLeader)
		isWhole := min(wholes&leaders&upToLeader, 1)
		rank := countInRow(paired.kept&upToLeader) - 1
		byRank |= wholesOfRun[isWhole&1][followers&anyRow] << (rank & 63)
	}
	length = countInRow(paired.kept)
	return (byRank & nearHalf) | (byRank>>farShift)<<((64-length)&63), length
}

// busyRows finds the rows that may hold a whole after a move: those with a whole, or two halves.
// The result has a bit for each row. It serves both boards of the node whose near board starts at
// one bit, in the two halves of a word.
func (r *ranking) busyRows(nearBit uint) (rows uint64) {
	const (
		bothBoards = 1 | 1<<farShift
		guards     = bothBoards << (farShift - 1) // A borrow stops at these, within its own half.
	)
	first := nearBit & 63
	halfColumns := (r.columns * bothBoards << first) & r.half.canExist
	wholeColumns := (r.columns * bothBoards << first) & r.whole.canExist
	for row := min(r.sheet.height, room) - 1; row >= 0; row-- {
		p := r.sheet.row(row)
		halves := (r.half.inFourPlanes(p) & halfColumns) >> first
		wholes := (r.whole.inFourPlanes(p) & wholeColumns) >> first
		laterHalves := halves & ((halves | guards) - bothBoards)
		isBusy := (((wholes | laterHalves) | guards) - bothBoards) & guards
		rows = rows<<1 | isBusy>>(farShift-1)
	}
	return rows
}

// stranded counts the wholes that each next move strands, after each of the slot's moves. busy
// has a bit for each row that may hold a whole then.
func (r *ranking) stranded(busy uint64) kernel.Stranded {
	var (
		count                   uint   // of wholes, which is the same on both boards
		pairsAcross, pairsAlong uint64 // as countByBoard gives them
		waiting                 places // the wholes that lack a partner, and that no busy row has hidden
	)
	for rest := busy; rest != 0; rest &= rest - 1 {
		row := bits.TrailingZeros64(rest)
		wholes, length := r.slide(row)
		count += countInRow(wholes & nearHalf)

		for repeats := wholes & (wholes << 1); repeats != 0; {
			seconds := repeats &^ (repeats << 1)
			pairsAlong += countByBoard(seconds)
			repeats &^= seconds | (seconds << 1)
		}
		if inLine := wholes & waiting; inLine != 0 {
			paired := r.unhindered(inLine, row, busy)
			pairsAcross += countByBoard(paired)
			wholes &^= paired
		}
		waiting = (waiting &^ filled(length)) | wholes
	}
	onBothBoards := uint64(count) * (1 | 1<<farShift)
	return tallies{across: onBothBoards - 2*pairsAcross, along: onBothBoards - 2*pairsAlong}.of(0)
}

// unhindered takes wholes of a row that each have a partner waiting in an earlier busy row. It
// returns the wholes that can reach their partner, as no row between is long enough to be in the way.
func (r *ranking) unhindered(seeking places, row int, busy uint64) (paired places) {
	for seeking != 0 {
		row--
		met := seeking & filled(r.lengthOf(row))
		seeking &^= met
		if isBusy := (busy>>(row&63))&1 != 0; isBusy {
			paired |= met
		}
	}
	return paired
}

// outline describes the board after the near move, with the wholes marked.
func (r *ranking) outline(into *kernel.Outline) {
	var columns kernel.Columns // which are the rows of this sheet
	for row := range min(r.sheet.height, puzzle.MaxSize) {
		p, fifth := r.cellsOf(row), r.fifthOf(row)
		kept := pairRow(p, fifth).kept
		columns.Heights[row] = uint8(countInRow(kept))
		if wholes := r.whole.in(p, fifth); wholes != 0 {
			beforeWhole := (wholes - 1) &^ wholes
			columns.Mark(row, int(countInRow(kept&beforeWhole)))
		}
	}
	columns.Outline(into)
}

// bitsIn counts the bits of each number of half a row's width.
var bitsIn = func() (all [1 << (puzzle.MaxSize / 2)]uint8) {
	for number := range all {
		all[number] = uint8(bits.OnesCount(uint(number)))
	}
	return all
}()

// countInRow counts the marks of one board's row. A table is quick on every CPU.
func countInRow(marks uint64) uint {
	const size = uint64(len(bitsIn))
	return uint(bitsIn[marks%size]) + uint(bitsIn[marks/size%size])
}
