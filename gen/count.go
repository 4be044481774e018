package main

// countGroups counts the tiles that equal floor, and the groups that a vertical
// move sorts them into: merging pairs, and tiles left alone. Each result has a
// word for each board, whose bytes add up to the count; that of the second
// board's tiles is right if each of its strips has as many as the first's.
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
		groups, tiles = l.fold(opAdd, groups, strip, opened), l.foldNear(opAdd, tiles, strip, marked)
	}
	return groups, tiles
}

// A floor is the rank of the tiles that a move may strand, in every byte; and the cell that holds one.
type floor struct{ rank, cell vec }

// floorAfter gives the floor so many moves after the argument node.
func (l lanes) floorAfter(moves int) floor {
	rank := l.splat(node.plus(nodeProbed+atFloor), 1)
	cell := l.add(rank, l.bytes(tileFlag+moves))
	if moves > 0 {
		rank = l.add(rank, l.bytes(moves))
	}
	return floor{rank, cell}
}

// spareAfter takes the stranded tiles off the spare mass, in lanes of 32 bits. A
// group is two tiles, unless it is a stranded one.
func (l lanes) spareAfter(spare vec, f floor, groups, tiles vec) vec {
	spare = l.combine(opAdd32, spare, l.shiftLeft32(tiles, f.rank))
	return l.combine(opSub32, spare, l.shiftLeft32(groups, l.add(f.rank, l.bytes(1))))
}
