package solver_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/max2048/max2048/bitboard"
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
	// Output: 32 left, up, up, left, left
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

func exampleBoard() bitboard.Board {
	board, err := bitboard.FromGrid([][]int{{2, 2}, {4, 0}})
	if err != nil {
		log.Fatal(err)
	}
	return board
}

func ExampleSolveBoard() {
	board := exampleBoard() // 2 2 over 4 0
	fmt.Println(solver.SolveBoard(board, 2))
	fmt.Println(solver.SolveBoard(board.Move(bitboard.Down), 1))
	// Output:
	// 8 <nil>
	// 4 <nil>
}

func ExampleHint() {
	board := exampleBoard() // 2 2 over 4 0
	for {
		move, ok, err := solver.Hint(context.Background(), board, 5, solver.Options{})
		if err != nil {
			log.Fatal(err)
		}
		if !ok {
			break
		}
		board = board.Move(move)
		fmt.Println(move, board.Grid())
	}
	// Output:
	// left [[4 0] [4 0]]
	// up [[8 0] [0 0]]
}

func ExampleFirstMoves() {
	results, err := solver.FirstMoves(context.Background(), exampleBoard(), 2, solver.Options{Moves: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range bitboard.Directions() {
		fmt.Println(results[d].Tile, "by", results[d].Moves)
	}
	// Output:
	// 8 by left, up
	// 8 by right, up
	// 4 by up
	// 4 by down
}

func ExampleFewestMoves() {
	for _, tile := range []int{8, 16} {
		line, found, err := solver.FewestMoves(context.Background(), exampleBoard(), tile, solver.MaxDepth, solver.Options{})
		fmt.Printf("%d: [%v] %v %v\n", tile, line, found, err)
	}
	// Output:
	// 8: [left, up] true <nil>
	// 16: [] false <nil>
}

func ExampleSolveAll() {
	boards := []bitboard.Board{exampleBoard(), exampleBoard().Move(bitboard.Left)}
	for solved, err := range solver.SolveAll(context.Background(), slices.Values(boards), 1, solver.Options{}) {
		fmt.Println(solved.Board.Grid(), solved.Tile, err)
	}
	// Output:
	// [[2 2] [4 0]] 4 <nil>
	// [[4 0] [4 0]] 8 <nil>
}
