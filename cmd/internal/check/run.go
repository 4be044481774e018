package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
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
	Unread         bool   // It left its standard input where it was.
	Took, CPU      time.Duration
}

func (o Outcome) isNumber() bool { return o.Fault == None || o.Fault == WrongAnswer }

func (o Outcome) endsLike(other Outcome) bool {
	return o.Fault == other.Fault && o.Answer == other.Answer
}

// A Program answers a board. An error means that it could not be run.
type Program func(ctx context.Context, grid [][]int) (Outcome, error)

const (
	maxOutput = 64 << 10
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
	file, err := os.CreateTemp(r.Folder, "input-")
	if err != nil {
		return Outcome{}, err
	}
	defer os.Remove(file.Name())
	_, writeErr := file.WriteString(boardtext.Format(grid))
	closeErr := file.Close()
	stdin, err := os.Open(file.Name())
	return r.run(ctx, grid, stdin, errors.Join(writeErr, closeErr, err))
}

// OnPipe is the Program whose standard input is a pipe. Any pipe has room for a board.
func (r Runner) OnPipe(ctx context.Context, grid [][]int) (Outcome, error) {
	stdin, writeEnd, err := os.Pipe()
	if err == nil {
		_, err = writeEnd.WriteString(boardtext.Format(grid))
		err = errors.Join(err, writeEnd.Close())
	}
	return r.run(ctx, grid, stdin, err)
}

// run closes stdin, which holds the board unless there was an error in making it.
func (r Runner) run(ctx context.Context, grid [][]int, stdin *os.File, err error) (Outcome, error) {
	defer stdin.Close()
	if err != nil {
		return Outcome{}, err
	}
	runCtx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, stderr := &tail{overflow: func() { stop(errFlood) }}, &tail{overflow: func() {}}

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
		Stdout: stdout.excerpt(""), Stderr: stderr.excerpt(r.Source), Unread: string(unread) == boardtext.Format(grid),
		Took: took, CPU: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(),
	}
	printed := strings.TrimSpace(strings.TrimPrefix(string(stdout.data), "\ufeff"))
	switch cause := context.Cause(runCtx); {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case errors.Is(cause, errTimeLimit) && !cmd.ProcessState.Success():
		outcome.Fault, outcome.Detail = TimeOut, fmt.Sprint("still running after ", r.Limit)
	case errors.Is(cause, errFlood):
		outcome.Fault, outcome.Detail = Flood, "over 64 KiB"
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
