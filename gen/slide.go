package main

import "slices"

// loadBothWays reads one strip of the slot's board. Each vector gets a row
// beside the same row of the board upside down, so that sliding every column
// up makes both moves.
func (l lanes) loadBothWays(strip, height int) []vec {
	rows := make([]vec, height)
	for row := range rows {
		rows[row] = l.load(board.row(strip, row), board.row(strip, height-1-row))
	}
	return rows
}

// slideFacts is what the merge pass learns, as a mask for each column.
type slideFacts struct {
	changed vec // a tile merged or has a hole to move into
	oddRun  vec // 3, 5, … equal tiles follow each other; set in at least one half
}

// mergeColumns merges every column upwards. The tiles keep their order, with
// holes of 0xFF between them; the same value stands for "no tile is pending",
// so that an empty cell never equals the pending tile.
func (l lanes) mergeColumns(rows []vec, facts *slideFacts) []vec {
	n := len(rows)
	out, merges := make([]vec, n), make([]vec, n)
	emptyAbove := l.equal(rows[0], vec{})
	pending := l.or(rows[0], emptyAbove)
	for row := 1; row < n; row++ {
		empty := l.equal(rows[row], vec{})
		merges[row] = l.equal(rows[row], pending)
		out[row-1] = l.or(l.count(pending, merges[row]), empty)
		pending = l.choose(empty, pending, l.or(rows[row], merges[row]))

		facts.changed = l.or(facts.changed, l.or(merges[row], l.andNot(emptyAbove, empty)))
		emptyAbove = empty
		// From either end, a run's second, fourth, … tiles are the ones that
		// complete a merge. They are the same tiles just if the run is odd.
		if opposite := n - 1 - row; 0 < opposite && opposite <= row {
			facts.oddRun = l.or(facts.oddRun, l.and(merges[row], l.swap(merges[opposite])))
		}
	}
	out[n-1] = pending
	return out
}

func (l lanes) isHole(merged vec) vec { return l.equal(merged, l.bytes(0xFF)) }

// closeHoles moves the tiles of every column to the top, and zeroes the rest.
func (l lanes) closeHoles(rows []vec) []vec {
	if len(rows) <= pushLimit {
		return l.pushTiles(rows)
	}
	return l.shiftTiles(rows)
}

// pushLimit is the tallest column for which the n²/2 steps of pushTiles
// take fewer instructions than the n log n of shiftTiles.
const pushLimit = 8

// pushTiles pushes each tile, from the bottom up, on to its column's stack.
func (l lanes) pushTiles(rows []vec) []vec {
	var stack []vec
	for _, v := range slices.Backward(rows) {
		hole := l.isHole(v)
		pushed := append([]vec{v}, stack...)
		for i := range stack {
			pushed[i] = l.choose(hole, stack[i], pushed[i])
		}
		pushed[len(stack)] = l.andNot(pushed[len(stack)], hole)
		stack = pushed
	}
	return stack
}

// shiftTiles raises each tile by the number of holes above it, in steps of 1,
// 2, 4, 8 and 16 rows.
//
// The count need not travel with its tile: a tile that has risen by its count's
// low bits has passed no more holes than that, which leaves the higher bits as
// they were. Nor need a tile be cleared from the row it leaves. If a tile stays
// in the step of s rows, the row s below it has too few more holes above it to
// be taken, so no copy replaces a tile; and those that remain lie below the column.
func (l lanes) shiftTiles(rows []vec) []vec {
	n := len(rows)
	holesAbove := make([]vec, n+1)
	for row, v := range rows {
		holesAbove[row+1] = l.count(holesAbove[row], l.isHole(v))
	}
	rows = slices.Clone(rows)
	for bit := 0; 1<<bit < n; bit++ {
		for to, from := 0, 1<<bit; from < n; to, from = to+1, from+1 {
			rows[to] = l.choose(l.hasBit(holesAbove[from], bit), rows[from], rows[to])
		}
	}
	for row := range rows {
		rows[row] = l.andNot(rows[row], l.greater(holesAbove[n], l.bytes(n-1-row)))
	}
	return rows
}
