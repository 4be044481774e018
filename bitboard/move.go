package bitboard

import (
	"fmt"

	"github.com/max2048/max2048/internal/form"
)

// A Direction is the wall that a move slides the tiles to.
type Direction uint8

// The four moves.
const (
	Left Direction = iota
	Right
	Up
	Down
)

// String returns "left", "right", "up" or "down".
func (d Direction) String() string {
	if d > Down {
		return fmt.Sprintf("Direction(%d)", uint8(d))
	}
	return [...]string{"left", "right", "up", "down"}[d]
}

// Move slides every tile to a wall. Two equal tiles that meet become one, the
// pair nearest the wall first, and a tile merges once at most. No tile appears.
// Any direction but the four leaves the board as it is.
func (b Board) Move(d Direction) Board {
	switch d {
	case Left:
		return b.left()
	case Right:
		return b.Mirror().left().Mirror()
	case Up, Down:
		return b.Transpose().Move(d - Up).Transpose()
	}
	return b
}

func (b Board) left() Board {
	if b.bytes != "" {
		return b.mapBytes(func(f form.Bytes, dst, cells []byte) { f.Slide(dst, make([]byte, len(dst)), cells) })
	}
	f := form.Nibbles(b.size)
	if f.Count(b.words(), form.MaxNibble) > 0 { // two of these would outgrow a nibble
		return pack(packBytes(b.Grid()).left().Grid())
	}
	moved, unused := Board{size: b.size}, Board{size: b.size}
	f.Slide(moved.words(), unused.words(), b.words())
	return moved
}

// Mirror swaps left and right.
func (b Board) Mirror() Board {
	if b.bytes != "" {
		return b.mapBytes(form.Bytes.Mirror)
	}
	mirrored := Board{size: b.size}
	form.Nibbles(b.size).Mirror(mirrored.words(), b.words())
	return mirrored
}

// Transpose swaps rows and columns.
func (b Board) Transpose() Board {
	if b.bytes != "" {
		return b.mapBytes(form.Bytes.Transpose)
	}
	turned := Board{size: b.size}
	form.Nibbles(b.size).Transpose(turned.words(), b.words())
	return turned
}

func (b Board) mapBytes(change func(f form.Bytes, dst, cells []byte)) Board {
	dst := make([]byte, len(b.bytes))
	change(form.Bytes(b.size), dst, []byte(b.bytes))
	return Board{size: b.size, bytes: string(dst)}
}
