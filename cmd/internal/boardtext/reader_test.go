package boardtext

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/testboards"
)

func readAll(input io.Reader) (boards [][][]int, labels int, err error) {
	for reader := NewReader(input); ; {
		grid, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return boards, reader.Labels(), nil
		} else if err != nil {
			return boards, reader.Labels(), err
		}
		boards = append(boards, grid)
	}
}

func parseBoards(text string) (boards [][][]int) {
	for _, board := range strings.FieldsFunc(text, func(r rune) bool { return r == '|' }) {
		boards = append(boards, testboards.Parse(board))
	}
	return boards
}

func TestAcceptedInput(t *testing.T) {
	const a, b = "2 4 / 0 8", "2 2 2 / 4 0 4 / 8 16 1"
	for _, c := range []struct {
		name, input, want string
		labels            int
	}{
		{"no last newline", "2\n2 4\n0 8", a, 0},
		{"pasted spaces", "\u200b 2\u00a0\n\t2\u30004 \n0\t\t8\t\n\t\n", a, 0},
		{"tab lines", "2\n\t\n2 4\n\t\t\n0 8\n", a, 0},
		{"quoted fields", "\"2\",\"4\"\n\"0\",\"8\"\n", a, 0},
		{"trailing commas", "2, 4,\n0, 8,\n\n2, 4,\n0, 8,\n", a + "|" + a, 0},
		{"sheet", "3;;\n2;2;2\n;;\n4;;\n;;\n2;;\n2;4;\n;8;\n", "2 2 2 / 0 0 0 / 4 0 0|" + a, 0},
		{"sheet of tabs", "3\t\t\n\t\t\n2\t\t4\n\t8\t\n", "0 0 0 / 2 0 4 / 0 8 0", 0},
		{"sheet whose first row looks like an N", "2;\n4;\n;8\n", "4 0 / 0 8", 0},
		{"Go", "grid := [][]int{{2, 4}, {0, 8}}\n", a, 0},
		{"C", "int map[2][2] = {\n {2, 4}, // top\n {0, 8}\n};\n", a, 0},
		{"Java", "int[][] m = new int[][] {{2, 4},\n {0, 8}};", a, 0},
		{"numpy", "array([[2 4]\n [0 8]])", a, 0},
		{"printed rows", "[2, 4]\n[0, 8]\n", a, 0},
		{"JSON object", `{"board": [[2,4],[0,8]]}`, a, 0},
		{"JSON of boards", "[[[2,4],[0,8]],[[4]],[[2,4],[0,8]]]", a + "|4|" + a, 0},
		{"N and a list", "2\n[[2,4],[0,8]]", a, 0},
		{"cells on the line after N", "2\n2 4 0 8\n", a, 0},
		{"lines of boards", "2 2 4 0 8\n2 2 4 0 8\n3 2 2 2 4 0 4 8 16 1\n", a + "|" + a + "|" + b, 0},
		{"square like a line of a board", "1 2\n4 8\n", "1 2 / 4 8", 0},
		{"count of one", "1\n2\n2 4\n0 8\n", a, 0},
		{"count of one, 1×1", "1\n1\n8\n", "8", 0},
		{"count of lines", "2\n2 2 4 0 8\n1 4\n", a + "|4", 0},
		{"count and titles", "2\nCase 1\n1\n4\nCase 2\n2\n2 4\n0 8\n", "4|" + a, 2},
		{"the judge wins", "1\n2\n2\n2 4\n0 8\n", "2|" + a, 0},
		{"the judge wins with 1s", "1\n1\n1\n1\n", "1|1", 0},
		{"the judge wins over lines", "2\n1 2\n1 4\n", "1 2 / 1 4", 0},
		{"comments and a title", "# mine\n#2\n# 2 4\n\n## 0 8\n# => 8\n", a, 2},
		{"a board commented out", "// 1\n// 4\n2\n2 4\n0 8\n", a, 2},
		{"table with an empty first row", "\t\t\n2\t\t2\n\t4\t\n", "0 0 0 / 2 0 2 / 0 4 0", 0},
		{"table whose first row looks like an N", "2,,\n2,4,\n8,16,\n\n2;\n;\n", "2 0 0 / 2 4 0 / 8 16 0|2 0 / 0 0", 0},
		{"table of boards on a line", "1,2\n1,4\n", "1 2 / 1 4", 0},
		{"tabs that pad", "2\t\t4\n0\t\t8\n", a, 0},
		{"Markdown with an empty heading", "| | | |\n|-|-|-|\n| 2 | | |\n| 2 | 4 | |\n| 8 | 16 | |\n", "2 0 0 / 2 4 0 / 8 16 0", 0},
		{"what explain prints", "1. left\n 2  4*\n .  8\n", a, 1},
		{"the judge's sample", "예제 입력 1\n2\n2 4\n0 8\n예제 출력 1\n8\n예제 입력 2\n1\n4\n정답\n4\n", a + "|4", 4},
		{"answers after a count", "2\n1\n4\n2\n2 4\n0 8\nOutput:\n4\n8\n", "4|" + a, 1},
		{"an N after an answer", "1\n4\n정답 4\n2\n2 4\n0 8\nanswer: 8\n1\n4\n", "4|" + a + "|4", 2},
		{"a call", "best(2, [[2.0, 4.0], [0., 8.]], depth=5)", a, 0},
		{"a declaration", "int cells[21][21];\n/* 2\n2 4\n0 8 */\n", a, 2},
		{"a string", "solve(\"2\\r\\n2\\t4\\r\\n0\\t8\\r\\n\");", a, 0},
		{"JSON of strings", "[\n[\n\"2\",\n\"4\"\n],\n[\n\"0\",\n\"8\"\n]\n]\n", a, 0},
		{"words that stay labels", "answer = \"8\"\n`8`\n1.\n2 4\n0 8\n\na b 2\nc 2 d\n2 e e\n\n1\n4\n", a + "|4", 6},
		{"code around a board", "int main() {\nfor (;;i++) {\n1)\n3;;\n2;2;2\n4;;4\n8;16;1\n1 2 three\n|\n", "2 2 2 / 4 0 4 / 8 16 1", 4},
		{"labels", "예제 (1)\n```\n2\n2 4\n0 8\n```\n-> 8\n2)\n\xb4\xe4: [8]\nN = 1\n1\n4\n", a + "|4", 7},
	} {
		got, labels, err := readAll(iotest.OneByteReader(strings.NewReader(c.input)))
		if err != nil || !reflect.DeepEqual(got, parseBoards(c.want)) || labels != c.labels {
			t.Errorf("%s: got %v, %d labels, %v", c.name, got, labels, err)
		}
	}
}

