package bitboard

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/max2048/max2048/internal/puzzle"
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

// UnmarshalJSON reads what MarshalJSON writes, with the checks of FromGrid. A tile may be
// written as any whole number, such as 2.0. After an error, or for null, the board is as it was.
func (b *Board) UnmarshalJSON(data []byte) error {
	data = bytes.TrimSpace(data)
	if string(data) == "null" {
		return nil
	}
	if isEmptyObject(data) {
		*b = Board{}
		return nil
	}
	grid, err := gridFromJSON(data)
	if err != nil {
		return err
	}
	board, err := FromGrid(grid)
	if err == nil {
		*b = board
	}
	return err
}

func isEmptyObject(data []byte) bool {
	rest, isObject := bytes.CutPrefix(data, []byte("{"))
	return isObject && string(bytes.TrimSpace(rest)) == "}"
}

// maxCommas is far more than a board has. To decode a list of millions would take many times its length.
const maxCommas = 10_000

func gridFromJSON(data []byte) ([][]int, error) {
	if bytes.Count(data, []byte(",")) > maxCommas {
		return nil, fmt.Errorf("%w: it has over %d items, but N is at most %d", ErrShape, maxCommas, MaxSize)
	}
	var rows [][]json.RawMessage
	if json.Unmarshal(data, &rows) != nil {
		return nil, fmt.Errorf("%w: it must be a list of rows, each a list of numbers", ErrShape)
	}
	grid := make([][]int, len(rows))
	for row, cells := range rows {
		grid[row] = make([]int, len(cells))
		for column, cell := range cells {
			tile, isWhole := puzzle.ParseWhole(string(cell))
			if !isWhole {
				return nil, fmt.Errorf("%w: row %d, column %d: %.24s is not written as a tile; write 0 or a power of two",
					ErrTile, row+1, column+1, cell)
			}
			grid[row][column] = tile
		}
	}
	return grid, nil
}
