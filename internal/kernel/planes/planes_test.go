package planes

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/kerneltest"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/testboards"
)

func TestEachStepMatchesThePlainKernel(t *testing.T) {
	k := &Kernel{}
	for n := puzzle.MaxSize; n >= 1; n-- { // so that each size meets a larger one's leavings
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			testboards.Check(t, 40, func(t *rapid.T) {
				kerneltest.Walk(t, k, kernel.Summarize, testboards.Grid(n, 0, 20).Draw(t, "grid"))
			})
		})
	}
}

// The tile 1 sets the scale. The others lie about the end of four planes, and 15 exponents
// below those, where they look the same in four planes.
func TestTheFifthPlaneMatchesThePlainKernel(t *testing.T) {
	k := &Kernel{}
	for _, n := range []int{20, 17, 16, 9, 8, 4, 2} {
		testboards.Check(t, 60, func(t *rapid.T) {
			grid := testboards.Grid(n, 13, 17).Draw(t, "grid")
			for _, cell := range rapid.SliceOfN(rapid.IntRange(0, n*n-1), 0, n*n).Draw(t, "small tiles") {
				grid[cell/n][cell%n] >>= fourPlaneSpan
			}
			grid[0][0] = 1
			kerneltest.Walk(t, k, kernel.Summarize, grid)
		})
	}
}

func TestTheWidestSpanMatchesThePlainKernel(t *testing.T) {
	testboards.Check(t, 60, func(t *rapid.T) {
		grid := testboards.Grid(3, 0, 24).Draw(t, "grid")
		grid[0][0], grid[0][1], grid[2][2] = 1<<28, 1<<28, 1
		kerneltest.Walk(t, &Kernel{}, kernel.Summarize, grid)
	})
}

func TestKeysTellSlotsApart(t *testing.T) {
	for n := 1; n <= puzzle.MaxSize; n++ {
		kerneltest.CheckKeys(t, &Kernel{}, n)
	}
}

func TestTheWorkedExampleIsWhatThePlanesDo(t *testing.T) {
	var grid [][]int
	for _, tile := range testboards.Numbers("2 0 2 4 0 4 4 8") {
		grid = append(grid, []int{tile})
	}
	k := &square{}
	k.Load(grid, kernel.Summary{Seen: 2 | 4 | 8}, 1)
	board := k.levels[0].boards[0]
	up, _ := pairUp(board)
	kept := board.tiles() &^ up.goes
	merged, r := board.doubled(up.doubles).only(kept), risesOf(kept)

	want := "        tile  a b  doubles goes  merged  one two four  slid\n"
	for row := range blockSize {
		tile := func(p cells) int { return k.tileOf(p.at(row * oneRow)) }
		bit := func(marks uint64) uint64 { return (marks >> (row * oneRow)) & 1 }
		text := fmt.Sprintf("%7d%3d%2d%9d%5d%8d%5d%4d%5d%6d\n", tile(board), bit(board.a), bit(board.b), bit(up.doubles), bit(up.goes),
			tile(merged), bit(r.one), bit(r.two), bit(r.four), tile(merged.raised(kept)))
		want += fmt.Sprint("row ", row, strings.ReplaceAll(text, " 0", " ."))
	}
	if got := testboards.Example(t, "planes"); got != want {
		t.Errorf("docs/design.md shows\n%s\nbut the planes do\n%s", got, want)
	}
}
