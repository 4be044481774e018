// Command max2048 solves, explains and generates boards of the no-spawn 2048
// puzzle, and checks other people's solutions. docs/commands.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/max2048/max2048/cmd/internal/answer"
)

// The exit statuses.
const (
	exitOK = iota
	exitProgramFailed
	exitError
	exitUnproven
)

// errProgramFailed says that check found a failure, and has reported it.
var errProgramFailed = errors.New("the program failed")

// errInterrupted says that a signal came before there was anything to report.
var errInterrupted = errors.New("interrupted")

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

func main() { os.Exit(run()) }

func run() int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once

	root := solveCommand()
	root.AddCommand(explainCommand(), checkCommand(), genCommand())
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return exitOK
	case errors.Is(err, errProgramFailed):
		return exitProgramFailed
	}
	note(err.Error())
	if errors.Is(err, answer.ErrUnproven) || errors.Is(err, errInterrupted) {
		return exitUnproven
	}
	return exitError
}

func note(text string) { fmt.Fprintln(os.Stderr, "max2048:", text) }