func TestRefusedInput(t *testing.T) {
	for _, c := range []struct {
		input  string
		boards int
		want   string
	}{
		{"", 0, "1: there is no board"},
		{"hello\n\n", 0, "2: there is no board"},
		{"\x7fELF\x02\x01\x00", 0, "1: this is not text"},
		{"2\x00\n\x00", 0, "1: this is not text"},
		{"2\n2 4\n8\n", 0, "3: row 2 has 1 cell, but N is 2"},
		{"2\r2 4 8\r8 8\r", 0, "2: row 1 has 3 cells, but N is 2"},
		{"3\n2;;2;4\n", 0, "2: row 1 has 4 cells"},
		{"3\n2,2,2,\n4,4,\n8,8,8,\n", 0, "3: a field is empty"},
		{"2\n2\t2\t\n4\t\n", 0, "3: a field is empty"},
		{"\n3\n2 2 2\n", 0, "2: the board that starts here has 1 row, but N is 3"},
		{"2\n2 2\n2\n2 2\n2 2\n", 0, "3: row 2 has 1 cell"},
		{"2\n2 two\n2 2\n", 0, `2: "2 two" is no row`},
		{"2\nwell\n2 2\n2 2\n", 0, `2: "well" is no row`},
		{"[[2]]\n[[2, null], [2, 2]]\n", 1, "2: there is a word inside"},
		{"2 x\n2 2\n", 0, `2: the board that starts here has 1 row, but N is 2; "2 x" on line 1`},
		{"2e0 2\n2 2\n", 0, "1: column 1: 2e0 is not a tile"},
		{"[[2, 2],\n [2,\n", 0, "2: this bracket is never closed"},
		{"[[2, 2, 2], [4, 4, 4]]\n[[2, 2, 2], [4, 4, 4]]", 0, "2: "},
		{"2\n[[2, 2]]\n[[4, 4]]", 0, "3: "},
		{"[2]\n", 0, "1: one number in brackets"},
		{"2\n2 2\n2 12\n", 0, "3: column 2: 12 is not a tile"},
		{"2 -2\n2 2\n", 0, "1: column 2: -2 is not a tile"},
		{"1\n2.5\n", 0, "2: column 1: 2.5 is not a tile"},
		{"1\n1.024\n", 0, "2: column 1: 1.024 is not a tile"},
		{",1,2\n1,2,4\n2,0,8\n", 0, "1: this could be a 2×2 board with its rows and columns numbered, or a 3×3"},
		{"1\n8\n\n2 _ 2\n4 4 x\n- 8 8\n\n1\n8\n", 1, `4: these lines look like a 3×3 board, but "_" is no tile`},
		{"2 2 _ 4 4\n2 2 2 4 4\n" + strings.Repeat("2 4 4 4 _\n", 3), 1, "1: these lines look like a 5×5"},
		{"16\t\t16\t4\n\t32\t4\t2\n16\t32\t\t64\n", 0, "1: these 3 rows have 4 fields each"},
		{"1\n2 left\n4 4\n8 0\n", 0, "2: a direction follows N"},
		{"2\n2 2\n2 2\ninput\n8\n", 1, "5: 8 stands alone"},
		{"1\n2097152\n", 0, "2: column 1: 2097152 is not a tile"},
		{"1\n18446744073709551618\n", 0, "2: column 1: 18446744073709551618 is not a tile"},
		{"21\n2 2\n", 0, "1: N is 21"},
		{"99999999999999999999\n", 0, "1: N is 99999999999999999999"},
		{"0\n", 0, "1: N is 0"},
		{strings.Repeat("2 ", 5000), 0, "1: this row has over 401 cells"},
		{"2 2\n2 2\n4 4\n4 4\n", 0, "3: the rows from line 1 have 2 cells"},
		{"2\n2 2\n2 2\n4 4\n4 4\n", 1, "4: this row is one too many"},
		{"2\n2 2\n2 2\n8\n1\n2\n", 1, "4: 8 stands alone"},
		{"2\n2 2\n2 2\n8\n", 1, "4: 8 stands alone"},
		{"2 2\n2 2\n64\n", 1, "3: 64 stands alone"},
		{"3\n1\n2\n1\n4\n", 2, "1: this line announces 3 boards"},
		{"2\n1\n2\n1\n4\n1\n8\n", 2, "6: there is more"},
		{strings.Repeat("2 0 0 4 4\n", 5), 0, "1: this could be one 5×5 board, or 5 boards of 2×2"},
		{"1\n32\n" + strings.Repeat(" ", MaxLineBytes+1) + "\n", 1, "3: the line is longer than 1 MiB"},
	} {
		boards, _, err := readAll(strings.NewReader(c.input))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) || len(boards) != c.boards {
			t.Errorf("%.60q: got %d boards and %v, want %d and %s", c.input, len(boards), err, c.boards, c.want)
		}
	}
}

