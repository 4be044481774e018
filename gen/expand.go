package main

// expand makes both vertical moves of a board, stores the two children as they
// slid and transposed, and looks one move further.
func (l lanes) expand(s shape) {
	floor, best := l.splat("floor"), l.splat("best")

	var facts slideFacts
	slid := make(pair, strips(s.columns))
	for strip := range slid {
		slid[strip] = l.closeHoles(l.mergeColumns(l.loadBothWays(strip, s.rows), &facts))
	}
	turned := l.transpose(slid, s.columns)
	l.storePair(next.plus(levelSlid), slid)
	l.storePair(next.plus(levelTurned), turned)

	var neighbours, grew, height vec
	for _, rows := range slid {
		for row, v := range rows[1:] {
			neighbours = l.or(neighbours, l.and(l.equal(v, rows[row]), v))
		}
	}
	for _, columns := range turned {
		var largest vec // in each row
		for _, v := range columns {
			largest = l.join(opMax, largest, v)
		}
		grew, height = l.or(grew, l.greater(largest, best)), l.count(height, l.greater(largest, l.bytes(0)))
	}
	// The rules of kernel.Node: a second move on this axis is worth making from
	// both children after an odd run, or from the near one if it merges.
	again := l.or(l.or(facts.oddRun, l.swap(facts.oddRun)), l.and(neighbours, l.firstHalf()))

	along, tiles := l.countGroups(slid, floor, vec{}, false)
	across, _ := l.countGroups(turned, floor, vec{}, true)
	width := max(s.rows, s.columns)
	stranded := l.stranded(l.sums(across, along, width), l.sums(tiles, tiles, width))
	isClosed := l.equal(l.sums(facts.changed, l.combine(opMin, again, l.bytes(1)), width), vec{})
	l.report(next, l.or(stranded, isClosed), l.sums(grew, height, width), 2)
}
