package main

// countGroups counts, in each column, the tiles of rank floor and the groups
// that a vertical move sorts them into: merging pairs, and tiles left alone.
// If there are holes between the tiles, they have the value hole.
func (l lanes) countGroups(boards pair, floor, hole vec, hasHoles bool) (groups, tiles vec) {
	for _, rows := range boards {
		var waiting vec
		for _, v := range rows {
			tile := l.equal(v, floor)
			opens := l.andNot(tile, waiting)
			groups, tiles = l.count(groups, opens), l.count(tiles, tile)
			if hasHoles {
				opens = l.or(opens, l.and(waiting, l.equal(v, hole)))
			}
			waiting = opens
		}
	}
	return groups, tiles
}

// sums adds up the first width bytes of a, and of b, into the two 64-bit lanes
// of each half. Only the low byte of a lane is right. For a mask of up to 32
// columns, it is zero just if the mask is clear.
func (l lanes) sums(a, b vec, width int) vec {
	both := l.zip(a, b, 8, 0)
	if width > narrowColumns {
		both = l.add(both, l.zip(a, b, 8, 1))
	}
	return l.sum8(both)
}

// stranded works from sums: a group is two tiles, unless it is a stranded one.
// The result is at most 200, so the low bytes suffice.
func (l lanes) stranded(groups, tiles vec) vec { return l.combine(opSub, l.add(groups, groups), tiles) }

// report writes the head of a kernel.Node from two vectors of sums. It takes
// the counts from the two halves in turn, run bytes at a time.
func (l lanes) report(to address, counts, extra vec, run int) {
	lowBytes := l.table(func(i int) int { return -(1 >> (i % 8)) })
	words := l.narrow(l.and(counts, lowBytes), extra, 4)
	words = l.narrow(words, words, 4)
	l.store(to, l.zip(words, l.swap(words), run, 0))
}
