package algorithm

import "slices"

// transpose turns both boards of a pair, in blocks of up to 16×16 cells.
func (l lanes) transpose(boards pair, s Shape) pair {
	turned := newPair(s.transposed())
	for i, to := range turned {
		for j, from := range boards {
			from.rows = from.rows[i*halfBytes:][:to.columns]
			copy(to.rows[j*halfBytes:], l.transposeBlock(from, to.narrow()))
		}
	}
	return turned
}

// transposeBlock turns up to 16 rows of a strip.
func (l lanes) transposeBlock(from strip, toNarrow bool) (rows []vec) {
	height := halfBytes
	if toNarrow {
		height = wordBytes
	}
	columns := l.weave(from.rows, height)
	if !from.narrow() && !toNarrow {
		return columns
	}
	for i, near := range columns {
		far := l.Swap(near)
		if from.narrow() { // the far board's columns follow the near one's
			far = columns[(i+height/2)%height]
		}
		if toNarrow {
			rows = append(rows, l.Zip(near, far, wordBytes, 0), l.Zip(near, far, wordBytes, 1))
		} else {
			rows = append(rows, l.LowHalves(near, far))
		}
	}
	return rows
}

// weave pads rows with empty ones to a height of 4, 8 or 16, and returns their
// columns in order: four, two or one in each half. Each round weaves runs of rows
// together in twos.
func (l lanes) weave(rows []vec, height int) []vec {
	block := make([]vec, height)
	copy(block, rows)
	for size := 1; size < height; size *= 2 {
		var woven []vec
		for run := range slices.Chunk(block, 2*size) {
			for i, upper := range run[:size] {
				woven = append(woven, l.Zip(upper, run[size+i], size, 0), l.Zip(upper, run[size+i], size, 1))
			}
		}
		block = woven
	}
	return block
}

// separate gives each run of width bytes, in the first halves, a vector of its own.
func (l lanes) separate(vectors []vec, width int) []vec {
	for size := width; size < halfBytes; size *= 2 {
		var spread []vec
		for _, v := range vectors {
			spread = append(spread, l.Zip(v, nil, size, 0), l.Zip(v, nil, size, 1))
		}
		vectors = spread
	}
	return vectors
}
