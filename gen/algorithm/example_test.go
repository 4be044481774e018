package algorithm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/max2048/max2048/gen/algorithm"
	"github.com/max2048/max2048/gen/interpret"
	"github.com/max2048/max2048/gen/vector"
	"github.com/max2048/max2048/internal/kernel/lanes/layout"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/testboards"
)

func TestTheWorkedExampleIsWhatTheAlgorithmDoes(t *testing.T) {
	line := testboards.Numbers("2 0 2 4 0 4 4 8")
	cell := func(tile int) byte { return byte(min(tile, 1)) * byte(layout.TileFlag+puzzle.ExponentOf(tile)) }
	var rows []vector.Vec
	for row := range line {
		rows = append(rows, interpret.Vector{0: cell(line[row]), vector.WordBytes: cell(line[len(line)-1-row])})
	}
	merged, slid := algorithm.SlideUp(interpret.NewMachine(nil, nil), rows)

	want := "          load      merge    close holes\n        near far   near far   near far\n"
	for row := range rows {
		want += fmt.Sprint("row ", row)
		for _, stage := range [][]vector.Vec{rows, merged, slid} {
			v := stage[row].(interpret.Vector)
			tile := func(c byte) int { return int(min(c, 1)) * puzzle.Exponent(c&^layout.TileFlag).Tile() }
			want += strings.ReplaceAll(fmt.Sprintf("%7d%4d", tile(v[0]), tile(v[vector.WordBytes])), " 0", " .")
		}
		want += "\n"
	}
	if got := testboards.Example(t, "lanes"); got != want {
		t.Errorf("docs/design.md shows\n%s\nbut the algorithm does\n%s", got, want)
	}
}
