package planes

import (
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// A batch is the slots that slide together, and is named by its first slot. Up to 16 columns,
// a sheet has room for four boards, so a batch is both slots of an axis. On wider boards, a batch is one slot.
type batch = kernel.Slot

const noBatch batch = 0xFF

// batchOf returns a stored slot's batch, and the bit at which the slot's near child will start.
func batchOf(slot kernel.Slot, side int) (b batch, nearBit uint) {
	if side > fieldBits {
		return slot, 0
	}
	return slot & kernel.Along, fieldBits * uint(slot&kernel.Far)
}

// A brood is the boards that one batch makes: those of one node, or of two. The second
// node's boards wait here until the search expands its slot.
type brood struct {
	madeBy batch // or noBatch, if these are not the children of the node above

	along    sheet // the boards as they slid
	across   sheet // their transposes, which are made when they are first asked for
	isTurned bool  // across has been made

	// These mark columns of along: the columns that the move changed, the columns that had an
	// odd run, and the columns that have a tile larger than any before the move.
	changed, oddRuns, grown uint64
	largestCell             puzzle.Exponent // of both nodes

	countedCell puzzle.Exponent // stranded counts the tiles of this cell, or is empty for the cell 0.
	stranded    tallies
}

// load makes the brood of level 0. Its sheet along has the grid's transpose as the near
// board, and the grid as the far board.
func (b *brood) load(grid [][]int, sc scale, largestCell puzzle.Exponent) {
	rows, turned, side := &b.along, &b.across, len(grid)
	rows.height, rows.hasFifth = side, largestCell > fourPlaneSpan
	for i, tiles := range grid {
		row := sc.pack(tiles[:min(side, fieldBits)])
		if side > fieldBits {
			row = row.beside(sc.pack(tiles[fieldBits:]), fieldBits)
		}
		rows.setRow(i, row)
		if rows.hasFifth {
			rows.planes[fifth][i] = sc.packFifth(tiles)
		}
	}
	turned.transpose(rows, side, largestCell)
	turned.height = side
	for i := range side {
		both := turned.row(i).beside(rows.row(i), farShift)
		bothFifth := turned.fifthAt(i) | (rows.fifthAt(i) << farShift)
		rows.setRow(i, both)
		rows.planes[fifth][i] = bothFifth
		// The sheet across has the same two boards, the other way round.
		turned.setRow(i, cells{swapHalves(both.a), swapHalves(both.b), swapHalves(both.c), swapHalves(both.d)})
		turned.planes[fifth][i] = swapHalves(bothFifth)
	}
	b.isTurned = true
}

// sheetOf returns the sheet in which a stored slot's moves are vertical.
func (b *brood) sheetOf(slot kernel.Slot, side int) *sheet {
	if slot&kernel.Along != 0 {
		return &b.along
	}
	if !b.isTurned {
		b.across.transpose(&b.along, side, b.largestCell)
		b.isTurned = true
	}
	return &b.across
}

// slide fills the brood with both moves of each slot in a batch of the parent node.
func (b *brood) slide(parent *wideLevel, slots batch, side int, largestCell puzzle.Exponent, m *scratch) {
	s := &b.along
	s.bothWays(parent.brood.sheetOf(slots, side), pickerOf(parent.firstBit(slots), side))
	if largestCell >= fourPlaneSpan {
		s.addFifth()
	}
	b.changed = s.merge(m)
	b.oddRuns = oddRunsOf(&m.doubled, s.height)
	s.closeHoles(&m.holes)
	b.grown = s.mark(largestCell+1, &m.marks)
	b.largestCell = largestCell + puzzle.Exponent(min(b.grown, 1))

	b.madeBy, b.isTurned = slots, false
	b.countedCell, b.stranded = 0, tallies{}
}

// strandedAt counts the tiles of one cell that each next move strands. The count serves both nodes.
func (b *brood) strandedAt(cell puzzle.Exponent, side int, m *scratch) tallies {
	if b.countedCell != cell {
		b.countedCell, b.stranded = cell, b.along.stranded(cell, side, m)
	}
	return b.stranded
}

// closedSlots applies the rules to the node whose near board has these columns.
func (b *brood) closedSlots(near uint64) kernel.Slots {
	far := near << farShift
	var equalNeighbours uint64
	if areTwins := b.oddRuns&near == 0; areTwins {
		equalNeighbours = b.along.equalNeighbours(near)
	}
	return closedSlots(b.changed&near, b.changed&far, b.oddRuns&near, equalNeighbours, b.along.differences(near))
}
