package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/max2048/max2048/cmd/internal/bench"
	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/solver"
)

type options struct {
	bench.Plan
	rows, deep, threads         bool
	base                        string
	out, cpuProfile, memProfile string
}

func parseFlags(args []string) (options, error) {
	var o options
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.Var(cli.DecimalFlag(&o.Depth, 5), "depth", "the most `moves`")
	sizes := flags.String("sizes", strings.ReplaceAll(strings.Trim(fmt.Sprint(family.TimedSizes), "[]"), " ", ","), "the values of N")
	families := flags.String("families", strings.Join(family.Names(family.Random), ","), "the kinds of board")
	kernels := flags.String("kernels", "", fmt.Sprintf("some of %v (default all)", solver.Kernels()))
	files := flags.String("boards", "", "time the boards in these `files` instead")
	flags.Var(cli.DecimalFlag(&o.Seed, 1), "seed", "the `seed` of the boards")
	flags.Var(cli.DecimalFlag(&o.Count, 0), "count", "the `boards` in a row (default: to suit the size and depth)")
	flags.Var(cli.DecimalFlag(&o.Repeats, 15), "repeats", "how many `times` each sample is taken")
	flags.DurationVar(&o.Sample, "sample", 500*time.Microsecond, "about how long one sample takes")
	flags.BoolVar(&o.rows, "rows", false, "also print every row's times")
	flags.StringVar(&o.base, "base", "", "compare the working tree with this git `revision`, instead")
	flags.BoolVar(&o.deep, "deep", false, "find the depth up to which tiles are proven in time, instead")
	flags.DurationVar(&o.Budget, "budget", 10*time.Second, "the time for one board, with -deep")
	flags.BoolVar(&o.threads, "threads", false, "compare all cores with one, instead")
	flags.StringVar(&o.out, "out", "", "write the report into this `folder`")
	flags.StringVar(&o.cpuProfile, "cpuprofile", "", "write a CPU profile of the chosen kernels to this `file`")
	flags.StringVar(&o.memProfile, "memprofile", "", "write a profile of allocations to this `file`")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	o.Command = strings.Join(append([]string{"go run ./cmd/bench"}, args...), " ")
	o.Files, o.Progress = list(*files), cli.NewStatusLine(os.Stderr)

	switch {
	case flags.NArg() > 0:
		return o, fmt.Errorf("%q is no flag; give a file of boards with -boards", flags.Arg(0))
	case o.Depth < 0 || o.Depth > solver.MaxDepth:
		return o, fmt.Errorf("-depth %d: it must be from 0 to %d", o.Depth, solver.MaxDepth)
	case o.Repeats < 1 || o.Count < 0 || o.Budget <= 0:
		return o, errors.New("-repeats, -count and -budget must be more than 0")
	case o.deep && o.threads, o.base != "" && (o.deep || o.threads):
		return o, errors.New("choose one of -base, -deep and -threads")
	case o.base != "" && (o.cpuProfile != "" || o.memProfile != ""):
		return o, errors.New("-base times other processes, so it cannot write a profile; run the two apart")
	case len(list(*sizes)) == 0 || len(list(*families)) == 0:
		return o, errors.New("-sizes and -families must not be empty")
	}
	err := cmp.Or(o.setSizes(list(*sizes)), o.setFamilies(list(*families)), o.setKernels(list(*kernels)))
	return o, err
}

func list(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
}

func (o *options) setSizes(words []string) error {
	for _, word := range words {
		size, err := strconv.Atoi(word)
		if err != nil || size < 1 || size > solver.MaxSize {
			return fmt.Errorf("-sizes: %q is not from 1 to %d", word, solver.MaxSize)
		}
		o.Sizes = append(o.Sizes, size)
	}
	return nil
}

func (o *options) setFamilies(names []string) error {
	for _, name := range names {
		f, err := family.Find(family.Random, name)
		if err != nil {
			return fmt.Errorf("-families: %w", err)
		}
		o.Families = append(o.Families, f)
	}
	return nil
}

func (o *options) setKernels(names []string) error {
	for _, name := range names {
		if !slices.Contains(solver.Kernels(), solver.Kernel(name)) {
			return fmt.Errorf("-kernels: %q is not among those that run here, %v", name, solver.Kernels())
		}
	}
	o.Kernels = slices.DeleteFunc(solver.Kernels(), func(k solver.Kernel) bool {
		return len(names) > 0 && !slices.Contains(names, string(k))
	})
	return nil
}
