package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/cmd/internal/explain"
	"github.com/max2048/max2048/cmd/internal/status"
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
	settings, err := f.check()
	if err = cmp.Or(err, explain.CheckTarget(f.svg, files, os.Stdin)); err != nil {
		return err
	}
	var moves bitboard.Line
	if cmd.Flags().Changed("moves") {
		if moves, err = bitboard.ParseLine(f.moves); err != nil {
			return fmt.Errorf("--moves: %w", err)
		}
	}

	var picture *explain.Picture
	if f.svg != "" {
		if picture, err = explain.NewPicture(); err != nil {
			return fmt.Errorf("--svg: %w", err)
		}
		defer picture.Close()
		catchClosedPipe()
	}
	colours, gap := status.Colours(os.Stdout), ""
	err = stream(cmd, files, settings, func(grid [][]int, s answer.Solver) (func(io.Writer) error, error) {
		story, err := explain.Tell(grid, settings.Depth, moves, s)
		return func(w io.Writer) error {
			if picture != nil {
				picture.Add(story)
			}
			_, err := io.WriteString(w, gap+explain.Text(story, colours))
			gap = "\n"
			return err
		}, err
	})
	if picture == nil || gap == "" || err != nil && !errors.Is(err, answer.ErrUnproven) {
		return err
	}
	if err := picture.Save(f.svg); err != nil {
		return fmt.Errorf("--svg %s: %w", f.svg, err)
	}
	return err
}
