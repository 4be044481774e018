package boardtext

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/testboards"
)

func joinRows(grid [][]int, open, between, end string) string {
	var text strings.Builder
	for _, row := range grid {
		text.WriteString(open + strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", between) + end)
	}
	return text.String()
}

func sheet(grid [][]int, delimiter string) string {
	text := fmt.Sprint(len(grid)) + strings.Repeat(delimiter, len(grid)-1) + "\n"
	for _, row := range grid {
		fields := strings.Fields(strings.Trim(fmt.Sprint(row), "[]"))
		for i := range fields {
			if fields[i] == "0" && len(grid) > 1 {
				fields[i] = ""
			}
		}
		text += strings.Join(fields, delimiter) + "\n"
	}
	return text
}

// emptyAs writes the empty cells of a board that has more than one in another way.
func emptyAs(text, mark string, n int) string {
	if n == 1 {
		return text
	}
	return regexp.MustCompile(`\b0\b`).ReplaceAllString(text, mark)
}

// table writes a board with no N, and with nothing for an empty cell.
func table(grid [][]int, open, between, end string) string {
	if len(grid) == 1 {
		return Format(grid) + "\n"
	}
	return emptyAs(joinRows(grid, open, between, end+"\n"), "", len(grid)) + "\n"
}

// Each layout writes one board so that another may follow.
var layouts = []func(grid [][]int) string{
	Format,
	func(g [][]int) string { return fmt.Sprintln(len(g)) + joinRows(g, "\t ", "\u00a0", " \n\n") },
	func(g [][]int) string { return fmt.Sprintln(len(g)) + joinRows(g, "", ", ", ",\n") },
	func(g [][]int) string { return sheet(g, ";") },
	func(g [][]int) string { return sheet(g, "\t") },
	func(g [][]int) string { return "board = [" + joinRows(g, "[", ", ", "], ") + "]\n" },
	func(g [][]int) string { return "int[][] map = {\n" + joinRows(g, "  {", ", ", "},\n") + "};\n" },
	func(g [][]int) string { return "[\n" + joinRows(g, " [\n  ", ",\n  ", "\n ],\n") + "]\n" },
	func(g [][]int) string {
		if len(g) == 1 {
			return Format(g)
		}
		return "Case 1:\n" + fmt.Sprint(len(g), " ") + joinRows(g, "", " ", " ") + "\n"
	},
	func(g [][]int) string {
		return "예제 입력 1\n" + Format(g) + "\n예제 출력 1\n16\n\n그다음\n"
	},
	func(g [][]int) string { return "array([" + joinRows(g, "[", "., ", ".],\n") + "], dtype=float32)\n" },
	func(g [][]int) string {
		return fmt.Sprintf("s = \"%d\\n\" +\n", len(g)) + joinRows(g, "  \"", " ", "\\n\" +\n") + "\"\";\n"
	},
	func(g [][]int) string {
		return fmt.Sprintf("lines = [\n'%d',\n", len(g)) + joinRows(g, "  '", " ", "',\n") + "];\n"
	},
	func(g [][]int) string { return "const text = `" + strings.TrimSpace(Format(g)) + "`;\n" },
	func(g [][]int) string { return "text = \"\"\"" + Format(g) + "\"\"\".strip()\n" },
	func(g [][]int) string {
		return fmt.Sprintln(len(g)) + emptyAs(joinRows(g, " ", " ", "\n"), ".", len(g))
	},
	func(g [][]int) string { return table(g, "", "\t", "") },
	func(g [][]int) string { return table(g, "", ",", "") },
	func(g [][]int) string { return table(g, "", ";", "") },
	func(g [][]int) string { return strings.Replace(table(g, "| ", " | ", " |"), "\n", "\n|---|:-:|\n", 1) },
	func(g [][]int) string { return "board:\n" + fmt.Sprintln(len(g)) + joinRows(g, "  - [", ", ", "]\n") },
	func(g [][]int) string { return fmt.Sprintf("{\"input\": %q, \"output\": \"16\\n\"}\n", Format(g)) },
	func(g [][]int) string { return "b = new[] {" + joinRows(g, "new[] { ", ", ", " },\n") + "};\n" },
	func(g [][]int) string { return "입력\n" + Format(g) + "=> 16\n" },
	func(g [][]int) string {
		if slices.Contains([]int{1, 2, 5, 17}, len(g)) { // the sizes that can need their N
			return Format(g) + "\n"
		}
		return joinRows(g, "", " ", "\n") + "\n"
	},
}

func inUTF16(text string, high int) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		encoded = append(encoded, byte(unit>>(8*high)), byte(unit>>(8-8*high)))
	}
	return string(encoded)
}

