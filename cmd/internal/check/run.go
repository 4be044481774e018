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
	"sync"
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
	cmd.Stdin, cmd.WaitDelay = strings.NewReader(boardtext.Format(grid)), drainTime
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
	timer := time.AfterFunc(limit, func() { stop(errTimeLimit) })
	_ = cmd.Wait() // ProcessState tells the rest; a program need not read its input
	timer.Stop()
	killTree()
	pipes.finish()

	outcome := Outcome{Stdout: stdout.end(), Stderr: stderr.end()}
	printed := strings.TrimSpace(strings.TrimPrefix(string(stdout.data), "\ufeff"))
	switch cause := context.Cause(runCtx); {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case errors.Is(cause, errTimeLimit):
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

// pipes carries a program's output. With os/exec's own, Wait would also wait
// for the program's children, before there was a chance to end them.
type pipes struct {
	readEnds, writeEnds []*os.File
	copying             sync.WaitGroup
}

func (p *pipes) to(w io.Writer) (*os.File, error) {
	readEnd, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.readEnds, p.writeEnds = append(p.readEnds, readEnd), append(p.writeEnds, writeEnd)
	p.copying.Add(1)
	go func() {
		defer p.copying.Done()
		_, _ = io.Copy(w, readEnd) // it ends with an error if finish gives up
	}()
	return writeEnd, nil
}

func (p *pipes) finish() {
	closeAll := func(files []*os.File) {
		for _, file := range files {
			_ = file.Close()
		}
	}
	closeAll(p.writeEnds)
	giveUp := time.AfterFunc(drainTime, func() { closeAll(p.readEnds) })
	p.copying.Wait()
	giveUp.Stop()
	closeAll(p.readEnds)
}

// A tail keeps the last bytes written to it.
type tail struct {
	data     []byte
	keep     int
	overflow func()
	cut      bool
}

func (t *tail) Write(p []byte) (int, error) {
	if t.data = append(t.data, p...); len(t.data) > t.keep {
		t.data, t.cut = t.data[:copy(t.data, t.data[len(t.data)-t.keep:])], true
		if t.overflow != nil {
			t.overflow()
		}
	}
	return len(p), nil
}

func (t *tail) end() string {
	if t.cut || len(t.data) > keptBytes {
		return "…" + string(t.data[len(t.data)-keptBytes:])
	}
	return string(t.data)
}
