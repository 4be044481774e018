package bitboard_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/testboards"
)

func TestABoardReadsBackFromItsTexts(t *testing.T) {
	testboards.Check(t, 100, func(t *rapid.T) {
		grid := testboards.Grid(rapid.IntRange(1, bitboard.MaxSize).Draw(t, "n"), 0, 20).Draw(t, "grid")
		board := must(t, grid)
		var back bitboard.Board
		data, _ := json.Marshal(board)
		if rows, _ := json.Marshal(grid); string(data) != string(rows) || json.Unmarshal(data, &back) != nil || back != board {
			t.Fatalf("%s reads back as %v", data, back)
		}
		aligned := strings.Split(board.Aligned(), "\n")
		if must(t, testboards.Parse(strings.ReplaceAll(strings.Join(aligned, "/"), ".", "0"))) != board ||
			slices.ContainsFunc(aligned, func(row string) bool { return len(row) != len(aligned[0]) }) {
			t.Fatalf("it is aligned as\n%s", board.Aligned())
		}
	})
}

func TestBoardJSON(t *testing.T) {
	before := must(t, testboards.Parse("8"))
	for _, c := range []struct {
		data  string
		want  bitboard.Board
		kind  error
		place string
	}{
		{"{ }", bitboard.Board{}, nil, ""},
		{"null", before, nil, ""},
		{" [ [ 1 ] ] ", must(t, testboards.Parse("1")), nil, ""},
		{"[]", before, bitboard.ErrShape, "0 rows"},
		{`{"rows":[[2]]}`, before, bitboard.ErrShape, "list of rows"},
		{"[2,2]", before, bitboard.ErrShape, "list of rows"},
		{"[[2,2],null]", before, bitboard.ErrShape, "row 2"},
		{"[[2,2],[null,2]]", before, bitboard.ErrTile, "row 2, column 1: null"},
		{`[["2"]]`, before, bitboard.ErrTile, "row 1, column 1"},
		{"[[2.5]]", before, bitboard.ErrTile, "2.5"},
		{"[[8.0]]", before, nil, ""},
		{"[[2e0,0.0],[0,4]]", must(t, testboards.Parse("2 0 / 0 4")), nil, ""},
		{"[[2.0000000000000000001]]", before, bitboard.ErrTile, "2.000"},
		{"[" + strings.Repeat("[2],", 99) + "[2]]", before, bitboard.ErrShape, "100 rows"},
		{"[[" + strings.Repeat("2,", 20_000) + "2]]", before, bitboard.ErrShape, "over 10000 items"},
		{"[[6]]", before, bitboard.ErrTile, "6"},
	} {
		got := before
		if err := json.Unmarshal([]byte(c.data), &got); got != c.want || !errors.Is(err, c.kind) || !strings.Contains(fmt.Sprint(err), c.place) {
			t.Errorf("%s: got %v, %v", c.data, got, err)
		}
	}
	if data, err := json.Marshal(bitboard.Board{}); string(data) != "{}" {
		t.Errorf("the zero board is %s, %v", data, err)
	}
}

func TestParseLine(t *testing.T) {
	want := bitboard.Line{bitboard.Up, bitboard.Down, bitboard.Left, bitboard.Right}
	for _, text := range []string{
		"UDLR", "u d,l;r", "up, down, left, right.", "Up DOWN lEfT Right\n", "[up down left right]", `["up","down","left","right"]`,
		"상하좌우", "위 아래 왼쪽 오른쪽", "\ufeff위쪽,\u00a0아래쪽, 왼, 오른", "↑↓←→", "↑, ↓, ←, →",
		"up → down → left → right", "U→D→L→R", "위 → 아래 → 왼쪽 → 오른쪽",
	} {
		if got, err := bitboard.ParseLine(text); !slices.Equal(got, want) || err != nil {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, place := range map[string]string{
		"LX": "character 2: 'X'", "상하좋우": "character 3: '좋'", "up 2": "character 4", "l\xff": "character 2", "lower": "character 2",
		"left ← up": "character 6", "→ up": "character 1", "up →": "character 4", "left, →, up": "character 7",
		"left → → up": "character 6", "← left, ↑ up": "character 1",
	} {
		if got, err := bitboard.ParseLine(text); got != nil || !errors.Is(err, bitboard.ErrMove) || !strings.HasPrefix(err.Error(), place) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestALineReadsBackFromItsTexts(t *testing.T) {
	testboards.Check(t, 100, func(t *rapid.T) {
		all := bitboard.Directions()
		line := bitboard.Line(rapid.SliceOf(rapid.SampledFrom(all[:])).Draw(t, "line"))
		text, _ := line.MarshalText()
		list, _ := json.Marshal(line)
		quoted, _ := json.Marshal(line.String())
		back := []bitboard.Line{{9}, {9}, {9}}
		if err := errors.Join(back[0].UnmarshalText(text), json.Unmarshal(list, &back[1]), json.Unmarshal(quoted, &back[2])); err != nil ||
			slices.ContainsFunc(back, func(got bitboard.Line) bool { return !slices.Equal(got, line) }) {
			t.Fatalf("got %v, %v", back, err)
		}
	})
}

func TestAnArrowInAListOfMovesIsAMove(t *testing.T) {
	var line bitboard.Line
	if err := json.Unmarshal([]byte(`["left", "→", "up"]`), &line); err != nil || line.String() != "left, right, up" {
		t.Errorf("got %v, %v", line, err)
	}
}

func TestBadLines(t *testing.T) {
	_, textErr := bitboard.Line{4}.MarshalText()
	_, jsonErr := json.Marshal(bitboard.Line{0, 4})
	if !errors.Is(textErr, bitboard.ErrMove) || !errors.Is(jsonErr, bitboard.ErrMove) {
		t.Errorf("a fifth direction gives %v and %v", textErr, jsonErr)
	}
	for _, data := range []string{`"x"`, `["up","x"]`, `[1]`, `["up",null]`, `7`} {
		line := bitboard.Line{bitboard.Down}
		if err := json.Unmarshal([]byte(data), &line); !errors.Is(err, bitboard.ErrMove) || line.String() != "down" {
			t.Errorf("%s: got %v, %v", data, line, err)
		}
	}
}
