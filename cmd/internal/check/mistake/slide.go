package mistake

import "slices"

// A slide moves a line towards its first cell, in place.
type slide func(line []int)

func closeGaps(line []int) { _ = slices.DeleteFunc(line, func(tile int) bool { return tile == 0 }) } // which clears the rest

// mergeNeighbours merges so many pairs at most, of tiles below a limit, and leaves
// gaps. It returns the largest tile that it made.
func mergeNeighbours(line []int, pairs, limit int) (made int) {
	for i := 0; i+1 < len(line) && pairs > 0; i++ {
		if tile := line[i]; tile != 0 && tile == line[i+1] && tile < limit {
			line[i], line[i+1], made, pairs = 2*tile, 0, max(made, 2*tile), pairs-1
		}
	}
	return made
}

const noLimit = 1 << 30

func slideWithin(line []int, pairs, limit int) (made int) {
	closeGaps(line)
	made = mergeNeighbours(line, pairs, limit)
	if made > 0 {
		closeGaps(line)
	}
	return made
}

func slideRightly(line []int) (made int) { return slideWithin(line, noLimit, noLimit) }

// stack merges each tile into the last one placed. With locks, a merged tile takes no further
// tile until a gap is passed. With cascades, a merged tile may merge on into the tiles before it.
func stack(locks, cascades bool) slide {
	return func(line []int) {
		placed, locked := 0, false
		for i, tile := range line {
			line[i] = 0
			if tile == 0 {
				locked = false
				continue
			}
			merged := false
			for !locked && placed > 0 && line[placed-1] == tile && (!merged || cascades) {
				placed--
				line[placed], tile, merged = 0, 2*tile, true
			}
			line[placed], placed, locked = tile, placed+1, merged && locks
		}
	}
}

func pairFromFarEnd(line []int) {
	slices.Reverse(line)
	slideRightly(line)
	slices.Reverse(line)
	closeGaps(line)
}

func mergeBeforeSliding(line []int) {
	mergeNeighbours(line, noLimit, noLimit)
	closeGaps(line)
}

func leaveGaps(line []int) {
	closeGaps(line)
	mergeNeighbours(line, noLimit, noLimit)
}

func mergeAcrossATile(line []int) {
	for i, tile := range line {
		if j := slices.Index(line[i+1:], tile); j >= 0 {
			line[i], line[i+1+j] = 2*tile, 0
		}
	}
	closeGaps(line)
}

// dropLastTile forgets the tile that is still waiting for a partner at the end of the line.
func dropLastTile(line []int) {
	closeGaps(line)
	last := slices.Index(append(slices.Clip(line), 0), 0) - 1
	mergeNeighbours(line, noLimit, noLimit)
	if last >= 0 {
		line[last] = 0
	}
	closeGaps(line)
}

// keepOldCells writes the moved tiles over the old ones, and clears nothing behind them.
func keepOldCells(line []int) {
	moved := slices.Clone(line)
	slideRightly(moved)
	copy(line, slices.DeleteFunc(moved, func(tile int) bool { return tile == 0 }))
}

func slideOneCell(line []int) {
	for i := 1; i < len(line); i++ {
		if line[i-1] == 0 || line[i-1] == line[i] {
			line[i-1], line[i] = line[i-1]+line[i], 0
		}
	}
}
