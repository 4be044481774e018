package trace

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/words"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
	"github.com/max2048/max2048/solver"
)

// A program is a search that notes what it prints.
type program struct {
	depth int
	move  func(Board, bitboard.Direction) Board // nil for the right one
	skips func(made int, d bitboard.Direction) bool
	shows func(made int) bool // nil to print after every move

	printed []Board
	best    int
}

func (p *program) search(board Board, made int) {
	p.best = max(p.best, board.largest())
	for _, d := range bitboard.Directions() {
		if made == p.depth || (p.skips != nil && p.skips(made, d)) {
			continue
		}
		next := board.move(d)
		if p.move != nil {
			next = p.move(board, d)
		}
		if p.shows == nil || p.shows(made+1) {
			p.printed = append(p.printed, next)
		}
		p.search(next, made+1)
	}
}

// traceOf runs a program that should search three moves.
func traceOf(p program, start Board) Trace {
	p.search(start, 0)
	right, _ := solver.Search(context.Background(), start, 3, solver.Options{Moves: true})
	return Trace{Start: start, Depth: 3, Right: right.Tile, Winning: right.Moves, Printed: p.printed, IsWhole: true, Answer: int64(p.best)}
}

func describe(t Trace) string {
	var w words.Writer
	if finding := t.Find(); finding != nil {
		finding.Describe(&w)
		if !strings.HasPrefix(w.String(), finding.Name()+": ") {
			return "the text lacks the name " + finding.Name()
		}
	}
	return w.String()
}

func twice(b Board, d bitboard.Direction) Board      { return b.move(d).move(d) }
func onlyLast(made int) bool                         { return made == 3 }
func neverVertical(_ int, d bitboard.Direction) bool { return isVertical(d) }

func TestADoubleMergeIsDrawnBesideTheRightMove(t *testing.T) {
	got := describe(traceOf(program{depth: 3, move: twice}, testboards.Parse("2 2 4 8 / 0 0 0 16 / 0 0 0 0 / 0 0 0 0")))
	want := `
The nearest right move starts from the input:
   2  2  4  8  <
   0  0  0 16
   0  0  0  0
   0  0  0  0
The move left makes:
   4  4  8  0  <
  16  0  0  0
   0  0  0  0
   0  0  0  0
Your program printed, as number 1:
   8  8  0  0  <
  16  0  0  0
`
	if !strings.HasPrefix(got, "impossible-board") || !strings.Contains(got, "one move did the work of two") || !strings.Contains(got, want) {
		t.Error(got)
	}
}

func TestFindings(t *testing.T) {
	needsThree := Board(testboards.Parse("2 2 0 / 0 0 4 / 0 0 8"))
	lowScore := traceOf(program{depth: 3}, needsThree)
	lowScore.Answer = 8
	with := func(t Trace, change func(*Trace)) Trace {
		t.Printed = slices.Clone(t.Printed)
		change(&t)
		return t
	}
	cutOff := func(t *Trace) { t.IsWhole = false }
	loses := func(b Board, d bitboard.Direction) Board {
		next := b.move(d)
		if d == bitboard.Left && b.key() == needsThree.key() {
			next[2][0] = 0
		}
		return next
	}
	turns := func(b Board, d bitboard.Direction) Board { return naive.Transpose(b.move(d)) }
	for name, c := range map[string]struct {
		trace Trace
		want  string
	}{
		"a move too many":           {traceOf(program{depth: 4}, testboards.Parse("2 2 4 8 / 0 0 0 16 / 0 0 0 0 / 0 0 0 0")), "makes too many moves"},
		"a lost tile":               {traceOf(program{depth: 3, move: loses}, needsThree), "The move left makes:"},
		"the same, cut off":         {with(traceOf(program{depth: 3, move: loses}, needsThree), cutOff), "\n  0 0 0  <\n"},
		"a wrong score":             {lowScore, "wrong-score"},
		"a wrong score, cut off":    {with(lowScore, cutOff), ""},
		"only the input":            {with(lowScore, func(t *Trace) { t.Printed = []Board{needsThree} }), ""},
		"a move too few":            {traceOf(program{depth: 2}, needsThree), "board after left, up, as number"},
		"the same, cut off at last": {with(traceOf(program{depth: 2}, needsThree), cutOff), ""},
		"the same, turning":         {traceOf(program{depth: 2, move: turns}, needsThree), "board-never-made"},
		"no vertical move":          {traceOf(program{depth: 3, skips: neverVertical}, needsThree), "  ^\nIt never printed the board that the move up makes"},
		"only the last level":       {with(traceOf(program{depth: 3, shows: onlyLast}, needsThree), func(t *Trace) { t.Answer = 8 }), "wrong-score"},
		"marks of merges":           {with(lowScore, func(t *Trace) { t.Printed[1] = testboards.Parse("1 0 0 / 0 0 0 / 0 0 0") }), ""},
		"exponents":                 {with(traceOf(program{depth: 2}, needsThree), func(t *Trace) { t.Printed = []Board{testboards.Parse("2 0 0 / 2 0 0 / 3 0 0")} }), ""},
		"the middle of a move": {
			with(traceOf(program{depth: 2}, needsThree), func(t *Trace) { t.Printed = []Board{testboards.Parse("4 0 0 / 0 0 4 / 0 0 8")} }),
			"A board that is printed in the middle of a move looks wrong too.",
		},
	} {
		if got := describe(c.trace); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: want %q in\n%s", name, c.want, got)
		}
	}
}

