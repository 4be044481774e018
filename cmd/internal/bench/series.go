package bench

import (
	"math"
	"time"
)

// minRepeats is the fewest repeats from which the bench concludes anything.
const minRepeats = 5

// A chunk is the work of one sample: some boards of a row, solved a number of times.
type chunk struct {
	from, to int
	passes   int
}

// A stopwatch does the work of a chunk, and returns how long that took.
type stopwatch func(chunk) (time.Duration, error)

// cut divides a row's boards into chunks that each take about the time of a sample. A short
// sample has a fair chance to run undisturbed, even on a busy machine.
func cut(boards int, sample time.Duration, watch stopwatch) ([]chunk, error) {
	whole := chunk{from: 0, to: boards, passes: 1}
	took, err := watch(whole)
	for err == nil && (took < sample || took == 0) {
		whole.passes *= 2
		took, err = watch(whole)
	}
	if err != nil || whole.passes > 1 {
		return []chunk{whole}, err
	}
	chunks := make([]chunk, min(time.Duration(boards), took/max(sample, 1)))
	for i := range chunks {
		chunks[i] = chunk{from: boards * i / len(chunks), to: boards * (i + 1) / len(chunks), passes: 1}
	}
	return chunks, nil
}

// A series is the samples of one way to solve on one row.
type series struct {
	chunks  []chunk
	repeats [][]time.Duration // by repeat, and then by chunk
}

// sampleInTurn adds a repeat to each of some series, which have the same chunks. Each series
// has its own stopwatch, and they take turns at every chunk. The first sample meets cold
// caches, so the chunk and the series that go first change from repeat to repeat.
func sampleInTurn(all []*series, watches []stopwatch) error {
	chunks, repeat := all[0].chunks, len(all[0].repeats)
	for _, s := range all {
		s.repeats = append(s.repeats, make([]time.Duration, len(chunks)))
	}
	for i := range chunks {
		for turn := range all {
			at, who := (i+repeat)%len(chunks), (turn+i+repeat)%len(all)
			took, err := watches[who](chunks[at])
			if err != nil {
				return err
			}
			all[who].repeats[repeat][at] = max(took, 1) // No ratio may divide by 0.
		}
	}
	return nil
}

// A selection says which repeats count.
type selection func(repeat int) bool

func everyRepeat(int) bool        { return true }
func evenRepeats(repeat int) bool { return repeat%2 == 0 }
func oddRepeats(repeat int) bool  { return repeat%2 == 1 }

// boards is how many boards the series was timed on.
func (s *series) boards() int { return s.chunks[len(s.chunks)-1].to }

// quickest returns the nanoseconds a board, from the quickest sample of each chunk. Whatever
// else the machine does can only make a sample slower.
func (s *series) quickest(counts selection) float64 {
	total := 0.0
	for at, c := range s.chunks {
		least := math.Inf(1)
		for repeat, samples := range s.repeats {
			if counts(repeat) {
				least = min(least, float64(samples[at]))
			}
		}
		total += least / float64(c.passes)
	}
	return total / float64(s.boards())
}

// time is the figure that reports give for the series.
func (s *series) time() float64 { return s.quickest(everyRepeat) }

// gap is the share by which the larger of two figures exceeds the smaller.
func gap(a, b float64) float64 { return max(a, b)/min(a, b) - 1 }
