package main

import "slices"

// countGroups counts the tiles that equal floor, and the groups that a vertical
// move sorts them into: merging pairs, and tiles left alone. Each result has a
// word for each board, whose bytes add up to the count.
func (l lanes) countGroups(boards pair, floor vec, hasHoles bool) (groups, tiles vec) {
	for _, strip := range boards {
		var waiting, opened, marked vec
		for row, v := range strip.rows {
			tile := l.equal(v, floor)
			opens := l.andNot(tile, waiting)
			opened, marked = l.count(opened, opens), l.count(marked, tile)
			if hasHoles && row > 0 {
				opens = l.ifTile(v, opens, waiting)
			}
			waiting = opens
		}
		groups, tiles = l.fold(opAdd, groups, strip, opened), l.fold(opAdd, tiles, strip, marked)
	}
	return groups, tiles
}

// stranded adds up each word's lone tiles: a group is two tiles, unless it is a
// stranded one. The sum is at most 200, and only its low byte is right.
func (l lanes) stranded(groups, tiles vec) vec {
	return l.sum8(l.combine(opSub, l.add(groups, groups), tiles))
}

// fields moves the low bytes of the first words to these offsets in a kernel.Node.
func (l lanes) fields(words vec, offsets ...int) vec {
	return l.lookup(words, l.table(func(at int) int {
		for word, offset := range offsets {
			if offset == at {
				return word * wordBytes
			}
		}
		return -1
	}))
}

// report writes the head of the next kernel.Node. What is in none of the fields is zero.
func (l lanes) report(fields ...vec) {
	var head vec
	for _, v := range slices.Backward(fields) {
		head = l.or(head, v)
	}
	l.store(next, head, halfBytes)
}
