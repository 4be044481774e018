package solvertest

import (
	"fmt"
	"sync"
	"testing"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/sharp"
)

// Benchmark times solve and package solver on the same boards, at a depth from 0 to 12. One
// operation is one board. The time to copy the boards is left out, and a wrong answer fails.
//
// The sub-benchmarks have names such as family=uniform/n=4/solver=yours, so this command
// sets the two solvers side by side:
//
//	go test -run - -bench . -count 6 -benchtime 100ms | benchstat -col /solver -
func Benchmark(b *testing.B, solve func([][]int) int, depth int) {
	b.Helper()
	if err := checkArguments(solve, depth); err != nil {
		b.Fatal(err)
	}
	ours := func(grid [][]int) int { return sharp.Answer(grid, depth) }
	for _, f := range family.Random {
		for _, n := range family.TimedSizes {
			// A workload is drawn only if -bench selects it.
			work := sync.OnceValue(func() workload { return newWorkload(f, n, depth) })
			name := fmt.Sprintf("family=%s/n=%d", f.Name, n)
			b.Run(name+"/solver=yours", func(b *testing.B) { work().time(b, solve) })
			b.Run(name+"/solver=max2048", func(b *testing.B) { work().time(b, ours) })
		}
	}
}

// A workload is the boards of one family and size, each with its answer and room for a copy.
type workload struct {
	depth   int
	boards  [][][]int
	answers []int
	copies  []scratch
}

func newWorkload(f family.Family, n, depth int) workload {
	w := workload{depth: depth, boards: f.Take(n, family.TimedCount(n, depth), seed)}
	for _, grid := range w.boards {
		w.answers = append(w.answers, sharp.Answer(grid, depth))
		w.copies = append(w.copies, newScratch(n))
	}
	return w
}

func (w workload) time(b *testing.B, solve func([][]int) int) {
	b.ReportAllocs()
	b.ResetTimer()
	for done := 0; done < b.N; done += len(w.boards) {
		count := min(len(w.boards), b.N-done)
		b.StopTimer()
		for i := range count {
			w.copies[i].copyOf(w.boards[i])
		}
		b.StartTimer()
		for i := range count {
			if got := solve(w.copies[i].rows); got != w.answers[i] {
				b.Fatal(wrongAnswer(w.boards[i], w.depth, got, w.answers[i]))
			}
		}
	}
}
