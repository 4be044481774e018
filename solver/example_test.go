package solver_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/max2048/max2048/solver"
)

func ExampleSolve() {
	grid := [][]int{{2, 2, 2}, {4, 4, 4}, {8, 8, 8}}
	tile, err := solver.Solve(grid)
	fmt.Println(tile, err)
	// Output: 16 <nil>
}

func ExampleSolveDepth() {
	grid := [][]int{{2, 2}, {4, 0}}
	for depth := range 3 {
		fmt.Println(solver.SolveDepth(grid, depth))
	}
	// Output:
	// 4 <nil>
	// 4 <nil>
	// 8 <nil>
}

func ExampleSearch() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	grid := [][]int{{2, 2, 2}, {4, 2, 16}, {2, 2, 4}}
	result, err := solver.Search(ctx, grid, 30, solver.Options{Moves: true})
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		fmt.Println("between", result.Tile, "and", result.UpperBound)
	case err != nil:
		log.Print(err)
	default:
		fmt.Printf("%d %v\n", result.Tile, result.Moves)
	}
	// Output: 32 [left up up left left]
}

func ExampleCellError() {
	_, err := solver.Solve([][]int{{2, 4}, {6, 8}})
	var cell *solver.CellError
	if errors.As(err, &cell) {
		fmt.Println(cell.Row, cell.Column, cell.Value)
	}
	fmt.Println(err)
	// Output:
	// 1 0 6
	// row 2, column 1: 6 is not a tile; tiles are powers of two from 1 to 1048576, and 0 is empty
}

func ExampleKernels() {
	kernels := solver.Kernels()
	fmt.Println(kernels[len(kernels)-1])
	// Output: packed
}
