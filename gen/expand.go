package main

// expand makes both vertical moves of a board, stores the two children as they
// slid and transposed, and looks one move further.
func (l lanes) expand(s shape) {
	var changed, oddRun, pairs vec // a word for each child
	l.find(firstOpen)
	slid := l.loadBothWays(firstOpen.board(), s)
	for i, strip := range slid {
		merged, merges := l.mergeColumns(strip.rows)
		oddRun = l.fold(opOr, oddRun, strip, l.oddRuns(strip, merges))
		rows, changes := l.closeHoles(strip.rows, merged)
		changed = l.fold(opOr, changed, strip, changes)
		pairs = l.foldNear(opMax, pairs, strip, l.largestPair(rows, false))
		slid[i].rows = rows
	}
	floor := l.floorAfter(1)
	l.storePair(slidIn(next), slid)
	along, tiles := l.countGroups(slid, floor.cell, false)
	turned := l.transpose(slid, s)
	l.storePair(turnedIn(next), turned)
	across, _ := l.countGroups(turned, floor.cell, true)

	// The rules of kernel.Node: a second move on this axis is worth making from
	// both children after an odd run, or from the near one if it merges.
	again := l.or(l.or(oddRun, l.swapWords(oddRun)), l.zip(pairs, vec{}, wordBytes, 0))
	closed := l.narrow(l.combine(opEqual64, changed, l.bytes(0)), l.combine(opEqual64, again, l.bytes(0)), wordBytes)
	if s.side() <= alikeLimit {
		closed = l.or(closed, l.and(l.alike(slid[0].rows), l.farSlots()))
	}
	groups, total := l.narrow(l.sum8(across), l.sum8(along), wordBytes), l.sum8(tiles)
	spare := l.spareAfter(l.splat(firstOpen.spare, 4), floor, groups, l.narrow(total, total, wordBytes))
	l.report(next, l.or(spare, closed), turned, slid)
	largest, height := l.measure(turned)
	l.store(next.plus(nodeProbed), l.or(l.fields(floor.rank, atFloor), l.cropped(s, height)), wordBytes)

	if s.small() { // where a search is short enough for one step less to matter
		pairs = l.combine(opMax, pairs, l.largestPair(turned[0].rows, true))
		pairs = l.combine(opMax, pairs, l.swapWords(pairs))
	}
	l.store(next.plus(nodeLargest), l.ranks(largest, pairs), wordBytes)
}

// alikeLimit is the largest side at which two children are the same often enough to repay a look.
const alikeLimit = 6

// alike is all ones if the two children in a narrow strip are the same board.
func (l lanes) alike(rows []vec) vec {
	differ := l.differences(rows, func(row int) vec { return l.swapWords(rows[row]) })
	return l.combine(opEqual64, differ, l.bytes(0))
}

// largestPair gives, in each column, the largest tile that lies next to its equal.
func (l lanes) largestPair(rows []vec, hasHoles bool) (largest vec) {
	above := rows[0]
	for _, v := range rows[1:] {
		largest = l.join(opMax, largest, l.and(l.equal(v, above), v))
		if hasHoles {
			v = l.ifTile(v, v, above)
		}
		above = v
	}
	return largest
}

// measure takes the children transposed, and gives the largest tile of some rows in
// each byte of a word, and the number of rows that hold a tile. Opposite moves make
// the same tiles in each column, so the near child speaks for both.
func (l lanes) measure(turned pair) (largest, height vec) {
	for _, strip := range turned {
		var inRow vec
		for _, v := range strip.rows {
			inRow = l.join(opMax, inRow, v)
		}
		largest = l.foldNear(opMax, largest, strip, inRow)
		height = l.foldNear(opAdd, height, strip, l.combine(opMin, inRow, l.bytes(1)))
	}
	return largest, l.sum8(height)
}
