package check

import (
	"context"
	"errors"
	"fmt"
	"io"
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
	Stdout, Stderr string // the end of each
	Unread         bool   // it took nothing from its standard input
	Took           time.Duration
}

func (o Outcome) isNumber() bool { return o.Fault == None || o.Fault == WrongAnswer }

func (o Outcome) endsLike(other Outcome) bool {
	return o.Fault == other.Fault && o.Answer == other.Answer
}

// A Program answers a board. An error means that it could not be run.
type Program func(ctx context.Context, grid [][]int) (Outcome, error)

const (
	maxStdout = 64 << 10
	keptBytes = 1 << 10
	// drainTime is how long to wait for a pipe that something the program started keeps open.
	drainTime = 500 * time.Millisecond
)

var (
	errTimeLimit = errors.New("time limit")
	errFlood     = errors.New("flood")
)

// Command returns the Program that runs a command, without a shell, once a
// board. Call cleanUp after the last run, to end whatever the runs left behind.
func Command(words []string, limit time.Duration) (program Program, cleanUp func()) {
	return func(ctx context.Context, grid [][]int) (Outcome, error) { return run(ctx, words, limit, grid) }, adoptOrphans()
}

func run(ctx context.Context, words []string, limit time.Duration, grid [][]int) (Outcome, error) {
	runCtx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, stderr := &tail{keep: maxStdout, overflow: func() { stop(errFlood) }}, &tail{keep: keptBytes}

	cmd := exec.CommandContext(runCtx, words[0], words[1:]...)
	input := boardtext.Format(grid)
	stdin, err := filledPipe(input)
	if err != nil {
		return Outcome{}, err
	}
	defer stdin.Close()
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
	took := timed(func() { _ = cmd.Wait() }, limit, func() { stop(errTimeLimit) }) // ProcessState tells the rest
	killTree()
	pipes.finish()
	unread, _ := io.ReadAll(stdin) // after an error, the program counts as having read

	outcome := Outcome{Stdout: stdout.end(), Stderr: stderr.end(), Unread: len(unread) == len(input), Took: took}
	printed := strings.TrimSpace(strings.TrimPrefix(string(stdout.data), "\ufeff"))
	switch cause := context.Cause(runCtx); {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case errors.Is(cause, errTimeLimit) && !cmd.ProcessState.Success():
		outcome.Fault, outcome.Detail = TimeOut, fmt.Sprint("still running after ", limit)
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
