package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/max2048/max2048/internal/testboards"
)

// toolFor names what each kind of program needs.
var toolFor = map[string]string{".c": "gcc", ".cpp": "g++", ".java": "javac", ".js": "node", ".py": "python3"}

type expectation struct{ want, not string }

// checkPrograms runs check in a folder, with each key as its arguments. Both expectations are patterns.
func checkPrograms(t *testing.T, folder string, cases map[string]expectation) {
	for args, c := range cases {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			tool, needsTool := toolFor[filepath.Ext(strings.Fields(args)[0])]
			if testing.Short() {
				t.Skip("slow")
			} else if needsTool && exec.Command(tool, "--version").Run() != nil {
				t.Skip("needs", tool)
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

var passes = expectation{"no difference", "behaves"}

const asksForBoards = "To see the step"

func TestOneProgramOfEachKind(t *testing.T) {
	checkPrograms(t, "testdata", map[string]expectation{
		"programs/right.c --runs 40":                passes,
		"programs/reads-by-size.py --runs 2":        passes,
		"programs/stops-at-once.py --runs 2":        {"crash on board 1", "behaves"},
		"programs/crashes-in-a-library.py --runs 2": {`in-a-library.py", line 7`, "behaves"},
		"programs/merges-again.c":                   {"like merges-twice", "No known"},
		"programs/moves-nothing.c":                  {"no tile ever merges(?s:.*)" + asksForBoards, "--depth 0"},
		"printing/scores-from-one.c --json":         {`"mistake":null,"finding":"wrong-score"`, asksForBoards},
	})
}

func TestProgramsThatPrintTheirBoardsGetAFinding(t *testing.T) {
	testboards.NeedsThoroughRun(t)
	checkPrograms(t, "testdata/printing", map[string]expectation{
		"SeenByTiles.java":         {"board-never-made", asksForBoards},
		"bound-too-tight.cpp":      {"board-never-made", asksForBoards},
		"merges-smaller.js":        {"impossible-board(?s:.*)The move up", asksForBoards},
		"needs-neighbours.py":      {"board-never-made", asksForBoards},
		"not-reversed-back.py":     {"impossible-board(?s:.*)left or right", asksForBoards},
		"shared-rows.go --lang ko": {"impossible-board: 프로그램이", "[a-z]{3} [a-z]{3,} [a-z]{3} "},
		"skips-after-merge.py":     {"impossible-board", asksForBoards},
		"sorts-as-text.js":         {"wrong-score", asksForBoards},
		"waiting-outlives-row.cpp": {"impossible-board", asksForBoards},
	})
}

func TestTheSharedProgramsGetTheirResults(t *testing.T) {
	testboards.NeedsThoroughRun(t)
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
