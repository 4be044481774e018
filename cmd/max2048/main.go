// Command max2048 solves, explains and generates boards of the no-spawn 2048
// puzzle, and checks other people's solutions. docs/commands.md is its manual.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/max2048/max2048/cmd/internal/answer/stream"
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

// errInterrupted says that a signal ended gen, a write, or check before it found a failure.
var errInterrupted = errors.New("interrupted")

func main() { os.Exit(run()) }

func run() int {
	ctx := watchSignals()
	stdout, stderr = &impatientWriter{ctx: ctx, to: os.Stdout}, &impatientWriter{ctx: ctx, to: os.Stderr}

	root := solveCommand()
	root.AddCommand(explainCommand(), queryCommand(), checkCommand(), genCommand())
	root.InitDefaultHelpFlag()   // or the command in "--help explain" is taken for that flag's value
	help := &printer{to: stdout} // cobra would drop the error of a write.
	root.SetOut(help)
	err := root.ExecuteContext(ctx)
	help.flush()
	err = cmp.Or(err, help.err)
	switch {
	case err == nil, isClosedPipe(err):
		return exitOK
	case errors.Is(err, errProgramFailed):
		return exitProgramFailed
	}
	note(err.Error())
	if errors.Is(err, stream.ErrUnproven) || errors.Is(err, errInterrupted) {
		return exitUnproven
	}
	return exitError
}

func note(text string) { fmt.Fprintln(stderr, "max2048:", text) }
