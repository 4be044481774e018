package packed

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/testboards"
)

func rowsOf[W uint64 | byte, F form.Form[W]](b *boards[W, F], n *kernel.Node, slot kernel.Slot) [][]int {
	board, rows := b.board(n, slot), make([][]int, b.form)
	for row := range rows {
		rows[row] = make([]int, b.form)
		for column := range rows {
			if e := b.form.Cell(board, row, column); e != 0 {
				rows[row][column] = (kernel.Rank(e) + b.offset).Tile()
			}
		}
	}
	return rows
}

func TestEachMoveFollowsTheNaiveRule(t *testing.T) {
	k := New()
	for n := 1; n <= kernel.MaxSize; n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			testboards.Check(t, 40, func(t *rapid.T) {
				grid := testboards.Grid(n, 0, rapid.SampledFrom([]int{11, 20}).Draw(t, "highest")).Draw(t, "grid")
				testboards.CheckKernel(t, k, summarize, grid, func(n *kernel.Node, slot kernel.Slot) [][]int {
					if k.inNibbles {
						return rowsOf(&k.nibbles, n, slot)
					}
					return rowsOf(&k.bytes, n, slot)
				})
			})
		})
	}
}

func TestJudgeBoardsStayInNibbles(t *testing.T) {
	k := New()
	for n := 1; n <= kernel.MaxSize; n++ {
		heaviest := family.Fill(n, func(int, int) int { return family.LargestExponent })
		seen, sum := summarize(heaviest)
		if k.Load(heaviest, kernel.Summary{Seen: seen, Sum: sum}, 5); k.inNibbles != (n <= 16) {
			t.Errorf("N = %d: inNibbles is %v", n, k.inNibbles)
		}
	}
}
