package solver

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/testboards"
)

// No test may leave a goroutine behind.
func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// The last leaves room for a few dozen entries, and the one before for none.
var deepOptions = []Options{{Threads: 1}, {Threads: 4}, {Threads: 2, MemoryLimit: 1}, {Threads: 3, MemoryLimit: 6000}}

// Boards that are small enough to search exhaustively seldom need a team, so
// this test hands each goal to one at once.
func TestTeamsAgreeWithExhaustiveSearch(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k Kernel) {
		e, _ := engineFor(k)
		c := e.borrow() // and never given back
		for _, f := range family.Random {
			for i, grid := range f.Take(4, 8, 5) {
				for depth, answer := range exhaustive(grid, 12) {
					for target := kernel.RankOf(answer); depth > handOver && target <= kernel.RankOf(answer)+1; target++ {
						if target.Tile() == naive.Largest(grid) {
							continue
						}
						c.configure(context.Background(), &deepOptions[(i+depth)%len(deepOptions)])
						c.load(grid, c.engine.summarize(grid), depth)
						c.goal, c.grownMemo = goal{target, depth}, nil
						c.carefulFrom, c.memoFrom, c.memo = 3, 3, &memo{keyWords: kernel.MaxKeyWords}
						if c.decideAsTeam(grid); (c.best == target) != (target.Tile() == answer) {
							t.Fatalf("%v at depth %d: best %d for the target %d, but the answer is %d",
								grid, depth, c.best.Tile(), target.Tile(), answer)
						}
					}
				}
			}
		}
	})
}

func TestDeepAnswersAgreeWithTheOracle(t *testing.T) {
	if _, err := exec.LookPath("g++"); err != nil || testing.Short() {
		t.Skip("needs g++, and a few seconds")
	}
	oracle := filepath.Join(t.TempDir(), "oracle")
	if out, err := exec.Command("g++", "-O2", "-o", oracle, testboards.Shared(t, "reference/oracle.cpp")).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, c := range [][2]int{{3, 64}, {4, 20}, {5, 14}, {7, 12}, {9, 11}} {
		n, depth := c[0], c[1]
		for _, f := range family.Random {
			grid := f.Take(n, 1, 6)[0]
			command := exec.Command(oracle, fmt.Sprint(depth))
			command.Stdin = strings.NewReader(fmt.Sprint(n, " ", strings.Trim(fmt.Sprint(slices.Concat(grid...)), "[]")))
			out, err := command.Output()
			if err != nil {
				t.Fatal(err)
			}
			for _, opts := range deepOptions {
				expect(t, grid, depth, testboards.Numbers(string(out))[0], opts)
			}
		}
	}
}

func TestThreadsChangeNeitherTileNorMoves(t *testing.T) {
	teams := 0
	for _, f := range family.Random[:4] {
		for _, grid := range f.Take(9, 2, 7) {
			const depth = 14
			want := mustSearch(t, grid, depth, Options{Moves: true, Threads: 1, NoMemo: true})
			if naive.Largest(testboards.Play(grid, want.Moves)) != want.Tile ||
				len(want.Moves) > 0 && mustSearch(t, grid, len(want.Moves)-1, Options{}).Tile == want.Tile {
				t.Errorf("%v: %+v is no shortest line", grid, want)
			}
			if want.Nodes > 10*soloSteps {
				teams++
			}
			for _, opts := range deepOptions {
				opts.Moves = true
				if got := mustSearch(t, grid, depth, opts); got.Tile != want.Tile || !slices.Equal(got.Moves, want.Moves) {
					t.Errorf("%v with %+v: got %+v, want %+v", grid, opts, got, want)
				}
			}
		}
	}
	if teams < 2 {
		t.Errorf("only %d boards needed a team", teams)
	}
}

// fuse is a context that ends when it has been consulted so many times, so that
// a test can stop a search at the same points on any machine.
type fuse struct {
	context.Context
	left   int
	cancel context.CancelFunc
}

func newFuse(length int) *fuse {
	ctx, cancel := context.WithCancel(context.Background())
	return &fuse{ctx, length, cancel}
}

func (f *fuse) Done() <-chan struct{} {
	if f.left--; f.left < 0 {
		f.cancel()
	}
	return f.Context.Done()
}

func TestAnInterruptedSearchBracketsTheAnswer(t *testing.T) {
	const depth = 13
	var inexact, longer int
	for _, f := range family.Random[:4] {
		grid := f.Take(10, 1, 8)[0]
		want := mustSearch(t, grid, depth, Options{Moves: true})
		for length := 0; length < 2000; length = 1 + length*5/2 {
			got, err := Search(newFuse(length), grid, depth, Options{Moves: true, Threads: 1 + length%2})
			switch {
			case got.Tile > want.Tile || got.UpperBound < want.Tile || got.Exact != (got.Tile == got.UpperBound),
				len(got.Moves) > depth || naive.Largest(testboards.Play(grid, got.Moves)) != got.Tile,
				got.Shortest && !slices.Equal(got.Moves, want.Moves),
				errors.Is(err, context.Canceled) == got.Shortest:
				t.Fatalf("%v: got %+v, %v; the answer is %+v", grid, got, err, want)
			case !got.Exact:
				inexact++
			case !got.Shortest:
				longer++
			}
		}
	}
	if inexact == 0 || longer == 0 {
		t.Errorf("%d searches stopped before the tile and %d before the line", inexact, longer)
	}
}

func TestProgressCanStopAHopelessSearch(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k Kernel) {
		grid := family.Random[0].Take(20, 1, 1)[0]
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		var seen Result
		progress := func(r Result) { seen = r; cancel() }
		got, err := Search(ctx, grid, 40, Options{Kernel: k, Threads: 3, NoBounds: true, Progress: progress})
		if !errors.Is(err, context.Canceled) || got.Exact || seen.Nodes < 2 || seen.Tile > got.Tile ||
			naive.Largest(testboards.Play(grid, got.Moves)) != got.Tile {
			t.Errorf("got %+v, %v, after %+v", got, err, seen)
		}
	})
}

func TestTheBeamFindsTheCap(t *testing.T) {
	grid := family.Random[0].Take(16, 1, 1)[0]
	sum := 0
	for _, tile := range slices.Concat(grid...) {
		sum += tile
	}
	result, err := Search(newFuse(1e5), grid, 40, Options{Threads: 1})
	if err != nil || result.Tile != kernel.RankOf(sum).Tile() {
		t.Errorf("%+v, %v; the tiles add up to %d", result, err, sum)
	}
}