func TestAJudgeBoardDoesNotWaitForMore(t *testing.T) {
	for _, text := range []string{"1\n32\n", "2\n2 2\n4 4\n", "2\r2 2\r4 4\r", "2\r\n2 2\r\n4 4\r\n"} {
		tooFar := readerFunc(func([]byte) (int, error) {
			t.Errorf("%q: read past the board", text)
			return 0, io.EOF
		})
		if _, err := NewReader(io.MultiReader(strings.NewReader(text), tooFar)).Next(); err != nil {
			t.Error(err)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func endless(text string) io.Reader {
	at := 0
	return readerFunc(func(p []byte) (int, error) {
		n := copy(p, text[at:])
		at = (at + n) % len(text)
		return n, nil
	})
}

func TestEndlessInputTakesFlatMemory(t *testing.T) {
	if _, _, err := readAll(endless("2222222")); err == nil || !strings.Contains(err.Error(), "1 MiB") {
		t.Errorf("an endless line gives %v", err)
	}
	for _, text := range []string{"2\n2 2\n4 4\n", "# 2\n# 2 2\n# 4 4\n", "title\n[[2,2],[4,4]]\n"} {
		reader := NewReader(endless(text))
		heapAfter := func(boards int) int64 {
			for range boards {
				if _, err := reader.Next(); err != nil {
					t.Fatal(err)
				}
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return int64(stats.HeapAlloc)
		}
		if early, late := heapAfter(12_000), heapAfter(30_000); late-early > 200<<10 {
			t.Errorf("%q: the heap grew from %d to %d", text, early, late)
		}
		runtime.KeepAlive(reader)
	}
}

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
	testboards.Check(t, 4000, func(t *rapid.T) {
		layout, encoding := rapid.IntRange(0, len(layouts)-1).Draw(t, "layout"), rapid.IntRange(0, len(encodings)-1).Draw(t, "encoding")
		rng, text := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), uint64(layout))), ""
		var want [][][]int
		for range 1 + rng.IntN(3) {
			n, density, kinds := 1+rng.IntN([]int{3, 5, 5, 20}[rng.IntN(4)]), rng.Float64()*rng.Float64(), 1+rng.IntN(10)
			grid := family.Fill(n, func(int, int) int { return min(1, int(density+rng.Float64())) * (1 + rng.IntN(kinds)) })
			grid[rng.IntN(n)][rng.IntN(n)] = 2
			if want, text = append(want, grid), text+layouts[layout](grid); len(want[0]) == 1 {
				break // before more, its N could be a count
			}
		}
		if got, _, err := readAll(strings.NewReader(encodings[encoding](text))); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q: got %v, %v", text, got, err)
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
		got, _, err := readAll(strings.NewReader(encodings[int(encoding)%len(encodings)](text)))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	})
}

