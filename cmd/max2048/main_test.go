package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/max2048/max2048/internal/testboards"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"max2048": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("HOME", os.Getenv("HOME")) // where Go and some installations of Python look
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits STATUS COMMAND… is exec with a check of the exact exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if got := strconv.Itoa(exitStatus(ts.Exec(args[1], args[2:]...))); got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}

func exitStatus(err error) int {
	var exit *exec.ExitError
	switch {
	case errors.As(err, &exit):
		return exit.ExitCode()
	case err != nil:
		return -1
	}
	return 0
}

func TestPastedCases(t *testing.T) {
	checkPasted(t, "testdata/pasted")
	t.Run("shared", func(t *testing.T) { checkPasted(t, testboards.Shared(t, "cases/pasted")) })
}

// checkPasted runs each file of a folder, whose README.md has a table of their results.
func checkPasted(t *testing.T, folder string) {
	readme, err := os.ReadFile(filepath.Join(folder, "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*.txt"))
	if len(files) == 0 {
		t.Fatal("there are no files")
	}
	for _, path := range files {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			row := regexp.MustCompile("(?m)^\\| [^|]*`" + regexp.QuoteMeta(name) + "`[^|]*\\| ([0-9 ]*)(.*)\\|\r?$").FindStringSubmatch(string(readme))
			if row == nil {
				t.Fatal("the table has no result for it")
			}
			answers, remark := strings.TrimSpace(row[1]), row[2]
			status, stderr := 0, "^(max2048: .+ labels?\n)?$"
			if strings.Contains(remark, "standard error") {
				stderr = "^max2048: .+ labels?\n$"
			} else if line := regexp.MustCompile(`^(?:, then an )?error(?:.* line (\d+))?`).FindStringSubmatch(remark); line != nil {
				status, stderr = 2, "^max2048: "+name+":"+cmp.Or(line[1], `\d+`)+": .+\n$"
			}
			var errOut strings.Builder
			cmd := exec.Command("max2048", name)
			cmd.Dir, cmd.Stderr, cmd.Env = folder, &errOut, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
			out, err := cmd.Output()
			if strings.Join(strings.Fields(string(out)), " ") != answers || exitStatus(err) != status ||
				!regexp.MustCompile(stderr).MatchString(errOut.String()) {
				t.Errorf("%q and %q, %v", out, &errOut, err)
			}
		})
	}
}

// The README leaves out some lines at each "…".
func TestTheReadmeShowsARealDiagnosis(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil || testing.Short() {
		t.Skip("needs python3, and some seconds")
	}
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	_, shown, _ := strings.Cut(string(readme), "$ max2048 check examples/buggy.py\n")
	shown, _, _ = strings.Cut(shown, "```")
	cmd := exec.Command("max2048", "check", "examples/buggy.py")
	cmd.Dir = "../.."
	out, err := cmd.Output()
	if pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(shown), "…\n", ".*") + "$"; exitStatus(err) != 1 || !regexp.MustCompile(pattern).Match(out) {
		t.Errorf("%v, after\n%s", err, out)
	}
}
