package bench

import (
	"context"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/max2048/max2048/solver"
)

func TestWhatCountsAsAChange(t *testing.T) {
	logs := func(ratios ...float64) []float64 {
		for i, ratio := range ratios {
			ratios[i] = math.Log(ratio)
		}
		return ratios
	}
	steady := func(ratio float64) []float64 { return logs(ratio, ratio, ratio, ratio, ratio) }
	for want, rows := range map[string][][]float64{
		`: faster, 1.100 ± 0.000 times as fast; the node count is the same\n\nA change`: {steady(1.1), steady(1.1)},
		`: slower, 0.900 ± 0.000 .*\n\nA change`:                                        {steady(0.9), steady(0.9)},
		`: no change, 1.010 ± 0.000 .*\n\nA change`:                                     {steady(1.01), steady(1.01)},
		`: no change, 1.0[3-9]\d ± 0.[1-9].*\n\nA change`:                               {logs(1.5, 0.8, 1.4, 0.9, 1.1), steady(1)},
		`: faster, .*\n\nRows that .*\n\n- planes on b-4: slower, 0.900 .*\n\nA change`: {steady(1.5), steady(0.9)},
	} {
		c := comparison{
			plan: smallPlan(), groups: []group{{family: "a", size: 4}, {family: "b", size: 4}},
			duels: []*duel{{kernel: solver.Planes, chunks: make([][]chunk, 2), logRatios: rows}},
		}
		if !regexp.MustCompile(want).MatchString(c.text()) {
			t.Errorf("want %s in\n%s", want, c.text())
		}
	}
}

// stubSolver is as much of package solver as a timer needs. NODES and TILE are to be filled in.
const stubSolver = `package solver

import "context"

type Kernel string
type Options struct { Kernel Kernel; Threads int }
type Result struct { Tile int; Nodes int64 }

func Kernels() []Kernel { return []Kernel{"planes"} }
func Search(context.Context, [][]int, int, Options) (Result, error) { return Result{TILE, NODES}, nil }
`

func TestAgainstARevision(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil || testing.Short() {
		t.Skip("this test needs git, and builds programs")
	}
	checkout, ctx := t.TempDir(), context.Background()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	git := func(args ...string) string {
		out, err := output(ctx, checkout, "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
		must(err)
		return string(out)
	}
	writeSolver := func(tile, nodes string) {
		source := strings.NewReplacer("TILE", tile, "NODES", nodes).Replace(stubSolver)
		must(os.WriteFile(filepath.Join(checkout, "solver", "solver.go"), []byte(source), 0o666))
	}
	must(os.Mkdir(filepath.Join(checkout, "solver"), 0o777))
	must(os.WriteFile(filepath.Join(checkout, "go.mod"), []byte("module "+modulePath+"\ngo 1.23\n"), 0o666))
	writeSolver("8", "1")
	git("init")
	git("add", ".")
	git("commit", "--no-gpg-sign", "-m", "A revision that has no timer")
	must(os.CopyFS(filepath.Join(checkout, timerFolder), os.DirFS("timer")))
	writeSolver("8", "2")
	status := git("status", "--porcelain", "--ignored")

	here, err := os.Getwd()
	must(err)
	must(os.Chdir(filepath.Join(checkout, "solver")))
	defer func() { must(os.Chdir(here)) }()
	p := smallPlan()
	p.Kernels = []solver.Kernel{solver.Planes, solver.Packed}
	text, err := p.Against(ctx, "HEAD", nil)
	must(err)
	for _, want := range []string{"the node count changed from 16 to 32", "packed: only one of the two versions"} {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in\n%s", want, text)
		}
	}
	if after := git("status", "--porcelain", "--ignored"); after != status {
		t.Errorf("the checkout went from\n%sto\n%s", status, after)
	}

	writeSolver("4", "1")
	for revision, want := range map[string]string{"HEAD": "planes in the working tree says 4 but", "--all": `no commit "--all"`} {
		if _, err := p.Against(ctx, revision, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("against %s: %v, want %s", revision, err, want)
		}
	}
}
