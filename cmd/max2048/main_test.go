package main

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/max2048/max2048/internal/testboards"
)

func TestMain(m *testing.M) {
	if os.Getenv("WORK") == "" { // The scripts, which have that variable, set their own locale.
		_ = os.Setenv("LC_ALL", "C")
	}
	testscript.Main(m, map[string]func(){"max2048": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			for _, name := range []string{"HOME", "LocalAppData"} { // where Go and some installations of Python look
				env.Setenv(name, os.Getenv(name))
			}
			return nil
		},
		// [runs:TOOL] is [exec:TOOL] for a tool that may be a stub. [thorough] holds in CI.
		Condition: func(condition string) (bool, error) {
			if condition == "thorough" {
				return testboards.IsThorough(), nil
			}
			tool, ok := strings.CutPrefix(condition, "runs:")
			if !ok {
				return false, errors.New("unknown condition")
			}
			return exec.Command(tool, "--version").Run() == nil, nil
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
	testboards.CheckPasted(t, "testdata/pasted", func(path string) (answers []int, notes string, err error) {
		var stderr strings.Builder
		cmd := exec.Command("max2048", path)
		cmd.Stderr, cmd.Env = &stderr, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
		out, err := cmd.Output()
		if exitStatus(err) == exitError {
			err = errors.New(strings.TrimPrefix(stderr.String(), "max2048: "+path+":"))
		}
		return testboards.Numbers(string(out)), stderr.String(), err
	})
}

// The README leaves out some lines at each "…".
func TestTheReadmeShowsARealDiagnosis(t *testing.T) {
	if exec.Command("python3", "--version").Run() != nil || testing.Short() {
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
