package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/max2048/max2048/cmd/internal/boardfile"
	"github.com/max2048/max2048/cmd/internal/check"
	"github.com/max2048/max2048/cmd/internal/decimal"
	"github.com/max2048/max2048/cmd/internal/source"
	"github.com/max2048/max2048/cmd/internal/status"
	"github.com/max2048/max2048/cmd/internal/temporary"
	"github.com/max2048/max2048/internal/sharp"
)

type checkFlags struct {
	check.Checker
	runs   int
	limit  time.Duration
	save   string
	boards []string
	asJSON bool
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [flags] SOURCE-FILE | -- COMMAND...",
		Short: "Find where a solution is wrong, and why",
		Long: `Run a program once for each of many boards, with the board on its standard
input. Shrink the first board on which it goes wrong, and name the mistake if
it is a known one. A .c, .cpp, .go, .java, .js or .py file is built for you.

Exit status: 0 no difference found, 1 the program failed on a board, 2 it could
not be checked, 3 it was interrupted first.`,
		Example: `  max2048 check solution.cpp
  max2048 check -- pypy3 solution.py
  max2048 check --depth 10 --save failures -- ./a.out`,
		DisableFlagsInUseLine: true,
		RunE:                  flags.run,
	}
	cmd.Flags().Var(decimal.Flag(&flags.Depth, defaultDepth), "depth", fmt.Sprint("the moves that the program searches, up to ", sharp.MaxDepth))
	cmd.Flags().Var(decimal.Flag(&flags.runs, 300), "runs", "the number of boards to try")
	cmd.Flags().Var(decimal.Flag(&flags.Seed, 1), "seed", "the seed of the boards after the fixed ones")
	cmd.Flags().DurationVar(&flags.limit, "time-limit", 0, "the most time for one run (default 10s, or 1m above depth 5)")
	cmd.Flags().StringVar(&flags.save, "save", "", "write the board and its answer into this `DIR`")
	cmd.Flags().StringArrayVar(&flags.boards, "boards", nil, "try the boards in this `FILE`, or in the .in files of this folder, first")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one object instead")
	addJobsFlag(cmd, &flags.Jobs)
	return cmd
}

func (f *checkFlags) validate(cmd *cobra.Command, command []string) error {
	if !cmd.Flags().Changed("time-limit") {
		f.limit = 10 * time.Second
		if f.Depth > defaultDepth {
			f.limit = time.Minute
		}
	}
	beforeDash := command
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		beforeDash = command[:dash]
	}
	switch {
	case len(command) == 0:
		return errors.New("there is no program to check; write max2048 check SOURCE-FILE, or max2048 check -- COMMAND")
	case len(beforeDash) > 1 && source.IsSource(command[0]) && slices.ContainsFunc(beforeDash[1:], source.IsSource):
		loop := `for file in %s; do max2048 check "$file"; done`
		if runtime.GOOS == "windows" {
			loop = `for %%f in (%s) do max2048 check %%f`
		}
		return fmt.Errorf("check takes one source file; to check each, type: "+loop, source.ShellWords(beforeDash))
	case f.limit <= 0:
		return fmt.Errorf("--time-limit %v: it must be more than 0", f.limit)
	}
	return cmp.Or(within("depth", f.Depth, 0, sharp.MaxDepth), within("runs", f.runs, 1, math.MaxInt32), within("jobs", f.Jobs, 1, maxJobs))
}

func (f *checkFlags) run(cmd *cobra.Command, words []string) error {
	if err := f.validate(cmd, words); err != nil {
		return err
	}
	own, err := f.readBoards(cmd.Context())
	if err != nil {
		return err
	}
	catchClosedPipe()
	folder, err := os.MkdirTemp("", "max2048-")
	if err != nil {
		return err
	}
	defer temporary.Track(folder)()
	f.Progress = status.New(os.Stderr)
	command, err := f.build(cmd.Context(), words, folder)
	if err != nil {
		return err
	}
	defer check.Prepare()()
	runner := check.Runner{Command: command, Limit: f.limit, Folder: folder}
	if at := slices.IndexFunc(words, source.IsSource); at >= 0 {
		runner.Source = filepath.Base(words[at])
	}
	f.Program, f.OnPipe = runner.OnFile, runner.OnPipe

	summary, out := check.Summary{Depth: f.Depth}, &printer{to: stdout, quiet: f.asJSON}
	if f.save != "" {
		out.to = pipeIgnorer{stdout}
	}
	err = f.check(cmd.Context(), own, words, &summary, out)
	summary.Text = out.text.String()
	if f.asJSON && summary.Verdict != "" {
		out.err = json.NewEncoder(stdout).Encode(summary)
	}
	if out.err != nil && !isClosedPipe(out.err) {
		return out.err
	}
	return err
}

