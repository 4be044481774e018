package mistake

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

// Package check holds each kind to a program that was written apart from it.
func TestModelsMatchTheKnownBoards(t *testing.T) {
	check := func(t *testing.T, name, board, wrong string) {
		grid := testboards.Parse(board)
		right := naive.Solve(grid, 5)
		if !slices.ContainsFunc(Models(5), func(m *Model) bool {
			got := m.Answer(grid, right)
			return m.Name == name && len(m.Directions()) < 2 && got != right && (fmt.Sprint(got) == wrong || wrong == "less" && got < right)
		}) {
			t.Errorf("no model of %s gives %s for %s", name, wrong, board)
		}
	}
	check(t, "never-repeats", "4 2 2 / 2 16 2 / 2 4 2", "16")
	check(t, "scores-one-row", "4 2 / 2 8", "4")
	check(t, "large-tiles-never-merge", "0 128 / 128 0", "128")
	check(t, "one-merge-a-line", "2 2 2 2 / 2 2 2 2 / 2 2 2 2 / 2 2 2 2", "less")

	t.Run("shared", func(t *testing.T) {
		text, err := os.ReadFile(testboards.Shared(t, "MISTAKES.md"))
		if err != nil {
			t.Fatal(err)
		}
		rows := regexp.MustCompile("(?m)^\\| `(\\S+)` \\|.*\\| `([0-9 /]+)` \\| \\d+ \\| (\\w+)").FindAllStringSubmatch(string(text), -1)
		if len(rows) < 18 {
			t.Errorf("%d rows", len(rows))
		}
		for _, row := range rows {
			check(t, row[1], row[2], row[3])
		}
	})
}

func TestEveryExampleShowsItsMistake(t *testing.T) {
	for _, m := range Models(5) {
		if lines := strings.Split(m.Example(), "\n"); m.slide != nil && lines[2][16:] == lines[3][16:] {
			t.Errorf("%s:\n%s", m.Name, m.Example())
		}
		if want := "A column, from the top, that moves down:\n  before:        0 2 2 2\n  should become: 0 0 2 4\n  the mistake:   0 0 4 2\n"; m.Kind == pairsFromFarEnd && m.Directions().String() == "down" && m.Example() != want {
			t.Error(m.Example())
		}
	}
}

func TestTheManualListsEveryKind(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/check.md")
	for _, m := range append(Models(5), &Model{Kind: IgnoresInput}) {
		if !strings.Contains(string(manual), fmt.Sprintf("| `%s` | %s |", m.Name, m.What.En)) {
			t.Fatalf("%s is missing: %v", m.Name, err)
		}
	}
}
