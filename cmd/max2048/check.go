package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/check"
	"github.com/max2048/max2048/cmd/internal/sharp"
	"github.com/max2048/max2048/cmd/internal/status"
)

type checkFlags struct {
	check.Checker
	runs  int
	limit time.Duration
	save  string
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [flags] -- COMMAND...",
		Short: "Find a small board on which a solution is wrong",
		Long: `Run a program once for each of many boards, with the board on its standard
input, and shrink the first board on which it goes wrong.

Exit status: 0 no difference found, 1 the program failed on a board, 2 it could
not be checked.`,
		Example: `  max2048 check -- python3 solution.py
  max2048 check --depth 10 --save failures -- ./a.out`,
		DisableFlagsInUseLine: true,
		RunE:                  flags.run,
	}
	cmd.Flags().IntVar(&flags.Depth, "depth", defaultDepth, fmt.Sprint("the moves that the program searches, up to ", sharp.MaxDepth))
	cmd.Flags().IntVar(&flags.runs, "runs", 300, "the number of boards to try")
	cmd.Flags().Uint64Var(&flags.Seed, "seed", 1, "the seed of the boards after the fixed ones")
	cmd.Flags().DurationVar(&flags.limit, "time-limit", 0, "the most time for one run (default 10s, or 1m above depth 5)")
	cmd.Flags().StringVar(&flags.save, "save", "", "write the board and its answer into this `DIR`")
	addJobsFlag(cmd, &flags.Jobs)
	return cmd
}

func (f *checkFlags) validate(cmd *cobra.Command, command []string) error {
	if !cmd.Flags().Changed("time-limit") {
		if f.limit = 10 * time.Second; f.Depth > defaultDepth {
			f.limit = time.Minute
		}
	}
	switch {
	case len(command) == 0:
		return errors.New("there is no program to check; write max2048 check -- COMMAND")
	case f.limit <= 0:
		return fmt.Errorf("--time-limit %v: it must be more than 0", f.limit)
	}
	return cmp.Or(within("depth", f.Depth, 0, sharp.MaxDepth), within("runs", f.runs, 1, math.MaxInt32), within("jobs", f.Jobs, 1, maxJobs))
}

func (f *checkFlags) run(cmd *cobra.Command, command []string) error {
	if err := f.validate(cmd, command); err != nil {
		return err
	}
	program, cleanUp := check.Command(command, f.limit)
	defer cleanUp()
	f.Program, f.Progress = program, status.New(os.Stderr)
	// A closed pipe must come back as an error, and not end us before cleanUp.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	first, passed, err := f.Find(cmd.Context(), f.runs)
	switch {
	case first == nil && cmd.Context().Err() != nil:
		return fmt.Errorf("interrupted after %d of %d boards", passed, f.runs)
	case err != nil:
		return err
	case first == nil:
		_, err := fmt.Printf("no difference on %d boards\n", passed)
		return err
	}

	if err := f.print(fmt.Sprintf("%s on board %d:", first.Fault, passed+1), *first); err != nil {
		return err
	}
	smallest := f.Shrink(cmd.Context(), *first)
	if boardtext.Format(smallest.Grid) != boardtext.Format(first.Grid) {
		if err := f.print("the smallest board found:", smallest); err != nil {
			return err
		}
	}
	fmt.Printf("to repeat: max2048 check --depth %d --seed %d --runs %d --time-limit %v -- %s\n",
		f.Depth, f.Seed, passed+1, f.limit, check.ShellWords(command))
	if f.save != "" {
		path, err := smallest.Save(f.save)
		if err != nil {
			return fmt.Errorf("--save: %w", err)
		}
		fmt.Printf("saved as %s.in and %[1]s.out\n", path)
	}
	return errProgramFailed
}

func (f *checkFlags) print(heading string, failure check.Failure) error {
	report, err := failure.Report(f.Depth)
	if err == nil {
		_, err = fmt.Printf("%s\n\n%s\n", heading, report)
	}
	if errors.Is(err, syscall.EPIPE) {
		return errProgramFailed
	}
	return err
}
