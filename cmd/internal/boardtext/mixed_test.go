package boardtext

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

// A passage is a stretch of text, and the boards that its writer meant.
type passage struct {
	text   string
	boards [][][]int
}

// essence drops a grid's empty rows and columns, which change no answer.
func essence(grid [][]int) string {
	isEmpty := func(row []int) bool { return slices.Max(row) == 0 }
	rows := slices.DeleteFunc(slices.Clone(grid), isEmpty)
	if len(rows) == 0 {
		return "no tile"
	}
	return fmt.Sprint(slices.DeleteFunc(columnsOf(rows), isEmpty))
}

func drawBoard(rng *rand.Rand, n int) [][]int {
	density := rng.Float64()
	grid := family.Fill(n, func(int, int) int { return min(1, int(density+rng.Float64())) * (1 + rng.IntN(4)) })
	for _, cell := range rng.Perm(n * n)[:2] { // A sheet with just one number is also an N, a count or an answer.
		grid[cell/n][cell%n] = 2
	}
	return grid
}

const blank = -1

// A worksheet is the cells of a spreadsheet, by row and column.
type worksheet map[[2]int]int

func (w worksheet) put(top, left int, grid [][]int, writesZeros bool) {
	for i, row := range grid {
		for j, tile := range row {
			if tile != 0 || writesZeros {
				w[[2]int{top + i, left + j}] = tile
			}
		}
	}
}

// saved returns what a spreadsheet saves: nothing below or to the right of the last value.
func (w worksheet) saved() (rows [][]int) {
	height, width := 0, 2 // One column would have no delimiter.
	for at := range w {
		height, width = max(height, at[0]+1), max(width, at[1]+1)
	}
	for range height {
		rows = append(rows, slices.Repeat([]int{blank}, width))
	}
	for at, tile := range w {
		rows[at[0]][at[1]] = tile
	}
	return rows
}

// drawSheet fills a sheet with boards, and with what people put around them.
func drawSheet(rng *rand.Rand) (p passage, rows [][]int) {
	n := 2 + rng.IntN([]int{3, 4, 19}[rng.IntN(3)])
	w, writesZeros, hasN := worksheet{}, rng.IntN(3) == 0, rng.IntN(4) == 0
	top, left, gap, isSideBySide := []int{0, 0, 0, 1, 2}[rng.IntN(5)], 0, rng.IntN(2), rng.IntN(4) == 0
	for range []int{1, 1, 1, 2, 3}[rng.IntN(5)] {
		grid, row := drawBoard(rng, n), top
		p.boards = append(p.boards, grid)
		if hasN {
			w.put(row, left, [][]int{{n}}, false)
			row++
		}
		w.put(row, left, grid, writesZeros)
		answer := [][]int{{naive.Solve(grid, 1) << rng.IntN(3)}}
		switch rng.IntN(8) {
		case 0:
			row += 1 + rng.IntN(2)
			w.put(row+n-1, left, answer, false)
		case 1:
			w.put(row, left+n, answer, false)
		}
		if isSideBySide {
			left += n + 1 + gap
		} else {
			top = row + n + gap
		}
		if rng.IntN(4) == 0 {
			n = 2 + rng.IntN(4)
		}
	}

	rows = w.saved()
	delimiter, format := []string{",", ";", "\t"}[rng.IntN(3)], []string{"%d", "%d", "%d.0", `"%d"`, `"%d,00"`}[rng.IntN(5)]
	if hasN {
		format = "%d"
	}
	if rng.IntN(4) == 0 {
		p.text = "Boards" + strings.Repeat(delimiter, len(rows[0])-1) + "\n"
	}
	for _, row := range rows {
		fields := make([]string, len(row))
		for j, tile := range row {
			if tile != blank {
				fields[j] = fmt.Sprintf(format, tile)
			}
		}
		p.text += strings.Join(fields, delimiter) + "\n"
	}
	return p, rows
}

