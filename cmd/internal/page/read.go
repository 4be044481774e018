package page

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/solver"
)

// A reading is one of the boards of a text.
type reading struct {
	Board  [][]int `json:"board"`
	Text   string  `json:"text"` // in the judge's format
	Link   string  `json:"link"`
	Index  int     `json:"index"`
	Boards int     `json:"boards"`
	Labels int     `json:"labels"`

	Edited   string `json:"edited,omitempty"` // This is the whole text, if an edit has changed it.
	BadCells []int  `json:"badCells,omitempty"`
}

// read returns the board at an index, or the nearest that there is, with the edits that are tiles.
func read(text string, index, depth int, edits map[int]string) (r reading, err error) {
	boards, err := r.readAll(text, depth)
	if err != nil {
		return reading{}, fmt.Errorf("line %w", err)
	}
	r.Boards, r.Index = len(boards), min(max(index, 0), len(boards)-1)
	r.Board = boards[r.Index]
	n, before := len(r.Board), slices.Concat(r.Board...)
	for _, cell := range slices.Sorted(maps.Keys(edits)) {
		tile, err := strconv.Atoi(cmp.Or(strings.TrimSpace(edits[cell]), "0"))
		if _, tileErr := solver.SolveDepth([][]int{{tile}}, 0); err != nil || tileErr != nil || cell < 0 || cell >= n*n {
			r.BadCells = append(r.BadCells, cell)
		} else {
			r.Board[cell/n][cell%n] = tile
		}
	}
	if after := slices.Concat(r.Board...); !slices.Equal(before, after) {
		r.Edited = rewrite(text, depth, before, after, boards)
	}
	r.Text, r.Link = boardtext.Format(r.Board), link(r.Board, depth)
	return r, nil
}

// readAll returns at least one board, and fills in the labels.
func (r *reading) readAll(text string, depth int) (boards [][][]int, err error) {
	reader := boardtext.NewReader(strings.NewReader(text), depth)
	for {
		grid, err := reader.Next()
		r.Labels = reader.Labels()
		if errors.Is(err, io.EOF) {
			return boards, nil
		}
		if err != nil {
			return nil, err
		}
		boards = append(boards, grid)
	}
}

var number = regexp.MustCompile(`\d+`)

// rewrite returns a text that holds some boards, of which one has had its cells changed. Where
// those stand in the old text as numbers, it changes nothing else, so that titles and brackets
// stay. Otherwise it writes all the boards in the judge's format.
func rewrite(text string, depth int, before, after []int, boards [][][]int) string {
	places := number.FindAllStringIndex(text, -1)
	isCell := func(place []int, tile int) bool { return text[place[0]:place[1]] == strconv.Itoa(tile) }
	for first, tries := 0, 20; first+len(before) <= len(places) && tries > 0; first++ {
		if cells := places[first:][:len(before)]; slices.EqualFunc(cells, before, isCell) {
			edited, end := "", 0
			for i, place := range cells {
				edited, end = edited+text[end:place[0]]+strconv.Itoa(after[i]), place[1]
			}
			if got, _ := new(reading).readAll(edited+text[end:], depth); reflect.DeepEqual(got, boards) {
				return edited + text[end:]
			}
			tries--
		}
	}
	var all strings.Builder
	for _, grid := range boards {
		all.WriteString(boardtext.Format(grid))
	}
	return all.String()
}
