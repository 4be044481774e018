package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/max2048/max2048/cmd/internal/boardtext"
)

// A Fault is the way in which a run went wrong.
type Fault string

// The faults. None is that of a run which printed the right answer.
const (
	None        Fault = ""
	WrongAnswer Fault = "wrong answer"
	Crash       Fault = "crash"
	TimeOut     Fault = "time-out"
	NoOutput    Fault = "no output"
	NotANumber  Fault = "output is not a number"
	Flood       Fault = "too much output"
)

// An Outcome is what a program did with one board.
type Outcome struct {
	Fault          Fault // but not WrongAnswer: a Program does not know the answer
	Answer         int64
	Detail         string // such as the exit status
	Stdout, Stderr string // an excerpt of each
	StderrBytes    int64
	Unread         bool // It left its standard input where it was.
	Took, CPU      time.Duration
}

func (o Outcome) isNumber() bool { return o.Fault == None || o.Fault == WrongAnswer }

// wasStillPrinting reports whether a run may have run out of time only because it prints so much.
func (o Outcome) wasStillPrinting() bool { return o.Fault == TimeOut && o.StderrBytes > maxOutput }

// isMemoryFault reports whether the system ended the program for a bad address.
func (o Outcome) isMemoryFault() bool { return o.Fault == Crash && badAddress.MatchString(o.Detail) }

var badAddress = regexp.MustCompile(`segmentation|bus error|0xc0000005`)

func (o Outcome) endsLike(other Outcome) bool {
	return o.Fault == other.Fault && o.Answer == other.Answer
}

// A Program answers a board. An error means that it could not be run.
type Program func(ctx context.Context, grid [][]int) (Outcome, error)

const (
	maxOutput = 64 << 10
	// maxTrace is how much of a program's standard error is searched for boards.
	maxTrace = 8 << 20
	// drainTime is how long to wait for a pipe that something the program started keeps open.
	drainTime = 500 * time.Millisecond
)

var (
	errTimeLimit = errors.New("time limit")
	errFlood     = errors.New("flood")
)

// A Runner runs a command, without a shell, once a board.
type Runner struct {
	Command []string
	Limit   time.Duration
	Folder  string // This is a temporary one.
	Source  string // This is the name of the program's source file, if that is known.
}

// Prepare gets this process ready for the runs. Call cleanUp after the last, to end
// whatever they left behind.
func Prepare() (cleanUp func()) {
	prepareTrees()
	return adoptOrphans()
}

// OnFile is the Program whose standard input is a regular file, as on the judge.
func (r Runner) OnFile(ctx context.Context, grid [][]int) (Outcome, error) {
	return r.onFile(ctx, grid, &capture{headLimit: maxOutput})
}

// Traced is OnFile, and also returns the start of the program's standard error.
func (r Runner) Traced(ctx context.Context, grid [][]int) (Outcome, string, error) {
	stderr := &capture{headLimit: maxTrace}
	outcome, err := r.onFile(ctx, grid, stderr)
	return outcome, string(stderr.head), err
}

func (r Runner) onFile(ctx context.Context, grid [][]int, stderr *capture) (Outcome, error) {
	file, err := os.CreateTemp(r.Folder, "input-")
	if err != nil {
		return Outcome{}, err
	}
	defer os.Remove(file.Name())
	_, writeErr := file.WriteString(boardtext.Format(grid))
	if err := errors.Join(writeErr, file.Close()); err != nil {
		return Outcome{}, err
	}
	stdin, err := os.Open(file.Name())
	if err != nil {
		return Outcome{}, err
	}
	defer stdin.Close()
	return r.run(ctx, grid, stdin, stderr)
}

// OnPipe is the Program whose standard input is a pipe. Any pipe has room for a board.
func (r Runner) OnPipe(ctx context.Context, grid [][]int) (Outcome, error) {
	stdin, writeEnd, err := os.Pipe()
	if err != nil {
		return Outcome{}, err
	}
	defer stdin.Close()
	_, writeErr := writeEnd.WriteString(boardtext.Format(grid))
	if err := errors.Join(writeErr, writeEnd.Close()); err != nil {
		return Outcome{}, err
	}
	return r.run(ctx, grid, stdin, &capture{headLimit: maxOutput})
}

// opener matches the names of the functions with which C and C++ open a file.
var opener = regexp.MustCompile(`freopen|fopen|ifstream`)

// OpensFiles reports whether the program's machine code calls a function that opens a file. Unlike
// the source, the machine code lacks a call that ONLINE_JUDGE hides.
func (r Runner) OpensFiles() bool {
	const largest = 4 << 20 // A larger program is an interpreter, or holds all of the C library.
	info, err := os.Stat(r.Command[0])
	if err != nil || info.Size() > largest {
		return false
	}
	code, _ := os.ReadFile(r.Command[0])
	return opener.Match(code)
}

// run runs the program once. stdin holds the board.
func (r Runner) run(ctx context.Context, grid [][]int, stdin *os.File, stderr *capture) (Outcome, error) {
	runCtx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout := &capture{headLimit: maxOutput, overflow: func() { stop(errFlood) }}

	cmd := exec.CommandContext(runCtx, r.Command[0], r.Command[1:]...)
	cmd.Stdin = stdin
	var pipes pipes
	defer pipes.finish()
	var outErr, errErr error
	cmd.Stdout, outErr = pipes.to(stdout)
	cmd.Stderr, errErr = pipes.to(stderr)
	if err := errors.Join(outErr, errErr); err != nil {
		return Outcome{}, err
	}
	killTree, err := startTree(cmd)
	if err != nil {
		return Outcome{}, fmt.Errorf("cannot run the program: %w", err)
	}
	took := timed(func() { _ = cmd.Wait() }, r.Limit, func() { stop(errTimeLimit) }) // ProcessState tells the rest
	killTree()
	pipes.finish()
	unread, _ := io.ReadAll(stdin) // after an error, the program counts as having read

	outcome := Outcome{
		Stdout: stdout.excerpt(""), Stderr: stderr.excerpt(r.Source), StderrBytes: stderr.total,
		Unread: string(unread) == boardtext.Format(grid),
		Took:   took, CPU: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(),
	}
	printed := strings.TrimSpace(strings.TrimPrefix(string(stdout.tail), "\ufeff"))
	switch cause := context.Cause(runCtx); {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case errors.Is(cause, errTimeLimit) && !cmd.ProcessState.Success():
		outcome.Fault, outcome.Detail = TimeOut, r.Limit.String()
	case errors.Is(cause, errFlood):
		outcome.Fault, outcome.Detail = Flood, "64 KiB"
	case !cmd.ProcessState.Success():
		outcome.Fault, outcome.Detail = Crash, cmd.ProcessState.String()
	case printed == "":
		outcome.Fault = NoOutput
	default:
		if outcome.Answer, err = strconv.ParseInt(printed, 10, 64); err != nil {
			outcome.Fault = NotANumber
		}
	}
	return outcome, nil
}

// timed returns how long wait takes, and calls overrun once that is over a limit. It
// counts in ticks, so that the time for which we are suspended counts as a few.
func timed(wait func(), limit time.Duration, overrun func()) (took time.Duration) {
	const tick = 10 * time.Millisecond
	done, ticker := make(chan struct{}), time.NewTicker(tick)
	defer ticker.Stop()
	go func() {
		defer close(done)
		wait()
	}()
	for last, running := time.Now(), true; running; {
		select {
		case <-done:
			running = false
		case <-ticker.C:
		}
		took, last = took+min(time.Since(last), 5*tick), time.Now()
		if running && took > limit {
			overrun()
		}
	}
	return took
}