// Whatever a program with right moves prints, no board of it is impossible; and a board that it
// is said never to have made is one that it did not make.
func TestAProgramWithRightMovesGetsNoFalseFinding(t *testing.T) {
	findings := 0
	for i, start := range family.Random[2].Take(3, 300, 1) {
		p := program{depth: 3, skips: func(made int, d bitboard.Direction) bool { return (i/2+made+int(d))%4 < 2+i/2%2 }}
		made := traceOf(p, start).Printed
		p.shows = []func(int) bool{nil, onlyLast}[i%2]
		trace := traceOf(p, start)
		if trace.Answer == int64(trace.Right) {
			continue
		}
		switch finding := trace.Find().(type) {
		case nil:
		case boardNeverMade:
			findings++
			missing := finding.last.board.move(finding.direction).shape()
			if slices.ContainsFunc(made, func(b Board) bool { return b.shape() == missing }) {
				t.Errorf("%v made the board of:\n%s", start, describe(trace))
			}
		default:
			t.Errorf("%v gives:\n%s", start, describe(trace))
		}
	}
	if findings < 20 {
		t.Errorf("only %d findings", findings)
	}
}

func TestBoardsAreReadAsPeoplePrintThem(t *testing.T) {
	const two = "[[[2 0] [4 8]] [[0 2] [4 8]]]"
	for text, want := range map[string]string{
		"2 0\n4 8\n0 2\n4 8\n":                           two,
		"2\t0\t\r\n4\t8\t\r\n\r\n. 2\r\n4 8\r\n":         two,
		"depth 1\n[2, 0]\n[4, 8]\n2\n[0, 2]\n[4, 8]\n":   two,
		"1 [[2, 0], [4, 8]]\nleft: [[0, 2], [4, 8]] 8\n": two,
		"1 [[2 0]\n [4 8]]\n[ [ 0, 2 ],\n  [ 4, 8 ] ]\n": two,
		"0 2\n2 0\n4 8\n1 0\n0 2\n4 8\n":                 two,
		"2 0\n4 8\n1 0\n0 2\n4 8\n2 2\n":                 two,
		"3 0\n4 8\n\n":                                   "[[[3 0] [4 8]]]",
		"hello 2 0\n2 0 4\n":                             "[]",
		"2 0\n4 8\n0 2\n\n2 0\n4 8\n":                    "unreadable",
		"depth 1: 2 0\n4 8\n":                            "unreadable",
	} {
		boards, ok := Read(text, 2, true)
		if got := fmt.Sprint(boards); (ok && got != want) || ok == (want == "unreadable") {
			t.Errorf("%q gives %s, %v", text, got, ok)
		}
	}
	if boards, ok := Read("2 0\n4 8\n\n2 0\n4 1", 2, false); len(boards) != 1 || !ok {
		t.Errorf("a text that was cut off gives %v, %v", boards, ok)
	}
}

func TestIsNeverMade(t *testing.T) {
	row := testboards.Parse("2 4 2 / 0 0 0 / 0 0 0")
	if !IsNeverMade(row, 8) || IsNeverMade(row, 4) || IsNeverMade(testboards.Parse("2 2 4 / 0 0 8 / 0 0 0"), 16) {
		t.Fail()
	}
}
