package main

// expand makes both vertical moves of a board, stores the two children as they
// slid and transposed, and looks one move further.
func (l lanes) expand(s shape) {
	var changed, oddRun, pairs vec // a word for each child
	slid := l.loadBothWays(board, s)
	for i, strip := range slid {
		merged, merges := l.mergeColumns(strip.rows)
		oddRun = l.fold(opOr, oddRun, strip, l.oddRuns(strip, merges))
		rows, changes := l.closeHoles(strip.rows, merged)
		changed = l.fold(opOr, changed, strip, changes)
		pairs = l.foldNear(opMax, pairs, strip, l.largestPair(rows, false))
		slid[i].rows = rows
	}
	floor := l.floor()
	l.storePair(next.plus(levelSlid), slid)
	along, tiles := l.countGroups(slid, floor, false)
	turned := l.transpose(slid, s)
	l.storePair(next.plus(levelTurned), turned)
	across, _ := l.countGroups(turned, floor, true)

	// The rules of kernel.Node: a second move on this axis is worth making from
	// both children after an odd run, or from the near one if it merges.
	again := l.or(l.or(oddRun, l.swapWords(oddRun)), l.zip(pairs, vec{}, wordBytes, 0))
	closedUnless := func(reason, count vec) vec { return l.or(count, l.combine(opEqual64, reason, l.bytes(0))) }
	if s.small() { // where a search is short enough for one step less to matter
		pairs = l.combine(opMax, pairs, l.largestPair(turned[0].rows, true))
		pairs = l.combine(opMax, pairs, l.swapWords(pairs))
	}
	ranks, height := l.measure(turned, pairs)
	l.report(
		l.fields(closedUnless(changed, l.stranded(across, tiles)), 0, 2),
		l.fields(ranks, nodeLargest, nodeComing),
		l.fields(height, nodeHeight),
		l.fields(closedUnless(again, l.stranded(along, tiles)), 4, 6))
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

// measure takes the children transposed, and gives the fields Largest and Coming,
// and the number of rows that hold a tile. Opposite moves make the same tiles in
// each column, so the near child speaks for both.
func (l lanes) measure(turned pair, pairs vec) (ranks, height vec) {
	var largest vec
	for _, strip := range turned {
		var inRow vec
		for _, v := range strip.rows {
			inRow = l.join(opMax, inRow, v)
		}
		largest = l.foldNear(opMax, largest, strip, inRow)
		height = l.foldNear(opAdd, height, strip, l.combine(opMin, inRow, l.bytes(1)))
	}
	coming := l.combine(opMax, largest, l.add(pairs, l.bytes(1)))
	ranks = l.zip(largest, coming, wordBytes, 0) // and then the largest of each word
	for span := wordBytes / 2; span > 0; span /= 2 {
		ranks = l.combine(opMax, ranks, l.slideIn(ranks, ranks, halfBytes-span))
	}
	return l.subFloor(ranks, l.bytes(tileFlag)), l.sum8(height)
}
