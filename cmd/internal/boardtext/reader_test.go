package boardtext

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/testboards"
)

// A reading is all that a Reader makes of a text.
type reading struct {
	boards [][][]int
	labels int
	err    error
}

func readAll(input io.Reader) (r reading) {
	reader := NewReader(input, 5)
	for {
		grid, err := reader.Next()
		r.labels = reader.Labels()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				r.err = err
			}
			return r
		}
		r.boards = append(r.boards, grid)
	}
}

func readText(text string) reading { return readAll(strings.NewReader(text)) }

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
		{"sheet", "3;;\n2;2;2\n;;\n4;;\n", "2 2 2 / 0 0 0 / 4 0 0", 0},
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
		{"count of lines", "2\n2 2 4 0 8\n2 2 4 0 8\n", a + "|" + a, 0},
		{"count and titles", "2\nCase 1\n1\n4\nCase 2\n2\n2 4\n0 8\n", "4|" + a, 2},
		{"the judge wins", "1\n2\n2\n2 4\n0 8\n", "2|" + a, 0},
		{"the judge wins with 1s", "1\n1\n1\n1\n", "1|1", 0},
		{"the judge wins over lines", "2\n1 2\n1 4\n", "1 2 / 1 4", 0},
		{"comments and a title", "# mine\n#2\n# 2 4\n\n## 0 8\n# => 8\n", a, 2},
		{"a board commented out", "// 1\n// 4\n2\n2 4\n0 8\n", a, 2},
		{"table with an empty first row", "\t\t\n2\t\t2\n\t4\t\n", "0 0 0 / 2 0 2 / 0 4 0", 0},
		{"table of boards on a line", "1,2\n1,4\n", "1 2 / 1 4", 0},
		{"tabs that pad", "2\n2\t\t4\n0\t8\n\n\t2\n\t2\t4\n\t0\t8\n", a + "|" + a, 0},
		{"sheet without its last row", "2,,2\n,8,\n", "2 0 2 / 0 8 0 / 0 0 0", 0},
		{"sheet without its last column", "2\t4\n8\t8\n2\t\n", "2 4 0 / 8 8 0 / 2 0 0", 0},
		{"trailing separators", ";;;\n2;;;\n;2;;\n", "0 0 0 / 2 0 0 / 0 2 0", 0},
		{"an empty sheet among others", "2,4\n,8\n\n,\n,\n\n2,4\n,8\n", a + "|0 0 / 0 0|" + a, 0},
		{"decimal commas", "2,00;4,00\n;8,00\n\n\"2,0\",\"4,0\"\n,\"8,0\"\n", a + "|" + a, 0},
		{"thousands", "2,048\t\n1,048,576\t2\n\n\"4,096\",2\n,2\n", "2048 0 / 1048576 2|4096 2 / 0 2", 0},
		{"objects on a line", `[{"id":1,"board":[[2,4],[0,8]]},{"id":2,"board":[[4]],"moves":["up"]}]`, a + "|4", 0},
		{"two boards in an object", `{"now":[[2,4],[0,8]],"before":[[4]]}`, a + "|4", 0},
		{"an object with the right depth", `{"board":[[2,4],[0,8]],"depth":5}`, a, 0},
		{"marks in strings", "{\"url\":\"a//b # /*\",\"board\":[[2,4],[0,8]]}\n('#1', [[4]]) # it's [[2]]\n", a + "|4", 0},
		{"marks that start no comment", "Case #1: [[2,4],[0,8]]\nsee http://a.b and in/*.txt\n1\n4\n", a + "|4", 1},
		{"a board in a block comment", "/*\n1\n2\n*/\n[[2,4], /* [2,2], */\n[0,8]] /* [[2]]\n[[8]] */ [[4]]\n", a + "|4", 4},
		{"named rows", "let b = vec![vec![2, 4], vec![0, 8]];\nvar b = List.of(List.of(2, 4), List.of(0, 8));\n", a + "|" + a, 0},
		{"code that is no list of rows", "seen = [[0] * n for _ in range(n)]\nnp.zeros((4, 4))\nif ((1 << n) > 2)\n1\n4\n", "4", 3},
		{"strings in a list", `["2\n2 4\n0 8", "1\n4"]`, a + "|4", 0},
		{"Markdown with an empty heading", "| | | |\n|-|-|-|\n| 2 | | 2 |\n| 2 | 4 | |\n| 8 | 16 | |\n", "2 0 2 / 2 4 0 / 8 16 0", 0},
		{"what explain prints", "1. left\n 2  4*\n .  8\n", a, 1},
		{"the judge's sample", "예제 입력 1\n2\n2 4\n0 8\n예제 출력 1\n8\n예제 입력 2\n1\n4\n정답\n4\n", a + "|4", 4},
		{"answers after a count", "2\n1\n4\n2\n2 4\n0 8\nOutput:\n4\n8\n", "4|" + a, 1},
		{"an N after an answer", "1\n4\n정답 4\n2\n2 4\n0 8\nanswer: 8\n1\n4\n", "4|" + a + "|4", 2},
		{"a call", "best(2, [[2.0, 4.0], [0., 8.]], depth=5)", a, 0},
		{"a declaration", "int cells[21][21];\n/* 2\n2 4\n0 8 */\n", a, 1},
		{"a string", "solve(\"2\\r\\n2\\t4\\r\\n0\\t8\\r\\n\");", a, 0},
		{"JSON of strings", "[\n[\n\"2\",\n\"4\"\n],\n[\n\"0\",\n\"8\"\n]\n]\n", a, 0},
		{"words that stay labels", "answer = \"8\"\n`8`\n1.\n2 4\n0 8\n\na b 2\nc 2 d\n2 e e\n\n1\n4\n", a + "|4", 5},
		{"code around a board", "int main() {\nfor (;;i++) {\n1)\n3;;\n2;2;2\n4;;4\n8;16;1\n1 2 three\n|\n", "2 2 2 / 4 0 4 / 8 16 1", 3},
		{"labels", "예제 (1)\n```\n2\n2 4\n0 8\n```\n-> 8\n2)\n\xb4\xe4: [8]\nN = 1\n1\n4\n", a + "|4", 5},
		{"null for empty", "[[2, 4], [null, 8]]\n[[2, 4], [None, 8]]\n", a + "|" + a, 0},
		{"numpy.savetxt", "2.000e+00 4.000e+00\n0.000e+00 8.000e+00\n", a, 0},
		{"CR CR LF", "2,4\r\r\n,8\r\r\n", a, 0},
		{"a drawn grid", "+---+---+\n| 2 | 4 |\n+---+---+\n|   | 8 |\n+---+---+\n", a, 0},
		{"a box", "┌─┬─┐\n│2│4│\n├─┼─┤\n│0│8│\n└─┴─┘\n", a, 0},
		{"YAML", "board:\n  - [2, 4]\n  - [0, 8]\n", a, 1},
		{"C#", "var b = new[] {\n new[] { 2, 4 },\n new[] { 0, 8 },\n};\n", a, 0},
		{"a pytest table", "@mark(\"board,want\", [\n ([[2, 4], [0, 8]], 8),\n (\n [[4]],\n 64,\n ),\n])\n", a + "|4", 2},
		{"input in a string", `{"id": "7", "input": "2\n2 4\n0 8\n", "output": "8\n"}`, a, 0},
		{"a string without its quotes", `2\n2 4\n0 8`, a, 0},
		{"strings of rows on a line", `["1", "4", "2", "2 4", "0 8"]`, "4|" + a, 0},
		{"long rows as Node.js prints them", "[\n 2,\n 4\n]\n[\n 0,\n 8\n]\n", a, 0},
		{"an answer that could be the N of a margin", "1\n4\nanswer\n2\n\n,\n2,4\n,8\n", "4|" + a, 1},
		{"a bare answer", "2\n2 4\n0 8\n\n64\n1\n4\n", a + "|4", 1},
		{"a Markdown heading that counts", "| 1 | 2 |\n|---|---|\n| 2 | 4 |\n| 0 | 8 |\n", a, 0},
		{"1×1 boards in calls", "a = List.of(List.of(4));\nb = vec![vec![4]];\nc = ((4,),)\n", "4|4|4", 0},
		{"boards below a solution", "int seen[21][21] = {{0}};\nint d[4][2] = {\n{0, 1},\n{1, 0},\n{0, -1},\n{-1, 0}};\n" +
			"return max(go(0, 0), best[a[1]]);\n/*\n2\n2 4\n0 8\n*/\n", a, 3},
		{"a list of 0 and 1 alone", "b = [[0, 1], [1, 0]]\n# no board here\n", "0 1 / 1 0", 1},
		{"sheets an empty row apart", "2,2\n4,4\n,\n,8\n,2\n", "2 2 / 4 4|0 8 / 0 2", 0},
		{"sheets under their N", "2;\n2;2\n;\n2;\n8;\n;4\n", "2 2 / 0 0|8 0 / 0 4", 0},
		{"a square whose first row could be N", "2,,\n2,4,\n8,16,\n", "2 0 0 / 2 4 0 / 8 16 0", 0},
		{"a sheet with a title and a margin", "Board,\n,\n2,4\n,8\n" + strings.Repeat(",\n", 5000), a, 1},
		{"a sheet with its answer named", "2,4\n,8\nanswer,8\n", a, 1},
	} {
		got := readAll(iotest.OneByteReader(strings.NewReader(c.input)))
		if got.err != nil || !reflect.DeepEqual(got.boards, parseBoards(c.want)) || got.labels != c.labels {
			t.Errorf("%s: got %+v", c.name, got)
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
		{"3\n2;;2;4;8\n", 0, "2: row 1 has 5 cells"},
		{"3\n2,2,2,\n4,4,\n8,8,8,\n", 0, "3: a field is empty"},
		{"2\n2\t2\t\n4\t\n", 0, "3: a field is empty"},
		{"\n3\n2 2 2\n", 0, "2: the board that starts here has 1 row, but N is 3"},
		{"2\n2 2\n2\n2 2\n2 2\n", 0, "3: row 2 has 1 cell"},
		{"2\n2 two\n2 2\n", 0, `2: "2 two" is no row`},
		{"2\nwell\n2 2\n2 2\n", 0, `2: "well" is no row`},
		{"[[2]]\n[[2, x], [2, 2]]\n", 1, `2: "[[2, x], [2, 2]]" does not fit a list`},
		{"[[2, 2],\n[4, 4],\n[8, x]]\n", 0, `3: "[8, x]]" does not fit a list`},
		{"b = [[0] * 2, [2, 4]]\n", 0, `1: "[[0] * 2, [2, 4]]" does not fit a list`},
		{"[[2]]\n{\"board\": [[2,", 1, "2: this list is never closed"},
		{"[" + strings.Repeat("[2, 2],", 21) + "]", 0, "1: this list has over 20 rows"},
		{"dirs = [(0,1),(1,0)]\n# 2\n# 2 2\n# 4 4\n", 0, "1: this list could be a board, or code"},
		{"1 1\n", 0, "1: this could be a 1×1 board, or half"},
		{"2 x\nx 4\n", 0, `1: these lines look like rows of a board, but "x"`},
		{"_ _\n2 _\n", 0, `1: these lines look like rows of a board, but "_"`},
		{"2 2 2 4 4\n8 8 8 8 8\n", 0, "1: the board that starts here has 2 rows, but N is 5"},
		{"2\n2 2 4 4\n2 2 4 4\n2 2 4 4\n", 0, "2: row 1 has 4 cells, but N is 2"},
		{"board,,2,\n2,,,4\n,2,,\n,,2,\n8,,,\n", 0, `1: "board,,2," looks like a row of the sheet`},
		{"2,4\n,8\n64,\n", 0, "1: this sheet could be one 3×3 board, or a 2×2 board and its answer; write N above"},
		{"2,4,64\n,8,\n", 0, "1: this sheet could be one 3×3 board, or a 2×2 board and its answer"},
		{"2,2\n4,4\n8,8\n,2\n", 0, "1: this sheet could be one 4×4 board, or several smaller boards"},
		{"2,4,,2,4\n,8,,,8\n", 0, "1: this sheet could be one 5×5 board, or several smaller boards"},
		{"2,4,\n,8,\n2,,2\n4,4,\n,8,2\n", 0, "1: this sheet could be one 5×5 board, or several smaller boards"},
		{"2,2,2\n4,0,4\n", 0, "1: this sheet could be one 3×3 board, or a 2×2 board with cells too many"},
		{"2,,,\n8,,,4\n4,,2,\n", 0, "1: this sheet could be one 4×4 board, or a board under its N, 2,"},
		{"2,2\n" + strings.Repeat("4,\n", 500), 0, "1: this sheet has over 20 rows"},
		{`{"board":[[2]],"depth":5.5}`, 0, "1: this object names depth 5.5"},
		{"2 x\n2 2\n", 0, "2: the board that starts here has 1 row, but N is 2; write every row, with only numbers"},
		{"2e1 2\n2 2\n", 0, "1: column 1: 2e1 is not a tile"},
		{"[[2, 2],\n [2,\n", 0, "1: this list is never closed"},
		{"[[2, 2, 2], [4, 4, 4]]\n[[2, 2, 2], [4, 4, 4]]", 0, "1: the board that starts here has 2 rows"},
		{"2\n[[2, 2]]\n[[4, 4]]", 0, "2: the board that starts here has 1 row"},
		{"[2]\n", 0, "1: one number in brackets"},
		{"2\n2 2\n2 12\n", 0, "3: column 2: 12 is not a tile"},
		{"2 -2\n2 2\n", 0, "1: column 2: -2 is not a tile"},
		{"1\n2.5\n", 0, "2: column 1: 2.5 is not a tile"},
		{"1\n1.024\n", 0, "2: column 1: 1.024 is not a tile"},
		{",1,2\n1,2,4\n2,0,8\n", 0, "1: this sheet could be one 3×3 board, or a 2×2 board with its rows or columns numbered"},
		{"1\n8\n\n2 _ 2\n4 4 x\n- 8 8\n\n1\n8\n", 1, `4: these lines look like rows of a board, but "_" is no tile`},
		{"2 2 _ 4 4\n2 2 2 4 4\n" + strings.Repeat("2 4 4 4 _\n", 3), 0, "1: these lines look like rows of a board"},
		{",0,1\n0,2,4\n1,0,8\n", 0, "1: this sheet could be one 3×3 board, or a 2×2 board with its rows or columns numbered"},
		{"0,1\n2,4\n0,8\n", 0, "1: this sheet could be one 3×3 board, or a 2×2 board with its rows or columns numbered"},
		{",A,B\n1,2,4\n2,0,8\n", 0, "2: this sheet could be one 3×3 board, or a 2×2 board with its rows or columns numbered"},
		{"8\t\t4\n4\t8\n", 0, "2: a field is empty"},
		{"\t\t2\n\t4\n\t4\n", 0, "3: a field is empty"},
		{"2,x,2\n2,2,2\n4,4,4\n", 0, `1: "2,x,2" looks like a row of the sheet`},
		{"2,2,2\n4,4,4\n2,2,#N/A\n", 0, `3: "2,2,#N/A" looks like a row of the sheet`},
		{`{"board":[[2]],"play":["up"]}`, 0, "1: this object has moves to play"},
		{`{"board":[[2]],"depth":3}`, 0, "1: this object names depth 3, but the depth comes from --depth"},
		{"1\n32\n/*\n1\n8\n", 1, "5: the input ends inside a comment"},
		{"[[2, 2], [4, 4]]\n[[2, 2], [4, 3]]\n", 1, "2: column 2: 3 is not a tile"},
		{"{\"moves\":\n[\n4,\n2\n]}", 0, "2: the board that starts here has 1 row"},
		{"1\n2 left\n4 4\n8 0\n", 0, "2: a direction follows N"},
		{"2\n2 2\n2 2\ninput\n8\n", 1, "5: 8 stands alone"},
		{"1\n2097152\n", 0, "2: column 1: 2097152 is not a tile"},
		{"1\n18446744073709551618\n", 0, "2: column 1: 18446744073709551618 is not a tile"},
		{"21\n2 2\n", 0, "1: N is 21"},
		{"99999999999999999999\n", 0, "1: N is 99999999999999999999"},
		{"0\n", 0, "1: N is 0"},
		{strings.Repeat("2 ", 5000), 0, "1: this row has 5000 cells"},
		{"2 2\n2 2\n4 4\n4 4\n", 0, "3: the rows from line 1 have 2 cells"},
		{"2\n2 2\n2 2\n4 4\n4 4\n", 1, "4: this row is one too many"},
		{"2\n2 2\n2 2\n8\n1\n2\n", 1, "4: 8 stands alone"},
		{"2\n2 2\n2 2\n8\n", 1, "4: 8 stands alone"},
		{"2 2\n2 2\n64\n", 1, "3: 64 stands alone"},
		{"3\n1\n2\n1\n4\n", 2, "1: this line announces 3 boards"},
		{"2\n1\n2\n1\n4\n1\n8\n", 2, "6: there is more"},
		{strings.Repeat("2 0 0 4 4\n", 5), 0, "1: this could be one 5×5 board, or 5 boards of 2×2"},
		{"1\n32\n" + strings.Repeat(" ", MaxLineBytes+1) + "\n", 1, "3: the line is longer than 16 MiB"},
	} {
		got := readText(c.input)
		if got.err == nil || !strings.HasPrefix(got.err.Error(), c.want) || len(got.boards) != c.boards {
			t.Errorf("%.60q: got %d boards and %v, want %d and %s", c.input, len(got.boards), got.err, c.boards, c.want)
		}
	}
}

