//go:build unix

package check

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/max2048/max2048/internal/testboards"
)

func runScript(t *testing.T, script string, limit time.Duration) Outcome {
	t.Helper()
	defer Prepare()()
	outcome, err := Runner{Command: []string{"sh", "-c", script}, Limit: limit, Folder: t.TempDir(), Source: "own.py"}.OnFile(context.Background(), [][]int{{8}})
	if err != nil {
		t.Fatal(err)
	}
	outcome.Took, outcome.CPU, outcome.StderrBytes = 0, 0, 0
	return outcome
}

func TestOutcomes(t *testing.T) {
	for script, want := range map[string]Outcome{
		"read n; read tile; echo \" $tile\"": {Answer: 8, Stdout: " 8"},
		"printf '4\\r\\n'; echo note >&2":    {Answer: 4, Stdout: "4", Stderr: "note"},
		"echo 8; exit 3":                     {Fault: Crash, Detail: "exit status 3", Stdout: "8"},
		"kill -KILL $$":                      {Fault: Crash, Detail: "signal: killed"},
		"echo":                               {Fault: NoOutput, Stdout: ""},
		"echo 8 8":                           {Fault: NotANumber, Stdout: "8 8"},
		"sleep 600 & echo 8":                 {Answer: 8, Stdout: "8"},
	} {
		want.Unread = !strings.HasPrefix(script, "read")
		if got := runScript(t, script, time.Minute); got != want {
			t.Errorf("%s: got %+v, want %+v", script, got, want)
		}
	}
}

func TestFloods(t *testing.T) {
	if got := runScript(t, "yes", time.Minute); got.Fault != Flood || len(got.Stdout) > 3000 {
		t.Errorf("%s, with %d bytes kept", got.Fault, len(got.Stdout))
	}
	got := runScript(t, "head -c 9000000 /dev/zero >&2; echo >&2; echo end >&2; echo 8", time.Minute)
	if got.Fault != None || len(got.Stderr) > 3000 || !strings.HasSuffix(got.Stderr, "end") {
		t.Errorf("%s, with %d bytes kept", got.Fault, len(got.Stderr))
	}
}

func TestAHangTimesOut(t *testing.T) {
	if got := runScript(t, "trap '' TERM; sleep 600; echo 8", 50*time.Millisecond); got.Fault != TimeOut {
		t.Errorf("%+v", got)
	}
}

func TestNoChildOutlivesTheCheck(t *testing.T) {
	if _, err := exec.LookPath("setsid"); err != nil || runtime.GOOS != "linux" {
		t.Skip("needs Linux and setsid")
	}
	for _, starter := range []string{"", "setsid"} {
		file := filepath.Join(t.TempDir(), "pid")
		runScript(t, starter+" sh -c 'echo $$ > "+file+"; exec sleep 600' & until [ -s "+file+" ]; do sleep 0.01; done", time.Minute)
		pid, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if err := syscall.Kill(testboards.Numbers(string(pid))[0], 0); !errors.Is(err, syscall.ESRCH) {
			t.Errorf("the child started with %q is still there: %v", starter, err)
		}
	}
}

func TestAnExcerptKeepsTheProgramsOwnFrame(t *testing.T) {
	got := runScript(t, "exec >&2; seq 1 5; echo File own.py; seq 6 40", time.Minute).Stderr
	if want := "1 … File own.py 6 … 31 32 33 34 35 36 37 38 39 40"; strings.ReplaceAll(got, "\n", " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestAProgramRunsAsOnTheJudge(t *testing.T) {
	if got := runScript(t, "[ -f /dev/stdin ] && ulimit -s", time.Minute); got.Answer < 60<<10 {
		t.Errorf("the input is no file, or the stack is small: %+v", got)
	}
}
