package bitboard_test

import (
	"testing"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/family"
)

// Users store hashes, so these values never change. They are those of release 478248c.
func TestHashKeepsItsValues(t *testing.T) {
	if got := (bitboard.Board{}).Hash(); got != 0xd05e8df0c56655a4 {
		t.Errorf("the zero board has the hash %#x", got)
	}
	for _, c := range []struct {
		n, largestExponent int
		want               uint64
	}{
		// Nibbles: in one word, in two, and in eight or sixteen.
		{1, 15, 0x31819dbeed7b1b3d},
		{3, 15, 0x2103865ca5e921c2},
		{4, 15, 0x2db7086f653b1e54},
		{5, 15, 0xe5e52b16bf7543b1},
		{6, 15, 0x45292f17dab4e5b6},
		{8, 15, 0xfcc6a1e442714fc4},
		{9, 15, 0x71113033badcd3c7},
		{16, 15, 0xad6aeea2cd43921b},
		// Bytes: for a large tile, and for a large board.
		{1, 16, 0x4c8b89be9f316986},
		{4, 16, 0x411d68c27ef05af1},
		{16, 20, 0x4d0e83a568e4b715},
		{17, 15, 0x5f4095f0aa515c1d},
		{20, 20, 0x475f31974ce6e0fe},
	} {
		grid := family.Fill(c.n, func(row, column int) int { return c.largestExponent - (7*row+3*column)%(c.largestExponent+1) })
		if got := must(t, grid).Hash(); got != c.want {
			t.Errorf("N = %d, with tiles up to 2^%d: got %#x, want %#x", c.n, c.largestExponent, got, c.want)
		}
	}
}
