// Package explain shows a line of moves board by board, as text or as a picture.
package explain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/solver"
)

// A Story is all that is shown of one board.
type Story struct {
	Title  string
	Frames []Frame
	// FirstMoves gives the best tile after each first move. It is empty at depth 0.
	FirstMoves string
}

// A Frame is the board at the start, or after a move.
type Frame struct {
	Caption string
	Grid    [][]int
	Merged  map[[2]int]bool // by row and column
}

// ParseMoves reads a line such as "LURD".
func ParseMoves(text string) ([]bitboard.Direction, error) {
	moves := []bitboard.Direction{}
	for i, letter := range []rune(text) {
		if at := strings.IndexRune("LRUDlrud", letter); at >= 0 {
			moves = append(moves, bitboard.Direction(at%4))
		} else if letter != ' ' && letter != ',' {
			return nil, fmt.Errorf("character %d: %q is no move; write L, R, U or D", i+1, letter)
		}
	}
	return moves, nil
}

// Tell works out a board's story: with the given moves, or if they are nil with
// a shortest winning line. It may return one together with answer.ErrUnproven.
func Tell(grid [][]int, depth int, moves []bitboard.Direction, search answer.Search) (Story, error) {
	result, err := search(grid, depth, moves == nil)
	if err != nil && !errors.Is(err, answer.ErrUnproven) {
		return Story{}, err
	}
	story := Story{Title: fmt.Sprintf("Best tile within %s: %s. ", count(depth), answer.Describe(result))}
	if moves != nil {
		story.Frames = replay(grid, moves)
		story.Title += fmt.Sprintf("Your line of %s makes %d.", count(len(moves)), naive.Largest(story.Frames[len(moves)].Grid))
	} else {
		story.Frames = replay(grid, result.Moves)
		story.Title += describeLine(result)
	}

	var options []string
	for move := bitboard.Left; move <= bitboard.Down && depth > 0; move++ {
		best, moveErr := bestFrom(naive.Move(grid, int(move)), depth-1, search)
		options, err = append(options, fmt.Sprint(move, " ", best)), cmp.Or(err, moveErr)
	}
	if len(options) > 0 {
		story.FirstMoves = "Best tile by first move: " + strings.Join(options, "; ") + "."
	}
	return story, err
}

func count(moves int) string {
	if moves == 1 {
		return "1 move"
	}
	return fmt.Sprint(moves, " moves")
}

func describeLine(r solver.Result) string {
	names := strings.Join(answer.MoveNames(r.Moves), ", ")
	switch {
	case len(r.Moves) == 0 && r.Exact:
		return "No move is needed."
	case len(r.Moves) == 0:
		return "No better line was found in time."
	case r.Shortest:
		return fmt.Sprintf("Shortest line: %s.", names)
	}
	return fmt.Sprintf("A line to %d, not proven the shortest: %s.", r.Tile, names)
}

// bestFrom solves a grid on which a move may have made a tile twice the solver's
// limit. It then halves the large tiles: all those that the smaller ones could
// not catch up with, even so, by merging into one.
func bestFrom(grid [][]int, depth int, search answer.Search) (string, error) {
	scale := 1
	if naive.Largest(grid) > solver.MaxTile {
		scale = 2
		below, large := 0, 0
		for _, tile := range slices.Sorted(slices.Values(slices.Concat(grid...))) {
			if large == 0 && below < tile/2 {
				large = tile
			}
			below += tile
		}
		if large == 0 {
			return "unknown (a tile passes the solver's limit)", nil
		}
		for _, row := range grid {
			for i, tile := range row {
				if tile >= large {
					row[i] /= 2
				}
			}
		}
	}
	result, err := search(grid, depth, false)
	result.Tile, result.UpperBound = scale*result.Tile, scale*result.UpperBound
	return answer.Describe(result), err
}

func replay(grid [][]int, moves []bitboard.Direction) []Frame {
	frames := []Frame{{Caption: "start", Grid: grid}}
	for i, move := range moves {
		next := naive.Move(grid, int(move))
		frame := Frame{fmt.Sprintf("%d. %v", i+1, move), next, mergedCells(grid, next, move)}
		if slices.EqualFunc(grid, next, slices.Equal) {
			frame.Caption += " (no change)"
		}
		frames, grid = append(frames, frame), next
	}
	return frames
}

// mergedCells follows each line from the wall: a tile that differs from the one
// that came to rest in its place has merged with the next.
func mergedCells(before, after [][]int, move bitboard.Direction) map[[2]int]bool {
	merged, n := map[[2]int]bool{}, len(before)
	for line := range n {
		rested, absorbed := 0, false
		for k := range n {
			row, column := naive.Cell(n, int(move), line, k)
			if tile := before[row][column]; tile != 0 && absorbed {
				absorbed = false
			} else if tile != 0 {
				row, column = naive.Cell(n, int(move), line, rested)
				rested, absorbed = rested+1, after[row][column] != tile
				merged[[2]int{row, column}] = absorbed
			}
		}
	}
	return merged
}
