package bitboard_test

import (
	"encoding/json"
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

func ExampleDirections() {
	board, err := bitboard.FromGrid([][]int{{1, 1}, {0, 0}})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range bitboard.Directions() {
		fmt.Println(d, board.Move(d).Grid())
	}
	// Output:
	// left [[2 0] [0 0]]
	// right [[0 2] [0 0]]
	// up [[1 1] [0 0]]
	// down [[0 0] [1 1]]
}

func ExampleBoard_CanMove() {
	board, err := bitboard.FromGrid([][]int{{2, 4}, {4, 2}})
	fmt.Println(board.CanMove(), err)
	// Output: false <nil>
}

func ExampleBoard_Play() {
	board, err := bitboard.FromGrid([][]int{{2, 2}, {0, 8}})
	if err != nil {
		log.Fatal(err)
	}
	turn := board.Play(bitboard.Left)
	for _, s := range turn.Slides {
		fmt.Println(s.Tile, "from", s.From, "to", s.To, "merged:", s.Merged)
	}
	fmt.Println("score:", turn.Score)
	// Output:
	// 2 from {0 0} to {0 0} merged: true
	// 2 from {0 1} to {0 0} merged: true
	// 8 from {1 1} to {1 0} merged: false
	// score: 4
}

func ExampleBoard_Aligned() {
	board, err := bitboard.FromGrid([][]int{{128, 0}, {2, 16}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board.Aligned())
	// Output:
	// 128   .
	//   2  16
}

func ExampleBoard_MarshalJSON() {
	var game struct {
		Start bitboard.Board
		Moves bitboard.Line
	}
	if err := json.Unmarshal([]byte(`{"Start": [[2, 2], [0, 4]], "Moves": "RD"}`), &game); err != nil {
		log.Fatal(err)
	}
	saved, err := json.Marshal(game)
	fmt.Println(string(saved), err)
	// Output: {"Start":[[2,2],[0,4]],"Moves":["right","down"]} <nil>
}

func ExampleParseLine() {
	for _, text := range []string{"LURD", "Up, right, down", "상하좌우"} {
		fmt.Println(bitboard.ParseLine(text))
	}
	// Output:
	// left, up, right, down <nil>
	// up, right, down <nil>
	// up, down, left, right <nil>
}
