package form

import (
	"math/bits"

	"github.com/max2048/max2048/internal/puzzle"
)

// A Board is what a bitboard.Board is made of; the solver converts one to read it
// quickly. Each square of tiles has just one Board, so == compares them.
type Board struct {
	size, sum int32
	// Up to MaxNibbleSize, nibbles has the low four bits of each code, and fifthBits
	// the other, at bit 16·row + column. Above that, codes has them all, row by row.
	nibbles   [MaxNibbleSize]uint64
	fifthBits [4]uint64
	codes     string
}

// A code is a tile's exponent, or 0 for an empty cell. So the tile 1 needs one of its own.
const codeOfOne = 31

func codeOf(tile int) byte {
	if tile == 1 {
		return codeOfOne
	}
	return byte(CellOf(tile, 1))
}

var tileOf = func() (tiles [32]int32) {
	for code := 1; code < codeOfOne; code++ {
		tiles[code] = 1 << code
	}
	tiles[codeOfOne] = 1
	return tiles
}()

// codes is a board a byte a cell, row by row.
type codes [puzzle.MaxSize * puzzle.MaxSize]byte

// NewBoard packs a square grid of tiles, which add up to sum.
func NewBoard(grid [][]int, sum int) Board {
	var cells codes
	for row, tiles := range grid {
		for column, tile := range tiles {
			cells[row*len(grid)+column] = codeOf(tile)
		}
	}
	b := Board{size: int32(len(grid)), sum: int32(sum)}
	b.pack(&cells)
	return b
}

func (b *Board) pack(cells *codes) {
	n := b.Size()
	if n > MaxNibbleSize {
		b.codes = string(cells[:n*n])
		return
	}
	var spare [5]uint64
	rows := Nibbles(n).rowsFor(b.words(), &spare)
	b.fifthBits = [4]uint64{}
	for row := range rows {
		var low, fifth uint64
		for column, code := range cells[row*n:][:n] {
			low, fifth = low|uint64(code&15)<<(4*column&63), fifth|uint64(code>>4)<<(column&15)
		}
		rows[row] = low
		b.fifthBits[row/4] |= fifth << (row % 4 * 16)
	}
	Nibbles(n).gather(b.words(), &spare)
}

func (b *Board) unpack(cells *codes) []byte {
	n := b.Size()
	if n > MaxNibbleSize {
		return cells[:copy(cells[:], b.codes)]
	}
	for row, low := range Nibbles(n).rows(b.words(), new([5]uint64)) {
		fifth := b.fifthBits[row/4] >> (row % 4 * 16)
		for column := range n {
			cells[row*n+column] = byte(low&15 | fifth&1<<4)
			low, fifth = low>>4, fifth>>1
		}
	}
	return cells[:n*n]
}

func (b *Board) words() []uint64 { return b.nibbles[:Nibbles(b.size).Len()] }

// inNibbles reports whether the nibbles are all that there is to the board.
func (b *Board) inNibbles() bool {
	return b.size <= MaxNibbleSize && b.fifthBits[0]|b.fifthBits[1]|b.fifthBits[2]|b.fifthBits[3] == 0
}

// Size returns N.
func (b *Board) Size() int { return int(b.size) }

// Sum returns that of the tiles.
func (b *Board) Sum() int { return int(b.sum) }

// Tile reads a cell of the board.
func (b *Board) Tile(row, column int) int {
	if b.size > MaxNibbleSize {
		return int(tileOf[b.codes[row*b.Size()+column]&31])
	}
	word, shift := Nibbles(b.size).place(row, column)
	return int(tileOf[b.nibbles[word]>>shift&15|b.fifthBits[row/4]>>(row%4*16+column)&1<<4])
}

// Set writes a cell of the board. The sum of the tiles must stay below 2^31.
func (b *Board) Set(row, column, tile int) {
	b.sum += int32(tile - b.Tile(row, column))
	code := codeOf(tile)
	if b.size > MaxNibbleSize {
		at := row*b.Size() + column
		b.codes = b.codes[:at] + string([]byte{code}) + b.codes[at+1:]
		return
	}
	word, shift := Nibbles(b.size).place(row, column)
	b.nibbles[word] = b.nibbles[word]&^(15<<shift) | uint64(code&15)<<shift
	shift = row%4*16 + column
	b.fifthBits[row/4] = b.fifthBits[row/4]&^(1<<shift) | uint64(code>>4)<<shift
}

// Fill writes the tiles row by row.
func (b *Board) Fill(tiles []int) {
	for i, code := range b.unpack(new(codes)) {
		tiles[i] = int(tileOf[code&31])
	}
}

// Largest returns the largest tile.
func (b *Board) Largest() int {
	if b.inNibbles() { // whole words at a time are four times as quick
		for e := min(MaxNibble, puzzle.ExponentOf(b.Sum())); e > 0; e-- {
			if Nibbles(b.size).Count(b.words(), e) > 0 {
				return e.Tile()
			}
		}
	}
	var seen int32
	for _, code := range b.unpack(new(codes)) {
		seen |= tileOf[code&31]
	}
	return puzzle.ExponentOf(int(seen)).Tile()
}

// Hash is bitboard's, whose values never change. It takes the nibbles if they are
// all there is, and otherwise as many zeros and then the codes.
func (b *Board) Hash() uint64 {
	hash, inNibbles := mix(uint64(b.size)), b.inNibbles()
	for _, word := range b.words() {
		if !inNibbles {
			word = 0
		}
		hash = mix(hash ^ word)
	}
	if !inNibbles {
		for _, code := range b.unpack(new(codes)) {
			hash = mix(hash ^ uint64(code))
		}
	}
	return hash
}

func mix(word uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15
	high, low := bits.Mul64(word+golden, golden)
	return high ^ low
}
