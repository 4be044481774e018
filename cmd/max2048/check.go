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

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/check"
	"github.com/max2048/max2048/cmd/internal/check/source"
	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/cmd/internal/words"
	"github.com/max2048/max2048/internal/sharp"
)

type checkFlags struct {
	check.Checker
	runs   int
	limit  time.Duration
	save   string
	boards []string
	asJSON bool
	lang   string
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [flags] SOURCE-FILE | -- COMMAND...",
		Short: "Find where a solution is wrong, and why",
		Long: `Run a program once for each of many boards, with the board on its standard
input. Shrink the first board on which it goes wrong, and name the mistake if
it is a known one. If the program prints its boards to standard error, show the
step that goes wrong. A .c, .cpp, .go, .java, .js or .py file is built for you.

Exit status: 0 no difference found, 1 the program failed on a board, 2 it could
not be checked, 3 it was interrupted first.`,
		Example: `  max2048 check solution.cpp
  max2048 check -- pypy3 solution.py
  max2048 check --depth 10 --save failures -- ./a.out`,
		DisableFlagsInUseLine: true,
		RunE:                  flags.run,
	}
	cmd.Flags().Var(cli.DecimalFlag(&flags.Depth, defaultDepth), "depth", fmt.Sprint("the moves that the program searches, up to ", sharp.MaxDepth))
	cmd.Flags().Var(cli.DecimalFlag(&flags.runs, 300), "runs", "the number of boards to try")
	cmd.Flags().Var(cli.DecimalFlag(&flags.Seed, 1), "seed", "the seed of the boards after the fixed ones")
	cmd.Flags().DurationVar(&flags.limit, "time-limit", 0, "the most time for one run (default 10s, or 1m above depth 5)")
	cmd.Flags().StringVar(&flags.save, "save", "", "write the board and its answer into this `DIR`")
	cmd.Flags().StringArrayVar(&flags.boards, "boards", nil, "try the boards in this `FILE`, or in the .in files of this folder, first")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one object instead")
	cmd.Flags().StringVar(&flags.lang, "lang", "", "the language of the report: en or ko (default: that of the locale)")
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
		return fmt.Errorf("check takes one source file; to check each, type: "+loop, cli.ShellWords(beforeDash))
	case f.limit <= 0:
		return fmt.Errorf("--time-limit %v: it must be more than 0", f.limit)
	}
	return cmp.Or(within("depth", f.Depth, 0, sharp.MaxDepth), within("runs", f.runs, 1, math.MaxInt32), within("jobs", f.Jobs, 1, maxJobs))
}

func (f *checkFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.validate(cmd, args); err != nil {
		return err
	}
	language, err := f.language()
	if err != nil {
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
	defer cli.TrackTemporary(folder)()
	f.Progress = cli.NewStatusLine(os.Stderr)
	out := &printer{to: stdout, quiet: f.asJSON, Writer: words.Writer{Language: language}}
	if f.save != "" {
		out.to = pipeIgnorer{stdout}
	}
	command, err := f.build(cmd.Context(), args, folder, out)
	if err != nil {
		return err
	}
	defer check.Prepare()()
	runner := check.Runner{Command: command, Limit: f.limit, Folder: folder, Source: sourceName(args)}
	f.Program, f.OnPipe, f.Traced, f.OpensFiles = runner.OnFile, runner.OnPipe, runner.Traced, runner.OpensFiles()

	summary := check.Summary{Depth: f.Depth}
	err = f.check(cmd.Context(), own, args, &summary, out)
	out.flush()
	summary.Text = out.String()
	if f.asJSON && summary.Verdict != "" {
		out.err = json.NewEncoder(stdout).Encode(summary)
	}
	if out.err != nil && !isClosedPipe(out.err) {
		return out.err
	}
	return err
}

func (f *checkFlags) language() (words.Language, error) {
	if f.lang == "" {
		return words.OfLocale(), nil
	}
	language, isKnown := words.Named(f.lang)
	if !isKnown {
		return 0, fmt.Errorf("--lang %q: it must be en or ko", f.lang)
	}
	return language, nil
}

// sourceName returns the name of the first source file in a command, or "".
func sourceName(args []string) string {
	if at := slices.IndexFunc(args, source.IsSource); at >= 0 {
		return filepath.Base(args[at])
	}
	return ""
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
	names, err := boardtext.ExpandFolders(f.boards)
	if err != nil {
		return nil, err
	}
	files := boardtext.Files{Names: names, Stdin: os.Stdin, Depth: f.Depth, Note: note}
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

func (f *checkFlags) build(ctx context.Context, args []string, folder string, out *printer) ([]string, error) {
	f.Progress.Set("building")
	command, err := source.Command(ctx, args, folder, func(note words.Text) { out.WriteString(note.In(out.Language) + "\n") })
	f.Progress.Clear()
	out.flush()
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

func (f *checkFlags) check(ctx context.Context, own [][][]int, args []string, summary *check.Summary, out *printer) error {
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
		f.ReportPass(&out.Writer, passed)
		return nil
	}

	out.Line(words.Phrase{En: "%[1]s on board %[2]d:", Ko: "%[2]d번째 보드에서 %[1]s:"}, first.Fault, passed+1)
	out.Paragraph()
	first.Report(&out.Writer, f.Depth)
	out.Paragraph()
	if out.flush(); out.err != nil {
		return errProgramFailed
	}

	diagnosis := f.Examine(ctx, *first)
	summary.Describe(diagnosis)
	if !slices.EqualFunc(diagnosis.Smallest.Grid, first.Grid, slices.Equal) {
		out.Line(words.Phrase{En: "the smallest board found:", Ko: "찾아낸 가장 작은 반례:"})
		out.Paragraph()
		diagnosis.Smallest.Report(&out.Writer, f.Depth)
		out.Paragraph()
	}
	diagnosis.Report(&out.Writer, f.Depth, sourceName(args))
	out.Paragraph()
	out.Line(words.Phrase{En: "to see the right moves: %s", Ko: "정답 경로를 한 수씩 보기: %s"}, diagnosis.Smallest.ExplainCommand(f.Depth))
	out.Line(words.Phrase{En: "to repeat: %s", Ko: "다시 실행: %s"}, f.toRepeat(args, max(1, f.Drawn-len(own))))
	if f.save != "" {
		path, err := diagnosis.Smallest.Save(f.save)
		if err != nil {
			return fmt.Errorf("--save: %w", err)
		}
		out.Line(words.Phrase{En: "saved as %[1]s.in and %[1]s.out", Ko: "%[1]s.in과 %[1]s.out에 저장했습니다"}, path)
	}
	return errProgramFailed
}

func (f *checkFlags) toRepeat(args []string, runs int) string {
	command := strings.Fields(fmt.Sprintf("max2048 check --depth %d --seed %d --runs %d --time-limit %v", f.Depth, f.Seed, runs, f.limit))
	for _, file := range f.boards {
		command = append(command, "--boards", file)
	}
	if f.lang != "" {
		command = append(command, "--lang", f.lang)
	}
	return cli.ShellWords(slices.Concat(command, []string{"--"}, args))
}

// A printer collects a report. Unless it is quiet, it prints the report as that grows, and keeps the first error.
type printer struct {
	words.Writer
	to      io.Writer
	quiet   bool
	printed int // how many bytes of the report have been printed
	err     error
}

func (p *printer) flush() {
	if fresh := p.String()[p.printed:]; fresh != "" && !p.quiet && p.err == nil {
		_, p.err = io.WriteString(p.to, fresh)
	}
	p.printed = p.Len()
}
