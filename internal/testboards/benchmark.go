package testboards

import (
	"fmt"
	"testing"

	"github.com/max2048/max2048/internal/family"
)

// Benchmark times an operation at four sizes. prepare gives it for one grid, untimed.
// There are too many uniform grids for the branch predictor to learn them.
func Benchmark(b *testing.B, prepare func(grid [][]int) (operation func() error)) {
	for _, n := range []int{4, 8, 16, 20} {
		var operations []func() error
		for _, grid := range family.Random[0].Take(n, 4001/n, 1) {
			operations = append(operations, prepare(grid))
		}
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			b.ReportAllocs()
			for i, at := 0, 0; i < b.N; i, at = i+1, at+1 {
				if at == len(operations) {
					at = 0
				}
				if err := operations[at](); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
