// Command max2048 solves, explains and generates boards of the no-spawn 2048
// puzzle, and checks other people's solutions. docs/commands.md is its manual.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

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

// errInterrupted says that a signal ended gen, or check before it found a failure.
var errInterrupted = errors.New("interrupted")

// repeatGap is how long after a signal another counts as the same one: timeout(1) sends two at once.
const repeatGap = 500 * time.Millisecond

func main() { os.Exit(run()) }

func run() int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(repeatGap, stop) }) // a second Ctrl-C ends the program at once

	root := solveCommand()
	root.AddCommand(explainCommand(), checkCommand(), genCommand())
	root.InitDefaultHelpFlag() // or the command in "--help explain" is taken for that flag's value
	var help bytes.Buffer      // cobra would drop the error of a write
	root.SetOut(&help)
	err := root.ExecuteContext(ctx)
	if _, writeErr := help.WriteTo(os.Stdout); err == nil {
		err = writeErr
	}
	switch {
	case err == nil, isClosedPipe(err):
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

// catchClosedPipe makes a closed pipe come back as an error, and not end us before we clean up.
func catchClosedPipe() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
