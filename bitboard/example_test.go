package bitboard_test

import (
	"fmt"
	"log"

	"github.com/max2048/max2048/bitboard"
)

func ExampleBoard_Move() {
	board, err := bitboard.FromGrid([][]int{{2, 2, 2}, {0, 4, 4}, {8, 0, 0}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board.Move(bitboard.Right))
	// Output:
	// 0 2 4
	// 0 0 8
	// 0 0 8
}

// One turn of a game: a move counts if it changes the board, and then a tile appears.
func ExampleBoard_With() {
	board, err := bitboard.FromGrid([][]int{{2, 2}, {0, 4}})
	if err != nil {
		log.Fatal(err)
	}
	if moved := board.Move(bitboard.Left); moved != board {
		if board, err = moved.With(1, 1, 2); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(board.Grid(), board.Largest())
	// Output: [[4 0] [4 2]] 4
}

func ExampleBoard_Hash() {
	board, err := bitboard.FromGrid([][]int{{2, 0}, {0, 0}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board.Hash() == board.Transpose().Hash(), board.Hash() == board.Mirror().Hash())
	// Output: true false
}
