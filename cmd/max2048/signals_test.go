//go:build unix

package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/testboards"
)

// hardBoard is not solved at hardDepth in any time: its upper bound is neither made nor refuted.
var hardGrid = family.Random[0].Take(20, 2, 1)[1]
var hardBoard = boardtext.Format(hardGrid)

const hardDepth = "28"

// A process is the command, running in a folder of its own.
type process struct {
	*exec.Cmd
	t              *testing.T
	stdin          io.WriteCloser
	stdout, stderr *bufio.Reader
	closeStdout    func() error
}

func start(t *testing.T, words ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.Command(words[0], words[1:]...), t: t}
	p.Dir = t.TempDir()
	p.stdin, _ = p.StdinPipe()
	stdout, _ := p.StdoutPipe()
	stderr, _ := p.StderrPipe()
	p.stdout, p.stderr = bufio.NewReader(stdout), bufio.NewReader(stderr)
	p.closeStdout = stdout.Close
	p.must(p.Start())
	hang := time.AfterFunc(2*time.Minute, func() { _ = p.Process.Kill() })
	t.Cleanup(func() { hang.Reset(0) })
	return p
}

func (p *process) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *process) send(text string) {
	_, err := io.WriteString(p.stdin, text)
	p.must(err)
}

// awaitFile returns the text of a file, once the process has written it.
func (p *process) awaitFile(name string) string {
	for range 12000 {
		if text, _ := os.ReadFile(filepath.Join(p.Dir, name)); len(text) > 0 {
			return string(text)
		}
		time.Sleep(10 * time.Millisecond)
	}
	p.t.Fatal("there is no file ", name)
	return ""
}

// ends checks the exit status, and that the rest of the output holds a text.
func (p *process) ends(status int, text string) {
	p.t.Helper()
	p.endsUnlessLate(time.Now().Add(time.Hour), status, text)
}

// endsUnlessLate is ends for a test of one of the command's own time limits. If the machine was
// too slow to finish by the deadline, a wrong ending proves nothing, and the test is skipped.
func (p *process) endsUnlessLate(deadline time.Time, status int, text string) {
	p.t.Helper()
	rest, _ := io.ReadAll(io.MultiReader(p.stdout, p.stderr))
	got := exitStatus(p.Wait())
	if got == status && strings.Contains(string(rest), text) {
		return
	}
	if time.Now().After(deadline) {
		p.t.Skip("the machine is too busy for this test")
	}
	p.t.Errorf("exit status %d, after %q", got, rest[max(0, len(rest)-500):])
}

func TestAnswersArriveAsBoardsDoAndCtrlCPrintsWhatIsKnown(t *testing.T) {
	p := start(t, "max2048", "--depth", hardDepth)
	p.send("2\n2 2\n0 4\n")
	if line, err := p.stdout.ReadString('\n'); line != "8\n" {
		t.Fatalf("%q, %v", line, err)
	}
	// The note on the label comes at the end of the input, when the hard board has been handed on.
	p.send("hard:\n" + hardBoard)
	p.must(p.stdin.Close())
	if note, err := p.stderr.ReadString('\n'); !strings.Contains(note, "1 label") {
		t.Fatalf("%q, %v", note, err)
	}
	p.must(p.Process.Signal(os.Interrupt))
	p.ends(3, "unproven: at least ")
}

// As nobody reads its output, gen cannot end before the second signal.
func TestASignalSentTwiceIsOneSignal(t *testing.T) {
	p := start(t, "max2048", "gen", "--count", "2000000000")
	_, err := p.stdout.ReadByte()
	p.must(err)
	time.Sleep(200 * time.Millisecond)
	deadline := time.Now().Add(repeatGap)
	p.must(p.Process.Signal(syscall.SIGTERM))
	time.Sleep(10 * time.Millisecond)
	_ = p.Process.Signal(syscall.SIGTERM) // On a slow machine the process may have ended already.
	p.endsUnlessLate(deadline, 3, "interrupted after ")
}

func TestASignalEndsCheckAndItsProgramsChildren(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGQUIT} {
		p := start(t, "max2048", "check", "--jobs", "1", "--time-limit", "1h", "--", "sh", "-c", "sleep 600 & echo $! >child; wait")
		child := testboards.Numbers(p.awaitFile("child"))[0]
		p.must(p.Process.Signal(signal))
		p.ends(3, "interrupted after 0 of 300 boards")
		if err := syscall.Kill(child, syscall.SIGKILL); runtime.GOOS == "linux" && !errors.Is(err, syscall.ESRCH) {
			t.Errorf("%v left the child running", signal)
		}
	}
}

func TestCtrlCKeepsAFailureThatWasFound(t *testing.T) {
	p := start(t, "max2048", "check", "--jobs", "1", "--time-limit", "1h", "--", "sh", "-c", "if mkdir once; then echo 3; else echo >again; sleep 600; fi")
	p.awaitFile("again")
	p.must(p.Process.Signal(os.Interrupt))
	p.ends(1, "wrong answer on board 1")
}

