package form

// transpose4 swaps the cells across each 2×2 block, and then the two blocks
// off the diagonal.
func transpose4(board uint64) uint64 {
	swap := func(mask uint64, distance int) {
		differing := (board ^ board>>distance) & mask
		board ^= differing | differing<<distance
	}
	swap(0x0000F0F00000F0F0, 12)
	swap(0x00000000FF00FF00, 24)
	return board
}

type uint128 struct{ low, high uint64 }

func (u uint128) shiftLeft(by uint) uint128 {
	if by >= 64 {
		return uint128{high: u.low << (by - 64)}
	}
	return uint128{u.low << by, u.high<<by | u.low>>(64-by)}
}

func (u uint128) shiftRight(by uint) uint128 {
	if by >= 64 {
		return uint128{low: u.high >> (by - 64)}
	}
	return uint128{u.low>>by | u.high<<(64-by), u.high >> by}
}

// transpose5 swaps the diagonals. Cell (r, r+k) lies at bit 24r + 4k, and its
// partner 16k bits higher.
func transpose5(board uint128) uint128 {
	swap := func(mask uint128, k uint) {
		partners := board.shiftRight(16 * k)
		here := uint128{(board.low ^ partners.low) & mask.low, (board.high ^ partners.high) & mask.high}
		there := here.shiftLeft(16 * k)
		board = uint128{board.low ^ here.low ^ there.low, board.high ^ here.high ^ there.high}
	}
	swap(uint128{0xF<<4 | 0xF<<28 | 0xF<<52, 0xF << (76 - 64)}, 1)
	swap(uint128{low: 0xF<<8 | 0xF<<32 | 0xF<<56}, 2)
	swap(uint128{low: 0xF<<12 | 0xF<<36}, 3)
	swap(uint128{low: 0xF << 16}, 4)
	return board
}

// SwapBlocks exchanges the high blocks of one row with the low blocks, which
// the mask marks, of a row below it.
func SwapBlocks(upper, lower, mask uint64, width int) (uint64, uint64) {
	differing := ((upper >> width) ^ lower) & mask
	return upper ^ (differing << width), lower ^ differing
}

// transposeEight turns the squares of 8×8 nibbles in eight rows, by swapping ever
// larger blocks across the diagonal.
func transposeEight(r *[8]uint64) {
	const nibbles, bytes, pairs = 0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF
	a, b := SwapBlocks(r[0], r[1], nibbles, 4)
	c, d := SwapBlocks(r[2], r[3], nibbles, 4)
	e, f := SwapBlocks(r[4], r[5], nibbles, 4)
	g, h := SwapBlocks(r[6], r[7], nibbles, 4)
	a, c = SwapBlocks(a, c, bytes, 8)
	b, d = SwapBlocks(b, d, bytes, 8)
	e, g = SwapBlocks(e, g, bytes, 8)
	f, h = SwapBlocks(f, h, bytes, 8)
	r[0], r[4] = SwapBlocks(a, e, pairs, 16)
	r[1], r[5] = SwapBlocks(b, f, pairs, 16)
	r[2], r[6] = SwapBlocks(c, g, pairs, 16)
	r[3], r[7] = SwapBlocks(d, h, pairs, 16)
}

// transposeRows turns 8 or 16 rows of nibbles in place.
func transposeRows(rows []uint64) {
	transposeEight((*[8]uint64)(rows))
	if len(rows) > 8 {
		lower := (*[8]uint64)(rows[8:])
		transposeEight(lower)
		for i := range lower {
			rows[i], lower[i] = SwapBlocks(rows[i], lower[i], 0xFFFFFFFF, 32)
		}
	}
}
