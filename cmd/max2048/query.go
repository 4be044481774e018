package main

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/max2048/max2048/cmd/internal/answer/stream"
)

func queryCommand() *cobra.Command {
	var flags solveFlags
	cmd := &cobra.Command{
		Use:   "query",
		Short: "Answer questions in JSON, a line each, for other programs",
		Long: `Read a JSON object on each line of standard input, and answer each with one
line, at once and in order. A bad line gets {"error": ...}. The fields:

  board        its rows; required
  play         moves to make first, such as ["left", "up"]; the answer has the new board
  depth        for this board, in place of the flag
  timeout      likewise, such as "500ms"
  moves        false spares the search for the shortest line
  first_moves  true asks what each first move leads to
  id           any value, which the answer repeats`,
		Example: `  echo '{"board": [[2, 2], [0, 4]], "first_moves": true}' | max2048 query`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := flags.check(); err != nil {
				return err
			}
			flags.question.Moves = true
			questions, failure := stream.Queries(os.Stdin, flags.question)
			return whileOutputIsRead(cmd.Context(), func(ctx context.Context) error {
				_, err := flags.stream(stream.WriteReply).Run(ctx, questions)
				return cmp.Or(err, failure())
			})
		},
	}
	flags.addTo(cmd)
	return cmd
}
