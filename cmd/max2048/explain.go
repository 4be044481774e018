package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/answer/stream"
	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/cmd/internal/explain"
)

type explainFlags struct {
	solveFlags
	moves, svg string
}

func explainCommand() *cobra.Command {
	var flags explainFlags
	cmd := &cobra.Command{
		Use:   "explain [FILE...]",
		Short: "Show a shortest winning line, board by board",
		Long: `Show a shortest winning line, board by board, and the best tile after each
first move. A * marks a tile that has just merged.`,
		Example: `  max2048 explain board.txt
  max2048 explain --moves LURD board.txt
  max2048 explain --svg line.svg board.txt`,
		RunE: flags.run,
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&flags.moves, "moves", "", "replay this `LINE` instead, such as LURD or \"up, right\"")
	cmd.Flags().StringVar(&flags.svg, "svg", "", "also draw the line in this `FILE`")
	return cmd
}

func (f *explainFlags) run(cmd *cobra.Command, files []string) error {
	err := cmp.Or(f.check(), explain.CheckTarget(f.svg, files, os.Stdin))
	if err != nil {
		return err
	}
	var moves bitboard.Line
	if cmd.Flags().Changed("moves") {
		if moves, err = bitboard.ParseLine(f.moves); err != nil {
			return fmt.Errorf("--moves: %w", err)
		}
	}
	f.question.Moves, f.question.FirstMoves = moves == nil, f.question.Depth > 0

	var picture *explain.Picture
	colours, gap := cli.Colours(os.Stdout), ""
	s := f.stream(func(w *bufio.Writer, it *stream.Item) error {
		if it.Err != nil {
			return it.Err
		}
		story := explain.Tell(it.Question.Packed(), it.Question.Depth, it.Answer, moves)
		if picture != nil {
			picture.Add(story)
		}
		_, err := w.WriteString(gap + explain.Text(story, colours))
		gap = "\n"
		return err
	})
	if f.svg == "" {
		return whileOutputIsRead(cmd.Context(), func(ctx context.Context) error {
			return f.answerFiles(ctx, s, files)
		})
	}

	if picture, err = explain.NewPicture(); err != nil {
		return fmt.Errorf("--svg: %w", err)
	}
	defer picture.Close()
	catchClosedPipe()
	s.Stdout = pipeIgnorer{s.Stdout}
	err = f.answerFiles(cmd.Context(), s, files)
	hasFailed := err != nil && !errors.Is(err, stream.ErrUnproven) && !errors.Is(err, errInterrupted)
	if hasFailed || gap == "" {
		return err
	}
	if err := picture.Save(f.svg); err != nil {
		return fmt.Errorf("--svg %s: %w", f.svg, err)
	}
	return err
}
