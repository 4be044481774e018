// Package bench measures the solver against two baselines, and writes the reports.
package bench

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/max2048/max2048/cmd/internal/boardfile"
	"github.com/max2048/max2048/cmd/internal/status"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/solver"
)

// A Plan says what to measure.
type Plan struct {
	Depth    int
	Sizes    []int
	Families []family.Family
	Kernels  []solver.Kernel // fastest first
	Files    []string        // of boards, in place of Sizes and Families
	Seed     uint64
	Count    int // boards a row; 0 to suit the size and depth
	Repeats  int
	Sample   time.Duration // the least time of one sample
	Budget   time.Duration // for one deep board
	Command  string        // that asked for all this
	Progress *status.Line

	clock func() time.Time // nil for the real one
}

// A group is the boards of one row of a report.
type group struct {
	family string
	size   int
	boards [][][]int
}

func (g group) String() string { return fmt.Sprint(g.family, "-", g.size) }

// groups draws the boards, or reads them with a group for each file and size.
func (p Plan) groups(count func(size int) int, stdin io.Reader) ([]group, error) {
	var groups []group
	names := rowNames(p.Files)
	for i, file := range p.Files {
		bySize := map[int][][][]int{}
		for grid, err := range (boardfile.Files{Names: []string{file}, Stdin: stdin, Depth: p.Depth}).Boards {
			if err != nil {
				return nil, err
			}
			bySize[len(grid)] = append(bySize[len(grid)], grid)
		}
		for _, size := range slices.Sorted(maps.Keys(bySize)) {
			groups = append(groups, group{names[i], size, bySize[size]})
		}
	}
	if len(p.Files) > 0 {
		return groups, nil
	}
	for _, f := range p.Families {
		for _, size := range p.Sizes {
			groups = append(groups, group{f.Name, size, f.Take(size, cmp.Or(p.Count, count(size)), p.Seed)})
		}
	}
	return groups, nil
}

// rowNames gives each file a name of its own: its base if that will do, or else its
// path, with a number if even that is taken.
func rowNames(files []string) (names []string) {
	stem := func(path string) string {
		isGap := func(r rune) bool { return unicode.IsSpace(r) || r == '/' || r == '\\' || r == '|' }
		return strings.Join(strings.FieldsFunc(strings.TrimSuffix(path, filepath.Ext(path)), isGap), "_")
	}
	for _, file := range files {
		name := stem(filepath.Base(file))
		if slices.ContainsFunc(files, func(other string) bool { return other != file && stem(filepath.Base(other)) == name }) {
			name = stem(filepath.Clean(file))
		}
		for number, base := 2, name; slices.Contains(names, name); number++ {
			name = fmt.Sprint(base, "_", number)
		}
		names = append(names, name)
	}
	return names
}

// boardsFor gives enough boards that the branch predictor cannot learn them,
// and few enough for the naive solver to check.
func (p Plan) boardsFor(size int) int {
	count := 100
	switch {
	case size <= 5:
		count = 1000
	case size <= 8:
		count = 300
	}
	if p.Depth > 5 {
		count /= 10
	}
	return count
}

// A step is one way to solve a board.
type step struct {
	name, about string
	exhaustive  bool // so that its time hardly depends on the board
	isBaseline  bool // and so not ours
	isKernel    bool
	solve       func(grid [][]int, depth int) (solver.Result, error)
}

// naiveDepth is the greatest depth at which the baselines and the exhaustive steps are run.
const naiveDepth = 6

var (
	naiveStep = step{
		name: "naive", about: "baseline: all 4^depth lines", exhaustive: true, isBaseline: true,
		solve: func(grid [][]int, depth int) (solver.Result, error) {
			return solver.Result{Tile: naive.Solve(grid, depth), Nodes: (4<<(2*depth) - 1) / 3}, nil
		},
	}
	prunedStep = step{name: "pruned", about: "baseline: contest prunes", isBaseline: true, solve: solvePruned}
)

func searchStep(name, about string, opts solver.Options) step {
	opts.Threads = 1
	return step{
		name: name, about: about, exhaustive: opts.NoBounds, isKernel: !opts.NoBounds && !opts.NoMemo,
		solve: func(grid [][]int, depth int) (solver.Result, error) {
			return solver.Search(context.Background(), grid, depth, opts)
		},
	}
}

// steps lists the baselines, and then our ways to solve, from the plainest up.
func (p Plan) steps() []step {
	steps := []step{naiveStep, prunedStep}
	for _, k := range slices.Backward(p.Kernels) {
		if k != solver.Packed {
			about := "on a vector kernel"
			if k == solver.Planes {
				about = "on bit planes, in plain Go"
			}
			steps = append(steps, searchStep(string(k), about, solver.Options{Kernel: k}))
			continue
		}
		steps = append(steps,
			searchStep("tables", "all lines, on nibbles", solver.Options{Kernel: k, NoBounds: true, NoMemo: true}),
			searchStep("memo", "tables and the memo", solver.Options{Kernel: k, NoBounds: true}),
			searchStep("bounds", "tables and our bounds", solver.Options{Kernel: k, NoMemo: true}),
			searchStep("packed", "with both, as it ships", solver.Options{Kernel: k}))
	}
	return slices.DeleteFunc(steps, func(s step) bool { return (s.exhaustive || s.isBaseline) && p.Depth > naiveDepth })
}

// reference is the step whose answers the others must give.
func (p Plan) reference() step {
	if p.Depth <= naiveDepth {
		return naiveStep
	}
	return searchStep("packed without the memo", "", solver.Options{Kernel: solver.Packed, NoMemo: true})
}