func TestWhatProgramsWriteDoesNotWaitForMore(t *testing.T) {
	for _, text := range []string{
		"1\n32\n", "2\n2 2\n4 4\n", "2\r2 2\r4 4\r", "2\r\n2 2\r\n4 4\r\n", "2\n2\t2\n4\t4\n",
		"[[2,2],[4,4]]\n", "[[2]]\n", "{\"board\": [[2, 2], [4, 4]], \"id\": 1}\n", "[[[2,2],[4,4]]]\n",
	} {
		for boards := 1; boards <= 3; boards++ {
			tooFar := readerFunc(func([]byte) (int, error) {
				t.Errorf("%q: read past board %d", text, boards)
				return 0, io.EOF
			})
			reader := NewReader(io.MultiReader(strings.NewReader(strings.Repeat(text, boards)), tooFar), 5)
			for range boards {
				if _, err := reader.Next(); err != nil {
					t.Error(err)
				}
			}
		}
	}
}

// Work that grew faster than the input would show in what is allocated, as each stage copies its text.
func TestAListOfManyBoardsIsReadInLinearSpace(t *testing.T) {
	allocated := func(boards int) uint64 {
		text := "[" + strings.Repeat(`{"board":[[2,4],[0,8]]}, /* # */ `, boards) + "]"
		return testboards.Allocated(func() {
			if got := readText(text); len(got.boards) != boards || got.err != nil {
				t.Errorf("%d of %d boards, and %v", len(got.boards), boards, got.err)
			}
		})
	}
	if few, many := allocated(2000), allocated(16000); many > 16*few {
		t.Errorf("8 times the boards took %d times the bytes", many/few)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, n := range []int{4, 20} {
		var judge, lists string
		for _, grid := range family.Random[0].Take(n, 500, 1) {
			judge += Format(grid)
			lists += strings.ReplaceAll(fmt.Sprintln(grid), " ", ", ")
		}
		for _, form := range [][2]string{{"judge", judge}, {"lists", lists}, {"named", strings.ReplaceAll(lists, "[[", "board = [[")}, {"titled", strings.ReplaceAll("\n"+judge, fmt.Sprintf("\n%d\n", n), fmt.Sprintf("\nCase #1:\n%d\n", n))}} {
			b.Run(fmt.Sprint(form[0], "-", n), func(b *testing.B) {
				reader := NewReader(endless(form[1]), 5)
				for range b.N {
					if _, err := reader.Next(); err != nil {
						b.Fatal(err)
					}
				}
			})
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
	if err := readAll(endless("2222222")).err; err == nil || !strings.Contains(err.Error(), "16 MiB") {
		t.Errorf("an endless line gives %v", err)
	}
	for _, text := range []string{"2\n2 2\n4 4\n", "2\n2\t2\n4\t4\n", "2,2\n4,\n\n", "title\n[[2,2],[4,4]]\n"} {
		reader := NewReader(endless(text), 5)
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
