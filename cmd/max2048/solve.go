package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/cmd/internal/boardfile"
	"github.com/max2048/max2048/cmd/internal/decimal"
	"github.com/max2048/max2048/solver"
)

const (
	defaultDepth = 5
	maxJobs      = 256
)

func solveCommand() *cobra.Command {
	var flags solveFlags
	var asJSON, showVersion bool
	cmd := &cobra.Command{
		Use:   "max2048 [FILE...]",
		Short: "Find the largest tile that a 2048 board can reach",
		Long: `Find the largest tile that a 2048 board can reach when no new tile appears.

Reads boards from the files, or from standard input: N, then N rows of N tiles,
with 0 for an empty cell. Prints one answer a line.

Exit status: 0 done, 2 bad input or another error, 3 an answer is not proven.`,
		Example: `  printf '3\n2 2 2\n4 4 4\n8 8 8\n' | max2048
  max2048 --depth 10 boards.txt
  max2048 --depth 30 --timeout 10s --json boards.txt`,
		Args:              cobra.ArbitraryArgs,
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(cmd *cobra.Command, files []string) error {
			settings, err := flags.check()
			switch {
			case err != nil:
				return err
			case showVersion:
				_, err := fmt.Printf("max2048 %s, kernel %s\n", version(), settings.Kernel)
				return err
			case asJSON:
				return stream(cmd, files, settings, answer.JSON(settings.Depth))
			}
			return stream(cmd, files, settings, answer.Plain(settings.Depth))
		},
	}
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an object a board, with the moves")
	cmd.Flags().BoolVar(&showVersion, "version", false, "print the version and the kernel in use")
	return cmd
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// solveFlags are the flags of every command that reads boards.
type solveFlags answer.Settings

func (f *solveFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(decimal.Flag(&f.Depth, defaultDepth), "depth", "the most moves, from 0 to 64")
	cmd.Flags().StringVar((*string)(&f.Kernel), "kernel", "", fmt.Sprintf("one of %v (default the first)", solver.Kernels()))
	cmd.Flags().DurationVar(&f.Timeout, "timeout", 0, "the most time for each board, such as 10s (default none)")
	addJobsFlag(cmd, &f.Jobs)
}

func addJobsFlag(cmd *cobra.Command, jobs *int) {
	cmd.Flags().Var(decimal.Flag(jobs, min(runtime.GOMAXPROCS(0), maxJobs)), "jobs", "the number of cores to use")
}

func (f solveFlags) check() (answer.Settings, error) {
	f.Kernel = cmp.Or(f.Kernel, solver.Kernels()[0])
	if !slices.Contains(solver.Kernels(), f.Kernel) {
		return answer.Settings{}, fmt.Errorf("--kernel %s: the kernels that run here are %v", f.Kernel, solver.Kernels())
	}
	if f.Timeout < 0 {
		return answer.Settings{}, fmt.Errorf("--timeout %v: it must not be negative", f.Timeout)
	}
	return answer.Settings(f), cmp.Or(within("depth", f.Depth, 0, solver.MaxDepth), within("jobs", f.Jobs, 1, maxJobs))
}

func within(flag string, value, low, high int) error {
	if value < low || value > high {
		return fmt.Errorf("--%s %d: it must be from %d to %d", flag, value, low, high)
	}
	return nil
}

func stream(cmd *cobra.Command, files []string, settings answer.Settings, task answer.Task) error {
	return answer.Stream(cmd.Context(), boardfile.Read(files, os.Stdin, settings.Depth, note), settings, task, os.Stdout, os.Stderr)
}
