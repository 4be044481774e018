package page

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
	"github.com/max2048/max2048/solver"
)

func TestReplies(t *testing.T) {
	for question, want := range map[string]string{
		`"read", "text": "a:\n1\n2\nb:\n1\n4", "index": 7`:       `{"board":[[4]],"text":"1\n4\n","link":"board=4\u0026depth=0","index":1,"boards":2,"labels":2}`,
		`"line", "text": "up, LEf"`:                              `["up","left"]`,
		`"line", "text": "위 오"`:                                  `["up","right"]`,
		`"line", "text": "left → "`:                              `["left"]`,
		`"line", "text": "left → do"`:                            `["left","down"]`,
		`"line", "text": "left ↑ up"`:                            `character 6: '↑' stands among words`,
		`"read", "text": "{\"board\": [[2]], \"depth\": 3}"`:     `line 1: this object names depth 3, but Moves is 0`,
		`"line", "text": "lex"`:                                  `character 2: 'e' is no move`,
		`"read", "text": "2\n2 2\n4 3"`:                          `line 3: column 2: 3 is not a tile`,
		`"random", "size": 21`:                                   `there is no board of size 21`,
		`"line", "text": ""`:                                     `[]`,
		`"frame", "board": [[0]], "line": ["up"], "step": 1`:     `{"board":[[0]],"largest":0,"slides":[],"wasted":true,"followed":{"Row":0,"Column":0}}`,
		`"solve", "board": [[2,2],[4,0]], "depth": 0`:            `{"tile":4,"moves":[],"exact":true,"shortest":true,"upper_bound":4}`,
		`"solve", "board": [[2]], "depth": 65`:                   `bad depth`,
		`"reach", "board": [[2,2],[4,0]], "depth": 2, "tile": 8`: `{"verdict":"open","line":["left","up"]}`,

		// People have stored links of this form.
		`"open", "text": "board=2.0-0.1048576&depth=10"`: `{"text":"2\n2 0\n0 1048576\n","depth":10}`,
		`"open", "text": "board=2&depth=7&utm_source=x"`: `{"text":"1\n2\n","depth":7}`,
		`"open", "text": "board=2&depth=7)."`:            `{"text":"1\n2\n","depth":7}`,
		`"open", "text": "board=2&depth=2.7"`:            `it is cut short`,
		`"open", "text": "board=2.0-0.1"`:                `it is cut short`,
		`"open", "text": "board=2.0-0&depth=5"`:          `its board is no square`,
		`"open", "text": "board=2.0.0.4-2.2&depth=5"`:    `its board is no square`,
		`"open", "text": "board=3&depth=5"`:              `column 1: 3 is not a tile`,
		`"open", "text": "board=2&depth=65"`:             `its depth must be from 0 to 64`,
	} {
		var q Question
		if err := json.Unmarshal([]byte(`{"topic": `+question+`}`), &q); err != nil {
			t.Fatal(err)
		}
		reply, err := Reply(context.Background(), q, func(any) {})
		got, _ := json.Marshal(reply)
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.HasPrefix(string(got), want) {
			t.Errorf("%s: got %s, want %s", question, got, want)
		}
	}
}

func boardOf(t *testing.T, grid [][]int) bitboard.Board {
	board, err := bitboard.FromGrid(grid)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestEveryBoardOpensFromItsLink(t *testing.T) {
	for n := 1; n <= solver.MaxSize; n++ {
		for _, grid := range append(family.Random[1].Take(n, 5, 1), family.Fill(n, func(int, int) int { return 20 })) {
			if got, err := open(link(grid, 3*n)); got != (opened{boardtext.Format(grid), 3 * n}) || err != nil {
				t.Errorf("%v: got %v, %v", grid, got, err)
			}
		}
	}
}

func TestVerdictsAndHintsAgainstExhaustiveSearch(t *testing.T) {
	const depth = 4
	rng, seen := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	for _, grid := range family.Random[3].Take(4, 300, 1) {
		line := make(bitboard.Line, rng.IntN(depth+3))
		for i := range line {
			line[i] = bitboard.Directions()[rng.IntN(4)]
		}
		counted, best, want := line[:min(len(line), depth)], naive.Solve(grid, depth), "lost"
		now := testboards.Play(grid, counted)
		if naive.Largest(now) == best {
			want = "made"
		} else if naive.Solve(now, depth-len(counted)) == best {
			want = "open"
		}
		var early prospect
		got, err := reach(context.Background(), boardOf(t, grid), line, best, depth, func(soFar any) { early = soFar.(prospect) })
		if want == "open" && (len(early.Line) > depth-len(counted) || naive.Largest(testboards.Play(now, early.Line)) != best) {
			t.Errorf("%v after %v: the first line is %v", grid, line, early.Line)
		}
		seen[want] = true
		if err != nil || got.Verdict != want || want == "open" && naive.Largest(testboards.Play(now, got.Line)) != best {
			t.Errorf("%v after %v: got %v, %v, want %s", grid, line, got, err, want)
		}
	}
	if len(seen) != 3 {
		t.Error("the boards gave only", seen)
	}
}

func TestAStoppedSearchClaimsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	board := boardOf(t, family.Random[0].Take(20, 1, 1)[0])
	if s, err := solve(ctx, board, 30, func(any) {}); err != nil || s.Shortest || s.Tile >= s.UpperBound || s.FirstMoves.Up.Exact {
		t.Errorf("%v, %v", s, err)
	}
	if p, err := reach(ctx, board, nil, 65536, 30, nil); err != nil || p.Verdict != "unknown" {
		t.Errorf("%v, %v", p, err)
	}
}

