package answer

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/solver"
)

// Describe gives a result's tile; or, if that is not proven, words that no one could take for it.
func Describe(r solver.Result) string {
	if r.Exact {
		return strconv.Itoa(r.Tile)
	}
	return fmt.Sprintf("unproven: at least %d, at most %d", r.Tile, r.UpperBound)
}

// Plain is the task that prints the tile on a line.
func Plain(depth int) Task {
	return func(grid [][]int, s Solver) (func(io.Writer) error, error) {
		result, err := s.Search(grid, depth, false)
		return func(w io.Writer) error {
			_, err := fmt.Fprintln(w, Describe(result))
			return err
		}, err
	}
}

// JSON is the task that prints the tile, the moves and what is proven as an object on a line.
func JSON(depth int) Task {
	return func(grid [][]int, s Solver) (func(io.Writer) error, error) {
		result, err := s.Search(grid, depth, true)
		object := struct {
			Tile       int           `json:"tile"`
			Moves      bitboard.Line `json:"moves"`
			Exact      bool          `json:"exact"`
			Shortest   bool          `json:"shortest"`
			UpperBound int           `json:"upper_bound"`
		}{result.Tile, result.Moves, result.Exact, result.Shortest, result.UpperBound}
		return func(w io.Writer) error { return json.NewEncoder(w).Encode(object) }, err
	}
}