// cleanReadings lists the boards of which a sheet is, or starts with, a clean form, as docs/input.md lists them.
func cleanReadings(rows [][]int) (readings [][][][]int) {
	tilesOf := func(rows [][]int) (grid [][]int) {
		for _, row := range rows {
			grid = append(grid, nil)
			for _, tile := range row {
				grid[len(grid)-1] = append(grid[len(grid)-1], max(tile, 0))
			}
		}
		return grid
	}
	isEmpty := func(row []int) bool { return slices.Max(row) == blank }
	for top := 0; ; top++ {
		rows := rows[top:]
		height, width := len(rows), len(rows[0])
		cells := slices.Concat(rows...)
		isShort := height < 2*width && width < 2*height && slices.Contains(cells, blank) && !slices.Contains(cells, 0)
		usedWidth := len(slices.DeleteFunc(columnsOf(rows), isEmpty))
		isSquare := usedWidth <= height && height <= width
		if isSquare || isShort {
			readings = append(readings, [][][]int{tilesOf(rows)})
		}
		if n := rows[0][0]; n > 0 && n < height && isEmpty(rows[0][1:]) {
			for _, rest := range append(cleanReadingsAfter(rows[1+n:]), nil) {
				readings = append(readings, append([][][]int{tilesOf(rows[1 : 1+n])}, rest...))
			}
		}
		for n := 2; n <= width && n+width < height; n++ {
			fitsN := !slices.ContainsFunc(rows[:n], func(row []int) bool { return n < width && !isEmpty(row[n:]) })
			if fitsN && isEmpty(rows[n]) {
				for _, rest := range append(cleanReadingsAfter(rows[n+1:]), nil) {
					readings = append(readings, append([][][]int{tilesOf(rows[:n])}, rest...))
				}
			}
		}
		if mayBeCount := height > 1 && isEmpty(rows[0][1:]) && rows[1][0] > 0 && isEmpty(rows[1][1:]); mayBeCount {
			readings = append(readings, cleanReadings(rows[1:])...)
		}
		if !isEmpty(rows[0]) {
			return readings
		}
	}
}

func columnsOf(rows [][]int) [][]int {
	columns := make([][]int, len(rows[0]))
	for _, row := range rows {
		for i, tile := range row {
			columns[i] = append(columns[i], tile)
		}
	}
	return columns
}

func cleanReadingsAfter(rows [][]int) [][][][]int {
	if len(rows) == 0 {
		return nil
	}
	return cleanReadings(rows)
}

func essences(boards [][][]int) (all []string) {
	for _, grid := range boards {
		all = append(all, essence(grid))
	}
	return all
}

// gives reports whether a reading is some boards, or an error after the first few of them.
func (r reading) gives(boards [][][]int) bool {
	got, want := essences(r.boards), essences(boards)
	if r.err != nil {
		want = want[:min(len(got), len(want))]
	}
	return slices.Equal(got, want)
}

func TestMixedFormsGiveTheirBoardsOrAnError(t *testing.T) {
	surroundings := []string{
		"", "", "=> 8\n\n", "// [[2]]\n\n", "and the next\n", "--------\n", "## Case 2\n\n", "answer\n16\n\nnext\n", "4096\n\n",
	}
	var texts, refused, leftOut int
	testboards.Check(t, textsToTry(), func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		var whole passage
		for range 1 + rng.IntN(3) {
			grid := drawBoard(rng, 2+rng.IntN([]int{3, 4, 19}[rng.IntN(3)]))
			p := passage{layouts[rng.IntN(len(layouts))](grid), [][][]int{grid}}
			if rng.IntN(2) == 0 {
				sheet, rows := drawSheet(rng)
				alone := readText(sheet.text)
				isOtherCleanForm := !alone.gives(sheet.boards) && slices.ContainsFunc(cleanReadings(rows), alone.gives)
				if isOtherCleanForm {
					leftOut++
					continue
				}
				p = sheet
			}
			whole.text += p.text + "\n" + surroundings[rng.IntN(len(surroundings))]
			whole.boards = append(whole.boards, p.boards...)
		}
		got := readText(encodings[rng.IntN(len(encodings))](whole.text))
		if !got.gives(whole.boards) {
			t.Fatalf("want %v,\ngot %v and %v, from\n%s", whole.boards, got.boards, got.err, whole.text)
		}
		texts++
		if got.err != nil {
			refused++
		}
	})
	t.Logf("%d texts, of which %d were refused; %d sheets were left out", texts, refused, leftOut)
	if refused > texts*2/3 || leftOut > texts/10 {
		t.Error("the test shows too little")
	}
}