// readBoards reads those of --boards, but does not wait for them once ctx has ended.
func (f *checkFlags) readBoards(ctx context.Context) (boards [][][]int, err error) {
	if len(f.boards) == 0 {
		return nil, nil
	}
	type board struct {
		grid [][]int
		err  error
	}
	names, err := boardfile.ExpandFolders(f.boards)
	if err != nil {
		return nil, err
	}
	files := boardfile.Files{Names: names, Stdin: os.Stdin, Depth: f.Depth, Note: note}
	read := make(chan board)
	go func() {
		defer close(read)
		for grid, err := range files.Boards {
			read <- board{grid, err}
		}
	}()
	for {
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("%w while reading --boards", errInterrupted)
		case b, ok := <-read:
			if !ok || b.err != nil {
				return boards, b.err
			}
			boards = append(boards, b.grid)
		}
	}
}

func (f *checkFlags) build(ctx context.Context, words []string, folder string) ([]string, error) {
	f.Progress.Set("building")
	command, err := source.Command(ctx, words, folder)
	f.Progress.Clear()
	if failed := new(source.BuildError); errors.As(err, &failed) {
		for _, line := range strings.Split(strings.TrimRight(failed.Output, "\r\n"), "\n") {
			fmt.Fprintln(os.Stderr, check.Escape(strings.TrimSuffix(line, "\r")))
		}
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("%w while building", errInterrupted)
	}
	return command, err
}

func (f *checkFlags) check(ctx context.Context, own [][][]int, words []string, summary *check.Summary, out *printer) error {
	first, passed, err := f.Find(ctx, own, f.runs)
	summary.Passed = passed
	switch {
	case first == nil && ctx.Err() != nil:
		summary.Verdict = "interrupted"
		return fmt.Errorf("%w after %d of %d boards, with no difference so far", errInterrupted, passed, len(own)+f.runs)
	case err != nil:
		return err
	case first == nil:
		summary.Verdict = "pass"
		out.print(f.Passed(passed), nil)
		return nil
	}

	out.print(fmt.Sprintf("%s on board %d:\n\n", first.Fault, passed+1), nil)
	out.paragraph(first.Report(f.Depth))
	if out.err != nil {
		return errProgramFailed
	}
	finding := f.Examine(ctx, *first)
	if !slices.EqualFunc(finding.Smallest.Grid, first.Grid, slices.Equal) {
		out.print("the smallest board found:\n\n", nil)
		out.paragraph(finding.Smallest.Report(f.Depth))
	}
	out.paragraph(finding.Diagnosis(f.Depth))
	out.print(f.toRepeat(words, max(1, passed+1-len(own))), summary.Describe(finding))
	if f.save != "" {
		path, err := finding.Smallest.Save(f.save)
		if err != nil {
			return fmt.Errorf("--save: %w", err)
		}
		out.print(fmt.Sprintf("saved as %s.in and %[1]s.out\n", path), nil)
	}
	return errProgramFailed
}

func (f *checkFlags) toRepeat(words []string, runs int) string {
	command := strings.Fields(fmt.Sprintf("max2048 check --depth %d --seed %d --runs %d --time-limit %v", f.Depth, f.Seed, runs, f.limit))
	for _, file := range f.boards {
		command = append(command, "--boards", file)
	}
	return "to repeat: " + source.ShellWords(slices.Concat(command, []string{"--"}, words)) + "\n"
}

// A printer writes a report as it grows, unless it is quiet, and keeps the first error.
type printer struct {
	to    io.Writer
	quiet bool
	text  strings.Builder
	err   error
}

func (p *printer) print(text string, err error) {
	p.text.WriteString(text)
	if !p.quiet && err == nil {
		_, err = io.WriteString(p.to, text)
	}
	p.err = cmp.Or(p.err, err)
}

// Write lets a printer stand in for a stream.
func (p *printer) Write(text []byte) (int, error) {
	p.print(string(text), nil)
	return len(text), p.err
}

func (p *printer) paragraph(text string, err error) {
	if text != "" {
		text += "\n"
	}
	p.print(text, err)
}