func TestTimeSpentSuspendedIsNotTheProgramsFault(t *testing.T) {
	const limit, suspended = 3 * time.Second, 3200 * time.Millisecond
	deadline := time.Now().Add(limit + suspended)
	p := start(t, "max2048", "check", "--runs", "1", "--time-limit", limit.String(), "--", "sh", "-c",
		"echo >started; until [ -e go ]; do sleep 0.01; done; exec max2048")
	p.awaitFile("started")
	p.must(p.Process.Signal(syscall.SIGSTOP))
	time.Sleep(suspended)
	p.must(p.Process.Signal(syscall.SIGCONT))
	time.Sleep(50 * time.Millisecond)
	p.must(os.WriteFile(filepath.Join(p.Dir, "go"), nil, 0o666))
	p.endsUnlessLate(deadline, 0, "no difference")
}

func TestCtrlZStopsTheProgramToo(t *testing.T) {
	p := start(t, "max2048", "check", "--runs", "1", "--time-limit", "1h", "--", "sh", "-c", "until [ -e go ]; do echo >>ticks; sleep 0.01; done; exec max2048")
	p.awaitFile("ticks")
	p.must(p.Process.Signal(syscall.SIGTSTP))
	isStill := false
	for try := 0; try < 200 && !isStill; try++ {
		before := p.awaitFile("ticks")
		time.Sleep(300 * time.Millisecond)
		isStill = p.awaitFile("ticks") == before
	}
	if !isStill {
		t.Error("the program ran on")
	}
	p.must(os.WriteFile(filepath.Join(p.Dir, "go"), nil, 0o666))
	p.must(p.Process.Signal(syscall.SIGCONT))
	p.ends(0, "no difference")
}

func TestAFailedWriteStopsTheSearch(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /dev/full")
	}
	p := start(t, "sh", "-c", "exec max2048 --depth "+hardDepth+" >/dev/full")
	p.send("1\n32\n" + hardBoard)
	p.ends(2, "no space left")
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	p := start(t, "sh", "-c", "max2048 gen --count 2000000000 | max2048 | head -c 1 >/dev/null")
	if out, _ := io.ReadAll(io.MultiReader(p.stdout, p.stderr)); p.Wait() != nil || len(out) > 0 {
		t.Errorf("%q", out)
	}
}

func TestAClosedPipeCostsNoFile(t *testing.T) {
	for script, want := range map[string]string{
		"max2048 gen --count 999 | max2048 explain --svg x.svg | head -1 >/dev/null; grep -c 'Best tile within' x.svg; ls -A": "999\nx.svg\n",
		"max2048 check --save d -- sh -c 'sleep 0.1; echo 3' | true; ls d | wc -l | tr -d ' '; ls -A":                         "2\nd\n",
	} {
		p := start(t, "sh", "-c", "export TMPDIR=.; "+script)
		if out, _ := io.ReadAll(io.MultiReader(p.stdout, p.stderr)); p.Wait() != nil || string(out) != want {
			t.Errorf("%s: %q", script, out)
		}
	}
}

// startBlocked returns a process that waits for its output to be read, and has a temporary file.
func startBlocked(t *testing.T) *process {
	p := start(t, "sh", "-c", "max2048 gen --count 9999 >in; mkdir tmp; TMPDIR=tmp exec max2048 explain --svg x.svg in")
	_, err := p.stdout.ReadByte()
	p.must(err)
	time.Sleep(300 * time.Millisecond)
	return p
}

func (p *process) endsUnread() {
	p.t.Helper()
	status := exitStatus(p.Wait())
	if left, _ := os.ReadDir(filepath.Join(p.Dir, "tmp")); status != exitUnproven || len(left) > 0 {
		p.t.Errorf("exit status %d, and %d temporary files", status, len(left))
	}
}

func TestOneSignalEndsABlockedRun(t *testing.T) {
	p := startBlocked(t)
	p.must(p.Process.Signal(syscall.SIGTERM))
	p.endsUnread()
	p.awaitFile("x.svg")

	p = start(t, "max2048", "check", "--boards", "-", "--", "true")
	p.send(strings.Repeat("1\n2\n", 100_000)) // This is more than a pipe holds, so check has begun to read.
	p.must(p.Process.Signal(syscall.SIGTERM))
	p.endsUnread()
}

func TestASecondSignalLeavesNoTemporaryFile(t *testing.T) {
	p := startBlocked(t)
	p.must(p.Process.Signal(syscall.SIGTERM))
	time.Sleep(repeatGap + 200*time.Millisecond)
	_ = p.Process.Signal(syscall.SIGTERM) // On a slow machine it may have ended already.
	p.endsUnread()
}
