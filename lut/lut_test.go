package lut_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/lut"
)

// slide is the naive rule on five exponents, with each 15 made unlike any other tile.
func slide(cells uint32) (slid uint32) {
	grid := [][]int{make([]int, 5), make([]int, 5), make([]int, 5), make([]int, 5), make([]int, 5)}
	for i := range 5 {
		grid[0][i] = 1 << (cells >> (4 * i) & 15) &^ 1
		if grid[0][i] == 1<<15 {
			grid[0][i] += 1 + i
		}
	}
	for _, tile := range slices.Backward(naive.Move(grid, naive.Left)[0]) {
		for slid <<= 4; tile > 1; tile >>= 1 {
			slid++
		}
	}
	return slid
}

func TestEveryEntry(t *testing.T) {
	for cells := range uint32(1 << 16) {
		entry := lut.Left(uint16(cells))
		if want := slide(cells); uint32(entry.Row()) != want {
			t.Fatalf("Left(%#04x).Row() = %#04x, want %#04x", cells, entry.Row(), want)
		}
		// A fifth tile that equals the last one shows whether that was still pending.
		last := uint32(entry.Row())
		for last > 15 {
			last >>= 4
		}
		settled, count := entry.Settled()
		got := uint32(settled) | uint32(lut.Left(entry.Pending()|uint16(last)<<4).Row())<<(4*count)
		if want := slide(cells | last<<16); got != want {
			t.Fatalf("%#04x and then %x gives %#05x, want %#05x", cells, last, got, want)
		}
	}
}

func ExampleLeft() {
	// The row 2 0 2 8, with the wall at the lowest bits.
	fmt.Printf("%#04x\n", lut.Left(0x3101).Row())
	// Output: 0x0032
}
