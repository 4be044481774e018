package form

// Moves are numbered as bitboard.Direction numbers them.
const right, up, down = 1, 2, 3

func axisAndWall(move uint8) (vertical, far bool) { return move&up != 0, move&right != 0 }

// Move slides the tiles of a board to a wall, if there is such a move.
func (b *Board) Move(move uint8) {
	f := Nibbles(b.size)
	vertical, far := axisAndWall(move)
	switch {
	case move > down:
	case !b.inNibbles() || b.sum >= 2<<MaxNibble && f.Count(b.words(), MaxNibble) > 1: // two of which would outgrow a nibble
		b.moveCodes(move)
	case f <= 4:
		b.nibbles[0] = moveWord(b.nibbles[0], int(f), vertical, far)
	case vertical:
		var turned [MaxNibbleSize]uint64
		f.Transpose(turned[:f.Len()], b.words())
		f.moveRows(turned[:f.Len()], far)
		f.Transpose(b.words(), turned[:f.Len()])
	default:
		f.moveRows(b.words(), far)
	}
}

// moveWord is Move up to 4×4, where it takes a quarter of the time of moveRows.
func moveWord(board uint64, n int, vertical, far bool) uint64 {
	if vertical {
		board = transpose4(board)
	}
	if far {
		beyond := (16 - 4*n) & 15
		board = mirrorWord(moveWordLeft(mirrorWord(board))) >> beyond
	} else {
		board = moveWordLeft(board)
	}
	if vertical {
		board = transpose4(board)
	}
	return board
}

func (n Nibbles) moveRows(board []uint64, far bool) {
	var spare [5]uint64
	rows := n.rows(board, &spare)
	for i, row := range rows {
		if far {
			rows[i] = n.mirrorRow(merge(n.mirrorRow(row), int(n)))
		} else {
			rows[i] = merge(row, int(n))
		}
	}
	n.gather(board, &spare)
}

// Lanes says how a move goes through a board's rows or columns, with cells counted row by row:
// the first cell of the first lane, and the strides to its next cell and to the next lane.
func Lanes(n int, move uint8) (first, stride, laneStride int) {
	vertical, far := axisAndWall(move)
	stride, laneStride = 1, n
	if vertical {
		stride, laneStride = n, 1
	}
	if far {
		return (n - 1) * stride, -stride, laneStride
	}
	return 0, stride, laneStride
}

// moveCodes has no branch on a cell, which would often be mispredicted.
func (b *Board) moveCodes(move uint8) {
	var cells, moved codes
	b.unpack(&cells)
	first, stride, laneStride := Lanes(b.Size(), move)
	for range b.size {
		to, pending := first, 0
		for from, end := first, first+b.Size()*stride; from != end; from += stride {
			code := int(cells[from])
			isTile := -code >> 8 // all ones, or zero
			merges := isTile & ((code ^ pending - 1) >> 8)
			to -= stride & merges
			sum := code - merges
			moved[to] = byte(sum&31 + sum>>5) // after codeOfOne comes that of 2
			to, pending = to+stride&isTile, pending&^isTile|code&^merges
		}
		first += laneStride
	}
	b.pack(&moved)
}

// Mirror swaps left and right.
func (b *Board) Mirror() {
	if b.inNibbles() {
		from := *b
		Nibbles(b.size).Mirror(b.words(), from.words())
	} else {
		b.readLanes(right)
	}
}

// Transpose swaps rows and columns.
func (b *Board) Transpose() {
	if b.inNibbles() {
		from := *b
		Nibbles(b.size).Transpose(b.words(), from.words())
	} else {
		b.readLanes(up)
	}
}

// readLanes makes the lanes of a move the rows.
func (b *Board) readLanes(move uint8) {
	var cells, turned codes
	b.unpack(&cells)
	n := b.Size()
	first, stride, laneStride := Lanes(n, move)
	for lane := range n {
		for k := range n {
			turned[lane*n+k] = cells[first+lane*laneStride+k*stride]
		}
	}
	b.pack(&turned)
}
