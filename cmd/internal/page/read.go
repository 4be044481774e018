package page

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/words"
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
	all, err := readAll(text, depth)
	if err != nil {
		cause, line := causeOf(err)
		return reading{}, words.Phrase{En: "line %d: %s", Ko: "%d번째 줄: %s"}.With(line, cause)
	}
	e := editor{document: all, text: text, depth: depth, index: min(max(index, 0), len(all.boards)-1)}
	n := len(e.boards[e.index])
	for _, cell := range slices.Sorted(maps.Keys(edits)) {
		if tile, isTile := tileOf(edits[cell]); isTile && 0 <= cell && cell < n*n {
			e.set(cell/n, cell%n, tile)
		} else {
			r.BadCells = append(r.BadCells, cell)
		}
	}
	if e.text != text {
		r.Edited = e.text
	}
	r.Board, r.Index, r.Boards, r.Labels = e.boards[e.index], e.index, len(e.boards), e.labels
	r.Text, r.Link = boardtext.Format(r.Board), link(r.Board, depth)
	return r, nil
}

// tileOf reads what was typed into a cell. Nothing is an empty cell.
func tileOf(typed string) (tile int, isTile bool) {
	tile, err := strconv.Atoi(cmp.Or(strings.TrimSpace(typed), "0"))
	_, tileErr := solver.SolveDepth([][]int{{tile}}, 0)
	return tile, err == nil && tileErr == nil
}

// A document is all that a text holds, which is at least one board.
type document struct {
	boards [][][]int
	spans  []span // by board
	labels int
}

// A span is the first and the last line of a board.
type span struct{ first, last int }

func readAll(text string, depth int) (d document, err error) {
	reader := boardtext.NewReader(strings.NewReader(text), depth)
	for {
		grid, err := reader.Next()
		if errors.Is(err, io.EOF) {
			d.labels = reader.Labels()
			return d, nil
		}
		if err != nil {
			return document{}, err
		}
		first, last := reader.Lines()
		d.boards, d.spans = append(d.boards, grid), append(d.spans, span{first, last})
	}
}
