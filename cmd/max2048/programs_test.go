package main

import (
	"flag"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/max2048/max2048/internal/testboards"
)

var allPrograms = flag.Bool("programs", false, "also check the programs that are slow to start")

// toolFor names what each kind of program needs. Those that are slow to start take many seconds to check.
var toolFor = map[string]struct {
	name   string
	isSlow bool
}{
	".c": {"gcc", false}, ".cpp": {"g++", false}, ".go": {"go", false}, ".rs": {"go", false},
	".java": {"javac", true}, ".js": {"node", true}, ".py": {"python3", true},
}

type expectation struct{ want, not string }

// checkPrograms runs check in a folder, with each key as its arguments. Both expectations are patterns.
func checkPrograms(t *testing.T, folder string, cases map[string]expectation) {
	for args, c := range cases {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			tool := toolFor[filepath.Ext(strings.Fields(args)[0])]
			isBrief := strings.Contains(args, "--runs")
			switch {
			case testing.Short() || (tool.isSlow && !isBrief && !*allPrograms):
				t.Skip("slow; run with -programs")
			case exec.Command(tool.name, "--version").Run() != nil && tool.name != "go":
				t.Skip("needs", tool.name)
			}
			cmd := exec.Command("max2048", strings.Fields("check "+args)...)
			cmd.Dir = folder
			out, _ := cmd.CombinedOutput()
			if !regexp.MustCompile(c.want).Match(out) || regexp.MustCompile(c.not).Match(out) {
				t.Errorf("want %q and not %q in:\n%s", c.want, c.not, out)
			}
		})
	}
}

func TestProgramsThatPrintTheirBoardsGetAFinding(t *testing.T) {
	const asksForBoards = "To see the step"
	checkPrograms(t, "testdata/printing", map[string]expectation{
		"SeenByTiles.java":         {"board-never-made", asksForBoards},
		"bound-too-tight.cpp":      {"board-never-made", asksForBoards},
		"merges-smaller.js":        {"impossible-board(?s:.*)The move up", asksForBoards},
		"needs-neighbours.py":      {"board-never-made", asksForBoards},
		"not-reversed-back.py":     {"impossible-board(?s:.*)left or right", asksForBoards},
		"scores-from-one.c --json": {`"mistake":null,"finding":"wrong-score"`, asksForBoards},
		"shared-rows.go --lang ko": {"impossible-board: 프로그램이", "[a-z]{3} [a-z]{3,} [a-z]{3} "},
		"skips-after-merge.py":     {"impossible-board", asksForBoards},
		"sorts-as-text.js":         {"wrong-score", asksForBoards},
		"waiting-outlives-row.cpp": {"impossible-board", asksForBoards},
	})
}

func TestTheSharedProgramsGetTheirResults(t *testing.T) {
	passes := expectation{"no difference", "behaves"}
	checkPrograms(t, testboards.Shared(t, "cases/programs"), map[string]expectation{
		"relative-dev-stdin.js --runs 9":        passes,
		"undeclared-memcpy.c --runs 9":          passes,
		"array-header-missing.cpp --runs 9":     passes,
		"freopen-then-segfault.cpp":             {"like ignores-input", "recursion"},
		"idle-moves-with-n1-patch.cpp":          {"like skips-idle-moves(?s:.*)N = 1", "No known"},
		"plays-index-not-choice.cpp":            {"that counts is: left, up, right, down, left", "best = x"},
		"turn-forgotten.cpp":                    {`smallest board found(?s:.*)winning moves: \w+, \w+\n`, "needs every"},
		"reach-not-reset.cpp":                   {"none needed(?s:.*)No number of moves", "needs every"},
		"stdin-sized-by-fstat.py --runs 9":      passes,
		"boj-macro-guard.cpp --runs 9":          passes,
		"large-stack.cpp --runs 9":              passes,
		"needs-cpp20.cpp --runs 9":              passes,
		"two-merges-a-line.cpp":                 {"No known mistake", "failed only"},
		"crash-before-reading.py --runs 9":      {"crash on board 1", "behaves"},
		"move-does-nothing.cpp":                 {"no tile ever merges", "--depth 0"},
		"seen-set-without-depth.cpp":            {"No known mistake", "compare"},
		"false-tile-threshold.cpp":              {"No known mistake", "failed only"},
		"old-cells-not-cleared.cpp":             {"tiles are duplicated", "too low"},
		"last-line-overwrites-best.cpp":         {"like overwrites-best", "No known"},
		"idle-moves-at-depth-10.cpp --depth 10": {"like skips-idle-moves", "No known"},
		"traceback-hides-own-frame.py --runs 9": {`own-frame.py", line 6`, "behaves"},
		"unknown-ending.rs":                     {"build it yourself", `\$PATH`},
	})
}
