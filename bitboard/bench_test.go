package bitboard_test

import (
	"testing"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/testboards"
)

var (
	lastBoard bitboard.Board
	lastHash  uint64
)

func BenchmarkFromGrid(b *testing.B) {
	testboards.Benchmark(b, func(grid [][]int) func() error {
		return func() (err error) { lastBoard, err = bitboard.FromGrid(grid); return err }
	})
}

func BenchmarkMove(b *testing.B) {
	var turn bitboard.Direction
	testboards.Benchmark(b, func(grid [][]int) func() error {
		board := must(b, grid)
		return func() error { lastBoard, turn = board.Move(turn%4), turn+1; return nil }
	})
}

func BenchmarkWith(b *testing.B) {
	testboards.Benchmark(b, func(grid [][]int) func() error {
		board := must(b, grid)
		return func() (err error) { lastBoard, err = board.With(1, 2, 4); return err }
	})
}

func BenchmarkHash(b *testing.B) {
	testboards.Benchmark(b, func(grid [][]int) func() error {
		board := must(b, grid)
		return func() error { lastHash = board.Hash(); return nil }
	})
}
