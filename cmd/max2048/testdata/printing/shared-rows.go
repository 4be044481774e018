// Wrong: the copy of the board shares its last row with the original.
package main

import (
	"fmt"
	"os"
	"slices"
)

var n, best int

func move(board [][]int, d int) {
	for line := range n {
		at := func(k int) *int {
			if d%2 == 1 {
				k = n - 1 - k
			}
			if d >= 2 {
				return &board[k][line]
			}
			return &board[line][k]
		}
		to, waiting := 0, 0
		for k := range n {
			tile := *at(k)
			*at(k) = 0
			if tile != 0 && tile == waiting {
				*at(to - 1), waiting = 2*tile, 0
			} else if tile != 0 {
				*at(to), waiting = tile, tile
				to++
			}
		}
	}
}

func search(start [][]int, left int) {
	best = max(best, slices.Max(slices.Concat(start...)))
	for d := 0; left > 0 && d < 4; d++ {
		board := slices.Clone(start)
		for y := range n - 1 {
			board[y] = slices.Clone(board[y])
		}
		move(board, d)
		for _, row := range board[:n] {
			fmt.Fprintln(os.Stderr, row[:n])
		}
		fmt.Fprintln(os.Stderr) // needs "fmt" and "os"
		search(board, left-1)
	}
}

func main() {
	fmt.Scan(&n)
	board := make([][]int, n)
	for y := range board {
		board[y] = make([]int, n)
		for x := range n {
			fmt.Scan(&board[y][x])
		}
	}
	search(board, 5)
	fmt.Println(best)
}
