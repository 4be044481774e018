// Command sifter prints random 4×4 boards whose best tile needs exactly five moves:
// go run ./examples/sifter
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/solver"
)

func main() {
	if err := sift(os.Stdout, 5, rand.New(rand.NewPCG(rand.Uint64(), 0))); err != nil {
		log.Fatal(err)
	}
}

func sift(out io.Writer, count int, rng *rand.Rand) error {
	boards := func(yield func(bitboard.Board) bool) {
		for yield(randomBoard(rng)) {
		}
	}
	for solved, err := range solver.SolveAll(context.Background(), boards, 5, solver.Options{Moves: true}) {
		if err != nil {
			return err
		}
		if len(solved.Moves) == 5 { // and there is no shorter line
			fmt.Fprintf(out, "%s\n%d by %v\n\n", solved.Board.Aligned(), solved.Tile, solved.Moves)
			count--
			if count == 0 {
				break
			}
		}
	}
	return nil
}

func randomBoard(rng *rand.Rand) bitboard.Board {
	grid := make([][]int, 4)
	for cell := range 16 {
		grid[cell/4] = append(grid[cell/4], 1<<rng.IntN(7)&^1) // 0, or 2 to 64
	}
	board, _ := bitboard.FromGrid(grid)
	return board
}
