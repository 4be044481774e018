// Package clients_test installs each client outside the checkout, and runs its tests there.
package clients_test

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

// cases is what the clients' tests read from cases.json.
type cases struct {
	Boards []solved `json:"boards"`
	// Hopeless is neither solved nor refuted at depth 28 in any time.
	Hopeless [][]int `json:"hopeless"`
}

type solved struct {
	Board [][]int `json:"board"`
	Tile  int     `json:"tile"`
	Down  [][]int `json:"down"` // the board after that move
}

// A home is a new user's folder, with max2048 on the PATH.
type home struct {
	t      *testing.T
	folder string
}

func newHome(t *testing.T, needs ...string) home {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("needs Unix, and some seconds")
	}
	if err := exec.Command(needs[0], needs[1:]...).Run(); err != nil {
		t.Skipf("needs %v", needs)
	}
	h := home{t, t.TempDir()}
	if out, err := exec.Command("go", "build", "-o", filepath.Join(h.folder, "bin", "max2048"), "../cmd/max2048").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}

	all := cases{Hopeless: family.Random[0].Take(20, 2, 1)[1]}
	for _, f := range family.Random {
		for _, grid := range f.Take(4, 50, 1) {
			all.Boards = append(all.Boards, solved{grid, naive.Solve(grid, 5), naive.Move(grid, naive.Down)})
		}
	}
	text, err := json.Marshal(all)
	h.must(err)
	h.write("cases.json", string(text))
	return h
}

func (h home) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h home) write(name, text string) {
	h.must(os.WriteFile(filepath.Join(h.folder, name), []byte(text), 0o666))
}

func (h home) read(path string) string {
	text, err := os.ReadFile(path)
	h.must(err)
	return string(text)
}

func (h home) inClone(path string) string {
	absolute, err := filepath.Abs(path)
	h.must(err)
	return absolute
}

func (h home) run(words ...string) string {
	h.t.Helper()
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = h.folder
	cmd.Env = append(os.Environ(),
		"PATH="+filepath.Join(h.folder, "bin")+string(filepath.ListSeparator)+os.Getenv("PATH"),
		"PYTHONPATH="+filepath.Join(h.folder, "site"),
		"PYTHONDONTWRITEBYTECODE=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		h.t.Fatalf("%v: %v\n%s", words, err, out)
	}
	return string(out)
}

// runTheManualsExample checks that the manual's code in a language prints what its comments say.
func (h home) runTheManualsExample(language, commentMark, program, file string) {
	_, code, _ := strings.Cut(h.read("../docs/query.md"), "```"+language+"\n")
	code, _, _ = strings.Cut(code, "```")
	want := ""
	for _, line := range strings.Split(code, "\n") {
		if _, comment, ok := strings.Cut(line, commentMark); ok {
			want += comment + "\n"
		}
	}
	h.write(file, code)
	if got := h.run(program, file); got != want || want == "" {
		h.t.Errorf("the manual's example prints\n%swant\n%s", got, want)
	}
}

// runOwnTests runs a client's tests in its own language, which lie in a file of testdata.
func (h home) runOwnTests(file string, command ...string) {
	h.t.Run(file, func(t *testing.T) {
		testboards.NeedsThoroughRun(t)
		h.t = t
		h.write(file, h.read(filepath.Join("testdata", file)))
		t.Log(h.run(command...))
	})
}

// PYTHON names another interpreter, such as one that has NumPy.
func TestPython(t *testing.T) {
	t.Parallel()
	python := cmp.Or(os.Getenv("PYTHON"), "python3")
	h := newHome(t, python, "-m", "pip", "--version")
	h.run(python, "-m", "pip", "install", "--no-index", "--target", "site", h.inClone("python"))
	h.runTheManualsExample("python", "# ", python, "example.py")
	h.runOwnTests("test_max2048.py", python, "test_max2048.py", "-v")
}

func TestNode(t *testing.T) {
	t.Parallel()
	h := newHome(t, "npm", "--version")
	h.write("package.json", "{}")
	h.run("npm", "install", "--offline", "--no-audit", "--install-links", h.inClone("node"))
	h.runTheManualsExample("js", "// ", "node", "example.mjs")
	h.runOwnTests("max2048.test.mjs", "node", "max2048.test.mjs")
}
