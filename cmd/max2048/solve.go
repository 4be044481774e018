package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/cmd/internal/answer/stream"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/cli"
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
			if err := flags.check(); err != nil {
				return err
			}
			if showVersion {
				_, err := fmt.Fprintf(stdout, "max2048 %s, kernel %s\n", version(), flags.kernel)
				return err
			}
			s := flags.stream(stream.WriteTile)
			if asJSON {
				flags.question.Moves, s.Write = true, stream.WriteObject
			}
			return whileOutputIsRead(cmd.Context(), func(ctx context.Context) error {
				return flags.answerFiles(ctx, s, files)
			})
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
type solveFlags struct {
	question answer.Question
	kernel   solver.Kernel
	jobs     int
}

func (f *solveFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(cli.DecimalFlag(&f.question.Depth, defaultDepth), "depth", "the most moves, from 0 to 64")
	cmd.Flags().StringVar((*string)(&f.kernel), "kernel", "", fmt.Sprintf("one of %v (default the first)", solver.Kernels()))
	cmd.Flags().DurationVar(&f.question.Timeout, "timeout", 0, "the most time for each board, such as 10s (default none)")
	addJobsFlag(cmd, &f.jobs)
}

func addJobsFlag(cmd *cobra.Command, jobs *int) {
	cmd.Flags().Var(cli.DecimalFlag(jobs, min(runtime.GOMAXPROCS(0), maxJobs)), "jobs", "the number of cores to use")
}

// check also fills in the default kernel.
func (f *solveFlags) check() error {
	f.kernel = cmp.Or(f.kernel, solver.Kernels()[0])
	if !slices.Contains(solver.Kernels(), f.kernel) {
		return fmt.Errorf("--kernel %s: the kernels that run here are %v", f.kernel, solver.Kernels())
	}
	if f.question.Timeout < 0 {
		return fmt.Errorf("--timeout %v: it must not be negative", f.question.Timeout)
	}
	return cmp.Or(within("depth", f.question.Depth, 0, solver.MaxDepth), within("jobs", f.jobs, 1, maxJobs))
}

func within(flag string, value, low, high int) error {
	if value < low || value > high {
		return fmt.Errorf("--%s %d: it must be from %d to %d", flag, value, low, high)
	}
	return nil
}

func (f *solveFlags) stream(write func(*bufio.Writer, *stream.Item) error) stream.Stream {
	return stream.Stream{Kernel: f.kernel, Jobs: f.jobs, Write: write, Stdout: stdout, Stderr: os.Stderr}
}

// answerFiles asks the flags' question of each board of some files.
func (f *solveFlags) answerFiles(ctx context.Context, s stream.Stream, names []string) error {
	files := boardtext.Files{Names: names, Stdin: os.Stdin, Note: note}
	isCutShort, err := s.Run(ctx, stream.Boards(files, f.question))
	if err == nil && isCutShort {
		return stream.ErrUnproven
	}
	return err
}