func FuzzAnyInput(f *testing.F) {
	for _, layout := range layouts {
		f.Add([]byte(layout(testboards.Parse("2 0 / 1 4"))))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		boards, _, err := readAll(strings.NewReader(string(input)))
		var place *Error
		if err != nil && (!errors.As(err, &place) || place.Line < 1) || err == nil && len(boards) == 0 {
			t.Fatalf("%d boards, and %v", len(boards), err)
		}
		clean := ""
		for _, grid := range boards {
			clean += Format(grid)
		}
		if again, _, _ := readAll(strings.NewReader(clean)); !reflect.DeepEqual(again, boards) {
			t.Errorf("%v is read back as %v", boards, again)
		}
	})
}

func TestTheFastPathStaysWithinItsLine(t *testing.T) {
	const text = "1024 2 16 8 512 4 65536"
	room := make([]int, 0, len(text))
	for end := range len(text) + 1 {
		var cells []int
		line, ok := []byte(text)[:end:end], false
		allocations := testing.AllocsPerRun(1, func() { cells, ok = scanPlain(line, room) })
		if !ok || !slices.Equal(cells, testboards.Numbers(text[:end])) || allocations > 0 {
			t.Errorf("%q: %v, %v, with %v allocations", line, cells, ok, allocations)
		}
	}
}
