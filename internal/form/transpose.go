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

// transposeRows turns 8 or 16 rows in place, by swapping ever larger blocks
// across the diagonal.
func transposeRows(rows []uint64) {
	swap := func(size int, leftBlocks uint64) {
		for first := 0; first+size < len(rows); first += 2 * size {
			upper, lower := rows[first:][:size], rows[first+size:][:size]
			for i := range upper {
				differing := (upper[i]>>(4*size) ^ lower[i]) & leftBlocks
				upper[i] ^= differing << (4 * size)
				lower[i] ^= differing
			}
		}
	}
	swap(1, 0x0F0F0F0F0F0F0F0F)
	swap(2, 0x00FF00FF00FF00FF)
	swap(4, 0x0000FFFF0000FFFF)
	swap(8, 0x00000000FFFFFFFF)
}
