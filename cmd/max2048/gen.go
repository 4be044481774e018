package main

import (
	"bufio"
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/sharp"
	"github.com/max2048/max2048/solver"
)

type genFlags struct {
	family, out        string
	size, count, depth int
	seed               uint64
}

func allFamilies(depth int) []family.Family {
	return slices.Concat(family.Random, sharp.Families(depth), []family.Family{suite})
}

// suite draws nothing, as its boards are fixed.
var suite = family.Family{Name: "suite", About: "the fixed boards of check, whatever --size, --count and --seed say"}

func genCommand() *cobra.Command {
	var flags genFlags
	long := "Print seeded boards in the judge's format. The families:\n"
	for _, f := range allFamilies(defaultDepth) {
		long += fmt.Sprintf("\n  %-10s %s", f.Name, f.About)
	}
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Print seeded boards, or write them as test cases",
		Long:  long,
		Example: `  max2048 gen --family tight --size 4 --count 3
  max2048 gen --family near-miss --size 20 --count 10 --out test`,
		Args: cobra.NoArgs,
		RunE: flags.run,
	}
	cmd.Flags().StringVar(&flags.family, "family", "uniform", "the kind of board")
	cmd.Flags().Var(cli.DecimalFlag(&flags.size, 4), "size", "N, from 1 to 20")
	cmd.Flags().Var(cli.DecimalFlag(&flags.count, 1), "count", "the number of boards")
	cmd.Flags().Var(cli.DecimalFlag(&flags.seed, 1), "seed", "the same seed gives the same boards")
	cmd.Flags().Var(cli.DecimalFlag(&flags.depth, defaultDepth), "depth", fmt.Sprint("the moves, for sharp families and answers, up to ", sharp.MaxDepth))
	cmd.Flags().StringVar(&flags.out, "out", "", "write NAME.in and NAME.out into this `DIR` instead")
	return cmd
}

func (f *genFlags) run(cmd *cobra.Command, _ []string) error {
	kind, err := family.Find(allFamilies(f.depth), f.family)
	if kind.Name == suite.Name {
		f.size, f.count = 1, 1
	}
	if err = cmp.Or(err, within("size", f.size, 1, solver.MaxSize), within("count", f.count, 1, math.MaxInt32),
		within("depth", f.depth, 0, sharp.MaxDepth)); err != nil {
		return err
	}
	out, made := bufio.NewWriter(stdout), 0
	boards, prefix := kind.Boards(f.size, f.seed), fmt.Sprintf("%s-n%d-d%d-s%d", kind.Name, f.size, f.depth, f.seed)
	if kind.Name == suite.Name {
		fixed := sharp.Suite()
		boards, prefix, f.count = slices.Values(fixed), fmt.Sprint(kind.Name, "-d", f.depth), len(fixed)
	}
	for grid := range boards {
		made++
		if f.out == "" {
			_, err = out.WriteString(boardtext.Format(grid))
		} else {
			name := fmt.Sprintf("%s-%03d", prefix, made)
			err = boardtext.SaveCase(f.out, name, grid, sharp.Answer(grid, f.depth))
		}
		if err != nil || made == f.count {
			return cmp.Or(out.Flush(), err)
		}
		if cmd.Context().Err() != nil {
			return cmp.Or(out.Flush(), fmt.Errorf("%w after %d of %d boards", errInterrupted, made, f.count))
		}
	}
	return cmp.Or(out.Flush(), fmt.Errorf("found only %d of %d %s boards of size %d at depth %d; try another size",
		made, f.count, kind.Name, f.size, f.depth))
}
