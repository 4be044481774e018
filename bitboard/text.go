package bitboard

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// String returns the tiles, a row a line.
func (b Board) String() string { return b.format(0, "0") }

// Aligned is String for people: in columns of one width, with a dot for an empty cell.
func (b Board) Aligned() string { return b.format(len(strconv.Itoa(b.Largest())), ".") }

func (b Board) format(width int, empty string) string {
	var lines []string
	for _, row := range b.Grid() {
		cells := make([]string, len(row))
		for i, tile := range row {
			cells[i] = fmt.Sprintf("%*d", width, tile)
			if tile == 0 {
				cells[i] = fmt.Sprintf("%*s", width, empty)
			}
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return strings.Join(lines, "\n")
}

// MarshalJSON writes the rows, as in [[2,0],[0,4]]. The zero Board is {}.
func (b Board) MarshalJSON() ([]byte, error) {
	if b == (Board{}) {
		return []byte("{}"), nil
	}
	return json.Marshal(b.Grid())
}

// UnmarshalJSON reads what MarshalJSON writes, with the checks of FromGrid. After an
// error, or for null, the board is as it was.
func (b *Board) UnmarshalJSON(data []byte) error {
	var object map[string]any
	if json.Unmarshal(data, &object) == nil && len(object) == 0 {
		if object != nil {
			*b = Board{}
		}
		return nil
	}
	var rows [][]json.RawMessage
	if json.Unmarshal(data, &rows) != nil {
		return fmt.Errorf("%w: it must be a list of rows, each a list of numbers", ErrShape)
	}
	grid := make([][]int, len(rows))
	for row, cells := range rows {
		for column, cell := range cells {
			tile, err := strconv.Atoi(string(cell))
			if err != nil {
				return fmt.Errorf("%w: row %d, column %d: %.24s is not written as a tile; write 0 or a power of two, in digits alone", ErrTile, row+1, column+1, cell)
			}
			grid[row] = append(grid[row], tile)
		}
	}
	board, err := FromGrid(grid)
	if err == nil {
		*b = board
	}
	return err
}