func TestPastedCases(t *testing.T) {
	testboards.CheckPasted(t, "../../max2048/testdata/pasted", func(path string) (answers []int, notes string, err error) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for index, boards := 0, 1; index < boards; index++ {
			r, err := read(string(text), index, 5, nil)
			if err != nil {
				return nil, testboards.WholeText, errors.New(strings.TrimPrefix(err.Error(), "line "))
			}
			answers, boards = append(answers, naive.Solve(r.Board, 5)), r.Boards
			notes = strings.Repeat("label", r.Labels)
		}
		return answers, notes, nil
	})
}

func TestAnEditChangesOnlyItsBoard(t *testing.T) {
	for text, want := range map[string]string{
		"a = [[2, 2], [4, 0]]\n# again\nb = [[2, 2], [4, 0]]\n": "a = [[2, 2], [4, 0]]\n# again\nb = [[2, 64], [4, 0]]\n",
		"2\n2 2\n2 2\n2\n2 2\n2 2\n":                            "2\n2 2\n2 2\n2\n2 64\n2 2\n",
		"1\n8\n\n2 .\n. 4\n":                                    "1\n8\n\n2 64\n. 4\n",
		"A,\n2,\n,4\n\nB,\n2,\n,4\n":                            "A,\n2,\n,4\n\nB,\n2,64\n,4\n",
		"[[2]]\nb = [[2, None], [None, 4]]\n":                   "[[2]]\nb = [[2, 64], [None, 4]]\n",
		"1\n8\nB\n\t\t2\n\t4\t2\n8\t\t\n":                       "1\n8\nB\n\t64\t2\n\t4\t2\n8\t\t\n",
		"1\n8\nB\n\"1,024\";2\n;4\n":                            "1\n8\nB\n\"1,024\";64\n;4\n",
	} {
		if got, err := read(text, 1, 5, map[int]string{0: "3", 1: " 64"}); got.Edited != want || !slices.Equal(got.BadCells, []int{0}) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
}

func TestAnyEditOfASheetKeepsTheTitlesAndTheOtherBoards(t *testing.T) {
	const first, last = "First,,\n2,,4\n,8,\n2,2,2\n\nSecond,,\n", "\nThird,,\n,,4\n,8,\n2,,\n"
	for _, sheet := range []string{"2,,4\n,8,\n,2,2\n", "2,,2\n,8,4\n"} {
		for cell := range 9 {
			for typed, tile := range map[string]int{"": 0, "64": 64} {
				got, err := read(first+sheet+last, 1, 5, map[int]string{cell: typed})
				text := cmp.Or(got.Edited, first+sheet+last)
				again, _ := read(text, 1, 5, nil)
				if err != nil || again.Board[cell/3][cell%3] != tile || !strings.HasPrefix(text, first) || !strings.HasSuffix(text, last) {
					t.Errorf("%q in cell %d gives %q, %v", typed, cell, text, err)
				}
			}
		}
	}
}

func TestEveryErrorThatAPersonCanCauseIsInKoreanToo(t *testing.T) {
	for _, q := range []Question{
		{Topic: "read", Text: "2\n2 2\n4 3"}, {Topic: "read"}, {Topic: "read", Text: `{"board": [[2]], "play": []}`},
		{Topic: "read", Text: `{"board": [[2]], "depth": 3}`}, {Topic: "line", Text: "?"}, {Topic: "line", Text: "위 ↑ 위"},
		{Topic: "open", Text: "board=3&depth=5"}, {Topic: "open", Text: "board=2&depth=99"}, {Topic: "open", Text: "board=2.2&depth=1"},
	} {
		_, err := Reply(context.Background(), q, nil)
		if p := ProblemOf(err); regexp.MustCompile(`[a-z]`).MatchString(p.Korean) || strings.Contains(p.English, "--") || p.English != err.Error() {
			t.Errorf("%+v: %+v", q, p)
		}
	}
}

func TestTheFollowedTileIsPartOfTheLargest(t *testing.T) {
	board := boardOf(t, testboards.Parse("8 0 0 / 0 0 0 / 0 4 4"))
	line := bitboard.Line{bitboard.Right, bitboard.Down, bitboard.Left}
	for step, want := range []bitboard.Cell{{Row: 2, Column: 2}, {Row: 2, Column: 2}, {Row: 2, Column: 2}, {Row: 2}} {
		if got := frameAt(board, line, step).Followed; got != want {
			t.Errorf("after %d moves: %v", step, got)
		}
	}
}

func TestASeekerGivesEachTilesLineOnce(t *testing.T) {
	board := boardOf(t, testboards.Parse("2 2 4 / 0 0 8 / 0 0 0"))
	seeker := lineSeeker{board: board, depth: 5, began: time.Now().Add(-time.Hour), tile: 8}
	if line := seeker.lineTo(context.Background(), 16); after(board, line).Largest() != 16 || seeker.lineTo(context.Background(), 16) != nil {
		t.Error(line)
	}
}

func TestARandomBoardNeedsMoves(t *testing.T) {
	for n := 2; n <= solver.MaxSize; n++ {
		text, _ := random(n, 5)
		if r, err := read(text, 0, 5, nil); err != nil || naive.Solve(r.Board, 3) == naive.Largest(r.Board) {
			t.Errorf("%s %v", text, err)
		}
	}
}
