package bench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/cmd/internal/answer/stream"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/solver"
)

// farDepth lies past the hardest depths for all but the largest boards.
const farDepth = 30

// A Page is a measurement whose boards are ready. It returns its text.
type Page func() (string, error)

// Deep finds, for each row, the depth up to which every depth is proven in time.
func (p Plan) Deep(stdin io.Reader) (Page, error) {
	groups, err := p.groups(func(int) int { return 3 }, stdin)
	return func() (string, error) { return p.deep(groups) }, err
}

func (p Plan) deep(groups []group) (text string, err error) {
	defer p.Progress.Clear()
	var latest time.Duration // the longest that a search ran on past its budget
	rows := [][]string{{"boards", "proven up to depth", "slowest of those", fmt.Sprint("depth ", farDepth)}}
	for i, g := range groups {
		// prove returns the time of the slowest board, or false if one ran out of it.
		prove := func(depth int) (slowest time.Duration, proven bool) {
			for _, grid := range g.boards {
				p.Progress.Bar(fmt.Sprintf("rows; %v at depth %d", g, depth), i, len(groups))
				ctx, cancel := context.WithTimeout(label(string(p.Kernels[0]), g), p.Budget)
				start := time.Now()
				result, searchErr := solver.Search(ctx, grid, depth, solver.Options{Kernel: p.Kernels[0], Threads: 1})
				slowest = max(slowest, time.Since(start))
				cancel()
				if !result.Exact {
					latest = max(latest, slowest-p.Budget)
					if !errors.Is(searchErr, context.DeadlineExceeded) {
						err = searchErr
					}
					return 0, false
				}
			}
			return slowest, true
		}
		var slowest time.Duration
		depth := 0
		for ; depth < solver.MaxDepth; depth++ {
			took, proven := prove(depth + 1)
			slowest = max(slowest, took)
			if !proven {
				break
			}
		}
		far := "not proven"
		if took, proven := prove(farDepth); proven {
			far = duration(float64(took))
		}
		rows = append(rows, []string{g.String(), fmt.Sprint(depth), duration(float64(slowest)), far})
	}
	text = table(1, rows) + fmt.Sprintf("Each board has one thread and %v for its tile, at each depth from 1 up. "+
		"A depth counts if all boards of the row are proven; there are %d in the first. Times are those of the slowest board.\n", p.Budget, len(groups[0].boards))
	if latest > 0 {
		text += fmt.Sprintf("\nA search that ran out of time returned at most %s late.\n", duration(float64(latest)))
	}
	return text, err
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// Threads compares all cores with one, through the code of the command line.
func (p Plan) Threads(io.Reader) (Page, error) {
	batch := family.Random[0].Take(solver.MaxSize, cmp.Or(p.Count, 1000), p.Seed)
	return func() (string, error) { return p.threads(batch, batch[:cmp.Or(p.Count, 9)]) }, nil
}

func (p Plan) threads(batch, singles [][][]int) (string, error) {
	defer p.Progress.Clear()
	const batchDepth, singleDepth = 10, 16
	cores := runtime.GOMAXPROCS(0)

	rows := [][]string{{"uniform 20×20 boards", "one core", fmt.Sprint(cores, " cores"), "speed-up"}}
	add := func(name string, depth int, inputs ...[][][]int) error {
		var one, all, speedUps []float64
		for i, boards := range inputs {
			p.Progress.Bar(name, i, len(inputs))
			times, err := p.timeJobs(boards, depth, cores)
			if err != nil {
				return err
			}
			one, all, speedUps = append(one, times[0]), append(all, times[1]), append(speedUps, times[0]/times[1])
		}
		rows = append(rows, []string{name, duration(median(one)), duration(median(all)), number(median(speedUps))})
		return nil
	}
	var each [][][][]int
	for _, grid := range singles {
		each = append(each, [][][]int{grid})
	}
	err := cmp.Or(add(fmt.Sprintf("a batch of %d at depth %d", len(batch), batchDepth), batchDepth, batch),
		add(fmt.Sprintf("the median of %d, each alone at depth %d", len(each), singleDepth), singleDepth, each...))
	return table(1, rows) + fmt.Sprintf("A time includes reading and writing, and is the median of %d runs that alternate "+
		"between one core and all. Their output must be the same.\n", p.Repeats), err
}

// timeJobs returns the nanoseconds on one core, and on all.
func (p Plan) timeJobs(boards [][][]int, depth, cores int) ([2]float64, error) {
	defer runtime.GOMAXPROCS(cores)
	var text strings.Builder
	for _, grid := range boards {
		text.WriteString(boardtext.Format(grid))
	}
	label(string(p.Kernels[0]), group{family: family.Random[0].Name, size: solver.MaxSize})
	var times [2][]float64
	var outputs [2]bytes.Buffer
	for range p.Repeats {
		for i, jobs := range []int{1, cores} {
			runtime.GOMAXPROCS(jobs)
			start := time.Now()
			s := stream.Stream{Kernel: p.Kernels[0], Jobs: jobs, Write: stream.WriteTile, Stdout: &outputs[i], Stderr: io.Discard}
			source := stream.Boards(boardtext.Files{Stdin: strings.NewReader(text.String())}, answer.Question{Depth: depth})
			if _, err := s.Run(context.Background(), source); err != nil {
				return [2]float64{}, err
			}
			times[i] = append(times[i], float64(time.Since(start)))
		}
	}
	if outputs[0].String() != outputs[1].String() {
		return [2]float64{}, fmt.Errorf("one core and %d disagree at depth %d, on\n%s", cores, depth, &text)
	}
	return [2]float64{median(times[0]), median(times[1])}, nil
}
