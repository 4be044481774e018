package main

// probe finds the largest of the four spares that expand would report, in half
// the time, and builds no board. All that they need is where the tiles on the
// floor come to rest and how tall each column is, so it keeps a bit a cell.
func (l lanes) probe(s shape) {
	l.find(firstOpen)
	floor, spare, boards := l.floorAfter(1), l.splat(firstOpen.spare, 4), l.loadBothWays(firstOpen.board(), s)
	if s.twoAtOnce() {
		l.find(secondOpen)
		spare = l.zip(spare, l.splat(secondOpen.spare, 4), 4, 0)
		l.addSecondSlot(boards[0].rows, s)
	}
	var across, along vec
	var waiting [maxSize/bandRows + 1]vec // by band, in the strip before
	for i, strip := range boards {
		merged, _ := l.mergeColumns(strip.rows)
		bands := l.restingPlaces(merged, floor.cell)
		along = l.fold(opAdd, along, strip, l.strandedAlong(bands))

		var sum, count vec
		for j, b := range bands {
			count, waiting[j] = l.strandedAcross(strip, i == len(boards)-1, b, waiting[j])
			sum = l.add(sum, count)
		}
		across = l.fold(opAdd, across, strip, sum)
	}
	stranded := l.combine(opMin, l.sum8(across), l.sum8(along))
	stranded = l.combine(opMin, stranded, l.swapWords(stranded))
	if s.twoAtOnce() {
		stranded = l.zip(stranded, l.swap(stranded), 4, 0)
	}
	l.store(next, l.combine(opSub32, spare, l.shiftLeft32(stranded, floor.rank)), wordBytes)
}

// addSecondSlot puts the second open slot, both ways up, in the idle half of a narrow strip.
func (l lanes) addSecondSlot(rows []vec, s shape) {
	second := l.loadBothWays(secondOpen.board(), s)[0].rows
	for row := range rows {
		rows[row] = l.lowHalves(rows[row], second[row])
	}
	l.reflect(rows)
}
