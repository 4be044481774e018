package mistake

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/words"
	"github.com/max2048/max2048/solver"
)

// Show writes the mistake itself. The model must be wrong on the board.
func (m *Model) Show(w *words.Writer, grid [][]int, right int) {
	wrong := m.Answer(grid, right)
	if m.slide != nil {
		m.showSlide(w)
		if wrong > right {
			w.Line(words.Phrase{
				En: "With that mistake, this line makes %d on the board above: %v.",
				Ko: "이 실수가 있으면 위 보드에서 다음 경로로 %d이(가) 나옵니다: %v.",
			}, wrong, words.Moves(m.shortestTo(grid, wrong)...))
		}
		return
	}
	if only := m.onlyLine(); len(only) > 0 {
		w.Line(words.Phrase{En: "The one line that counts is: %v.", Ko: "반영되는 단 하나의 경로: %v."}, words.Moves(only...))
	}
	switch line := shortestRightLine(grid, max(right, wrong)); {
	case wrong > right:
		w.Line(words.Phrase{
			En: "It finds %d, but that takes %d moves: %v.",
			Ko: "%d을(를) 찾았지만, 그러려면 %d번 움직여야 합니다: %v.",
		}, wrong, len(line), words.Moves(line...))
	case len(line) == 0:
		w.Line(words.Phrase{
			En: "It misses the %d that is on the board before any move.",
			Ko: "움직이기 전부터 보드에 있는 %d을(를) 놓칩니다.",
		}, right)
	default:
		w.Line(words.Phrase{
			En: "It misses the line that makes %d: %v.",
			Ko: "%d을(를) 만드는 경로를 놓칩니다: %v.",
		}, right, words.Moves(line...))
	}
}

// ReadsLike reports whether two models would get the same report, so that it is no use to tell them apart.
func (m *Model) ReadsLike(other *Model) bool {
	return m.Kind == other.Kind && m.Depth == other.Depth && m.in == other.in &&
		slices.Equal(m.onlyLine(), other.onlyLine()) && m.Example() == other.Example()
}

// shortestRightLine takes a legal board, and a tile that right moves make on it.
func shortestRightLine(grid [][]int, tile int) bitboard.Line {
	board, err := bitboard.FromGrid(grid)
	if err != nil {
		panic(err)
	}
	line, _, err := solver.FewestMoves(context.Background(), board, tile, solver.MaxDepth, solver.Options{})
	if err != nil {
		panic(err)
	}
	return line
}

// onlyLine returns the line that the model plays, if it plays no other.
func (m *Model) onlyLine() (line bitboard.Line) {
	if m.Kind != overwritesBest && m.Kind != playsOneLine {
		return nil
	}
	for previous := noMove; len(line) < m.Depth; previous = line[len(line)-1] {
		for _, d := range m.order {
			if !m.skip(d, previous, nil, nil) {
				line = append(line, d)
			}
		}
	}
	return line
}

// shortestTo returns a shortest line by which the model makes a tile, as it must.
func (m *Model) shortestTo(grid [][]int, tile int) bitboard.Line {
	shallow := *m
	for shallow.Depth = 0; ; shallow.Depth++ {
		if s := shallow.search(grid); s.best >= tile {
			return s.toBest
		}
	}
}

// Example shows a mistake in the move on one row, in English. It is empty for any other mistake.
func (m *Model) Example() string {
	var w words.Writer
	if m.slide != nil {
		m.showSlide(&w)
	}
	return w.String()
}

func (m *Model) showSlide(w *words.Writer) {
	d := append(m.Directions(), bitboard.Left)[0]
	which := words.Phrase{En: "A row", Ko: "행"}
	if d >= bitboard.Up {
		which = words.Phrase{En: "A column, from the top,", Ko: "열(위에서부터)"}
	}
	if m.fromLine > 0 {
		w.Line(words.Phrase{En: "%s that moves %v, after the first %d:", Ko: "%s 하나를 움직일 때 (%v, 처음 %d줄 다음부터):"}, which, words.Moves(d), m.fromLine)
	} else {
		w.Line(words.Phrase{En: "%s that moves %v:", Ko: "%s 하나를 움직일 때 (%v):"}, which, words.Moves(d))
	}

	before, right, wrong := slices.Clone(m.example), slices.Clone(m.example), slices.Clone(m.example)
	slideRightly(right)
	m.slide(wrong)
	width := len(fmt.Sprint(max(slices.Max(right), slices.Max(wrong))))
	asText := func(cells []int) string {
		if d == bitboard.Right || d == bitboard.Down {
			slices.Reverse(cells)
		}
		return strings.Trim(fmt.Sprintf("%*d", width, cells), "[]")
	}
	w.Line(words.Phrase{
		En: "  before:        %s\n  should become: %s\n  the mistake:   %s",
		Ko: "  이동 전:     %s\n  올바른 결과: %s\n  이 실수:     %s",
	}, asText(before), asText(right), asText(wrong))
}
