package main

// loadGrid packs a [][]int into the first boards of the root level, and leaves
// in the intake what Go needs to check the tiles and to add them up. The two
// halves of a vector take rows from the upper and the lower half of the grid.
func (l lanes) loadGrid(grid shape) {
	n, padded := grid.rows, grid.padded()
	var seen, floats, mass vec
	stored := 0

	// fourCells returns the float exponents of up to four cells a half.
	fourCells := func(rows [2]int, column int) vec {
		if column >= n {
			return vec{}
		}
		var ints [2]vec
		for i := range ints {
			if from := column + 2*i; from < n {
				ints[i] = l.loadInts(rows, from, min(2, n-from))
				seen = l.or(seen, ints[i])
			}
		}
		tiles := l.narrow(ints[0], ints[1], 8)
		l.store(in.plus(intakeTiles+stored*vectorBytes), tiles)
		stored++
		asFloats := l.toFloat32(tiles)
		mass, floats = l.join(opAdd32, mass, tiles), l.or(floats, asFloats)
		return l.shiftRight32(asFloats, 23)
	}

	cells := make(pair, strips(n))
	for strip := range cells {
		cells[strip] = make([]vec, padded.rows)
	}
	for upper, lower := 0, (n+1)/2; upper < (n+1)/2; upper, lower = upper+1, lower+1 {
		rows := [2]int{upper, lower}
		if lower == n {
			rows[1] = -1
		}
		for strip := range cells {
			eightCells := func(column int) vec {
				return l.narrow(fourCells(rows, column), fourCells(rows, column+4), 4)
			}
			exponents := l.narrow(eightCells(strip*halfBytes), eightCells(strip*halfBytes+8), 2)
			const exponentOfOne = 127
			cells[strip][upper] = l.subFloor(exponents, l.bytes(exponentOfOne-1))
			if lower < n {
				cells[strip][lower] = l.swap(cells[strip][upper])
			}
		}
	}
	l.storePair(node.plus(levelSlid), cells)
	l.storePair(node.plus(levelTurned), l.transpose(cells, padded.columns))
	l.store(in.plus(intakeSeen), seen)
	l.store(in.plus(intakeFloats), floats)
	l.store(in.plus(intakeMass), mass)
}

// survey looks one move ahead from the loaded board, on both axes at once, and
// adds up the tiles that have a bit in the argument keep.
func (l lanes) survey(grid shape) {
	n := grid.rows
	floor, keep := l.splat("floor"), l.splat("keep")

	axes := make(pair, strips(n))
	for strip := range axes {
		for row := range n {
			axes[strip] = append(axes[strip],
				l.load(node.plus(levelTurned).row(strip, row), node.plus(levelSlid).row(strip, row)))
		}
	}
	groups, tiles := l.countGroups(axes, floor, vec{}, true)
	farSlots := l.table(func(i int) int { return closed * (i / 8) })
	l.report(node, l.or(l.stranded(l.sums(groups, vec{}, n), l.sums(tiles, vec{}, n)), farSlots), vec{}, 4)

	var mass vec
	for i := range (n + 1) / 2 * ((n + 3) / 4) {
		from := in.plus(intakeTiles + i*vectorBytes)
		mass = l.join(opAdd32, mass, l.and(keep, l.load(from, from.plus(halfBytes))))
	}
	l.store(in.plus(intakeMass), mass)
}
