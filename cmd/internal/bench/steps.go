package bench

import (
	"context"
	"math"
	"slices"

	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/solver"
)

// A step is one way to solve a board.
type step struct {
	name, about string
	buildsOn    string // the step that lacks only this step's idea, if there is one
	role        role
	timedBoards int // the most boards of a row that the step is timed on
	solve       func(grid [][]int, depth int) (solver.Result, error)
}

type role int

const (
	baseline role = iota // a solver as others would write it
	idea                 // our search, with some part turned off
	kernel               // our search, as it ships
)

const (
	// naiveDepth is the greatest depth at which the baselines, and the steps that try every
	// line, are run.
	naiveDepth = 6

	// A step that tries every line is slow, and its time hardly depends on the board.
	naiveBoards      = 3
	exhaustiveBoards = 8
	allBoards        = math.MaxInt
)

var (
	naiveStep = step{
		name: "naive", about: "every line, a new grid each move", role: baseline, timedBoards: naiveBoards,
		solve: func(grid [][]int, depth int) (solver.Result, error) {
			treeSize := (int64(4)<<(2*depth) - 1) / 3
			return solver.Result{Tile: naive.Solve(grid, depth), Nodes: treeSize}, nil
		},
	}
	prunedStep = step{
		name: "pruned", about: "fixed arrays, usual contest prunes", role: baseline, timedBoards: allBoards,
		buildsOn: "naive", solve: solvePruned,
	}
)

func searchStep(name, about, buildsOn string, opts solver.Options) step {
	s := step{name: name, about: about, buildsOn: buildsOn, role: kernel, timedBoards: allBoards}
	if opts.NoBounds || opts.NoMemo {
		s.role = idea
	}
	if opts.NoBounds {
		s.timedBoards = exhaustiveBoards
	}
	opts.Threads = 1
	s.solve = func(grid [][]int, depth int) (solver.Result, error) {
		return solver.Search(context.Background(), grid, depth, opts)
	}
	return s
}

// steps lists the baselines, and then our ways to solve, from the plainest up. The last is
// the fastest of the chosen kernels.
func (p Plan) steps() []step {
	steps := []step{naiveStep, prunedStep}
	for _, k := range slices.Backward(p.Kernels) {
		steps = append(steps, stepsOf(k)...)
	}
	if p.Depth <= naiveDepth {
		return steps
	}
	return slices.DeleteFunc(steps, func(s step) bool { return s.role == baseline || s.timedBoards != allBoards })
}

func stepsOf(k solver.Kernel) []step {
	switch k {
	case solver.Packed:
		return []step{
			searchStep("tables", "every line, on nibbles and tables", "naive", solver.Options{Kernel: k, NoBounds: true, NoMemo: true}),
			searchStep("memo", "tables, skipping repeated boards", "tables", solver.Options{Kernel: k, NoBounds: true}),
			searchStep("bounds", "tables, with our bounds and prunes", "tables", solver.Options{Kernel: k, NoMemo: true}),
			searchStep("packed", "the kernel of tables, bounds, memo", "bounds", solver.Options{Kernel: k}),
		}
	case solver.Planes:
		return []step{searchStep("planes", "the kernel on bit planes, plain Go", "packed", solver.Options{Kernel: k})}
	}
	return []step{searchStep(string(k), "the kernel in vector assembly", "planes", solver.Options{Kernel: k})}
}

// reference is the step whose answers the others must give. Where naive would take too
// long, that is the quickest kernel but the default, so that two kernels check each other.
func (p Plan) reference() step {
	if p.Depth <= naiveDepth {
		return naiveStep
	}
	second := solver.Kernels()[1]
	return searchStep(string(second)+" without the memo", "", "", solver.Options{Kernel: second, NoMemo: true})
}
