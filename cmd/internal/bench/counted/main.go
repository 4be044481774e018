// Command counted solves some uniform boards between two calls of mark, so that
// .ci/count-instructions can find that stretch in an emulator's log.
package main

import (
	"context"
	"flag"
	"log"
	"runtime"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/solver"
)

//go:noinline
func mark() {}

func main() {
	kernel, size, count := flag.String("kernel", "", ""), flag.Int("size", 8, ""), flag.Int("count", 1, "")
	flag.Parse()
	runtime.LockOSThread()
	solve := func(grid [][]int) {
		if _, err := solver.Search(context.Background(), grid, 5, solver.Options{Kernel: solver.Kernel(*kernel)}); err != nil {
			log.Fatal(err)
		}
	}
	boards := family.Random[0].Take(*size, *count, 1)
	solve(boards[0]) // which allocates
	mark()
	for _, grid := range boards {
		solve(grid)
	}
	mark()
}