var encodings = []func(text string) string{
	func(s string) string { return s },
	func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
	func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	func(s string) string { return inUTF16(strings.ReplaceAll(s, "\n", "\r\n"), 0) },
	func(s string) string { return inUTF16(s, 1) },
	func(s string) string { return "// " + strings.ReplaceAll(s, "\n", "\n// ") },
	func(s string) string { return "/**\n * " + strings.ReplaceAll(s, "\n", "\n * ") + "\n */\n" },
	func(s string) string { return "#" + strings.ReplaceAll(s, "\n", "\n  #") },
}

func TestAnyBoardInAnyFormIsReadAsItself(t *testing.T) {
	testboards.Check(t, textsToTry(), func(t *rapid.T) {
		layout, encoding := rapid.IntRange(0, len(layouts)-1).Draw(t, "layout"), rapid.IntRange(0, len(encodings)-1).Draw(t, "encoding")
		rng, text := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), uint64(layout))), ""
		var want [][][]int
		for range 1 + rng.IntN(3) {
			n, density, kinds := 1+rng.IntN([]int{3, 5, 5, 20}[rng.IntN(4)]), rng.Float64()*rng.Float64(), 1+rng.IntN(10)
			grid := family.Fill(n, func(int, int) int { return min(1, int(density+rng.Float64())) * (1 + rng.IntN(kinds)) })
			grid[rng.IntN(n)][rng.IntN(n)] = 2
			want, text = append(want, grid), text+layouts[layout](grid)
			if len(want[0]) == 1 {
				break // before more, its N could be a count
			}
		}
		if got := readText(encodings[encoding](text)); got.err != nil || !reflect.DeepEqual(got.boards, want) {
			t.Fatalf("%q: got %+v, %v", text, got, got.err)
		}
	})
}

func FuzzRoundTrip(f *testing.F) {
	for layout := range layouts {
		for encoding := range encodings {
			for _, n := range []int{0, 1, 3, 19} {
				f.Add(uint64(layout+n+encoding), uint8(n), uint8(layout), uint8(encoding))
			}
		}
	}
	f.Fuzz(func(t *testing.T, seed uint64, size, layout, encoding uint8) {
		kind := family.Random[seed%uint64(len(family.Random))]
		want := kind.Take(1+int(size%20), 1+int(seed/8%3), seed)
		text := ""
		if layout%uint8(len(layouts)) == 0 && seed%2 == 1 {
			text = fmt.Sprintln(len(want))
		}
		for _, grid := range want {
			text += layouts[int(layout)%len(layouts)](grid)
		}
		got := readText(encodings[int(encoding)%len(encodings)](text))
		if got.err != nil || !reflect.DeepEqual(got.boards, want) {
			t.Errorf("%q: got %+v, %v", text, got, got.err)
		}
	})
}

func FuzzAnyInput(f *testing.F) {
	for _, layout := range layouts {
		f.Add([]byte(layout(testboards.Parse("2 0 / 1 4")) + "2\n2 2\n4 4\n[[2]]\n1\n2\n"))
	}
	hasLine := regexp.MustCompile(`^[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, input []byte) {
		got := readAll(bytes.NewReader(input))
		if got.err != nil && !hasLine.MatchString(got.err.Error()) || got.err == nil && len(got.boards) == 0 {
			t.Fatalf("%+v", got)
		}
		clean := ""
		for _, grid := range got.boards {
			clean += Format(grid)
		}
		if again := readText(clean).boards; !reflect.DeepEqual(again, got.boards) {
			t.Errorf("%v is read back as %v", got.boards, again)
		}

		// The stages alone must read what they and the direct way read together.
		stages := NewReader(bytes.NewReader(input), 5)
		var boards [][][]int
		for grid, err := stages.step(); err == nil; grid, err = stages.step() {
			if grid != nil {
				boards = append(boards, grid)
			}
		}
		if !reflect.DeepEqual(boards, got.boards) {
			t.Errorf("the stages read %v, and the reader %v", boards, got.boards)
		}
	})
}

func textsToTry() int {
	if testboards.IsThorough() {
		return 4000
	}
	return 1000
}
