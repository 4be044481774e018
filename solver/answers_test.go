package solver

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/testboards"
)

var update = flag.Bool("update", false, "find testdata/answers.txt again by exhaustive search; it takes some minutes")

const answersFile = "testdata/answers.txt"

// A recorded board is too large or too deep to search exhaustively in every run.
type recorded struct {
	name  string
	grid  [][]int
	depth int
}

func recordedBoards() (all []recorded) {
	for _, c := range [][2]int{{3, 64}, {4, 20}, {5, 14}, {7, 12}, {9, 11}, {12, 10}, {16, 10}, {20, 10}} {
		for _, f := range family.Random {
			all = append(all, recorded{fmt.Sprint(f.Name, "-", c[0]), f.Take(c[0], 1, 6)[0], c[1]})
		}
	}
	return all
}

// recordedAnswers returns each board's answers, from depth 0 up.
func recordedAnswers(t *testing.T) map[string][]int {
	if *update {
		text := ""
		for _, b := range recordedBoards() {
			text += fmt.Sprintf("%s: %s\n", b.name, strings.Trim(fmt.Sprint(testboards.Exhaustive(b.grid, b.depth)), "[]"))
		}
		if err := os.WriteFile(answersFile, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	answers := map[string][]int{}
	for _, line := range strings.Split(readText(t, answersFile), "\n") {
		name, numbers, _ := strings.Cut(line, ":")
		answers[name] = testboards.Numbers(numbers)
	}
	return answers
}

func readText(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestDeepAnswersAgreeWithExhaustiveSearch(t *testing.T) {
	answers := recordedAnswers(t)
	for _, b := range recordedBoards() {
		if len(answers[b.name]) != b.depth+1 {
			t.Fatalf("%s lacks answers; run this test with -update", b.name)
		}
		if testing.Short() && len(b.grid) > 7 {
			continue
		}
		for depth, want := range answers[b.name] {
			expect(t, b.grid, depth, want, Options{})
		}
		for _, opts := range deepOptions {
			expect(t, b.grid, b.depth, answers[b.name][b.depth], opts)
		}
	}

	t.Run("and with the shared oracle", func(t *testing.T) {
		testboards.NeedsThoroughRun(t)
		source, oracle := testboards.Shared(t, "reference/oracle.cpp"), filepath.Join(t.TempDir(), "oracle")
		if _, err := exec.LookPath("g++"); err != nil {
			t.Skip("needs g++")
		}
		if out, err := exec.Command("g++", "-O2", "-o", oracle, source).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		for _, b := range slices.DeleteFunc(recordedBoards(), func(b recorded) bool { return len(b.grid) > 9 }) {
			command := exec.Command(oracle, fmt.Sprint(b.depth))
			command.Stdin = strings.NewReader(fmt.Sprint(len(b.grid), " ", strings.Trim(fmt.Sprint(slices.Concat(b.grid...)), "[]")))
			if out, err := command.Output(); err != nil || testboards.Numbers(string(out))[0] != answers[b.name][b.depth] {
				t.Errorf("%s: the oracle says %s%v", b.name, out, err)
			}
		}
	})

	for _, name := range []string{"public.d5", "public.d10", "hard.d5", "hard.d10"} {
		t.Run("and with the shared "+name, func(t *testing.T) {
			boards, depth, _ := strings.Cut(name, ".d")
			numbers := testboards.Numbers(readText(t, testboards.Shared(t, "cases/"+boards+".in")))
			for _, want := range testboards.Numbers(readText(t, testboards.Shared(t, "cases/"+name+".out"))) {
				n := numbers[0]
				if depth == "5" || n <= 8 || !testing.Short() {
					expect(t, slices.Collect(slices.Chunk(numbers[1:1+n*n], n)), testboards.Numbers(depth)[0], want, Options{})
				}
				numbers = numbers[1+n*n:]
			}
			if len(numbers) > 0 {
				t.Error("there are boards without an answer")
			}
		})
	}
}
