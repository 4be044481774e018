package search

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"time"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// Options is the part of solver.Options that the search reads.
type Options struct {
	Threads, MemoryLimit int
	NoBounds, NoTable    bool
	// Progress, if set, is called on the caller's goroutine about ten times a second.
	Progress func(Status)
}

const (
	// DefaultMemoryLimit stands for a MemoryLimit of 0.
	DefaultMemoryLimit = 256 << 20
	yieldInterval      = 2 * time.Millisecond
	sleepInterval      = 40 * time.Millisecond
	progressInterval   = 100 * time.Millisecond
	// soloSteps is what a deep goal gets before a team takes over. It is enough for most.
	soloSteps = 2000
)

func (o *Options) memoryLimit() int { return cmp.Or(o.MemoryLimit, DefaultMemoryLimit) }

// A Status brackets the answer.
type Status struct {
	Best, UpperBound puzzle.Exponent
	Counts
}

// A Job is the searches of one call of the API. Its methods are for that call's
// goroutine, and must store no pointer to a grid: see onStack in package solver.
type Job struct {
	engine *Engine
	ctx    context.Context
	opts   Options
	worker worker

	best, upperBound puzzle.Exponent // best is that of the last Solve that has returned
	stopped          bool            // ctx has cut the work short
	stepLimit        int64           // at which a deep goal goes to a team
	yielded          time.Time       // when other goroutines last had a turn
	slept            time.Time       // when JavaScript last had one
	reported         time.Time       // when Progress was last called

	smallTable  table  // kept from job to job, and emptied for each goal
	sharedTable *table // for this job's teams
}

func newJob(e *Engine) *Job {
	j := &Job{engine: e, worker: worker{own: e.newKernel()}}
	j.worker.mustStop = func() bool { return j.worker.Steps > j.stepLimit || j.serveCaller() }
	j.reset()
	return j
}

// reset leaves a job as Engine.Solve needs it, and holding nothing of the caller's.
// With no caller to serve, only a deep goal polls, which buys 2%.
func (j *Job) reset() {
	j.ctx, j.opts, j.stopped, j.reported = context.Background(), Options{}, false, time.Time{}
	lean := j.engine.policy
	lean.witness, lean.pollFrom = false, puzzle.SoloDepth+1
	j.worker.follow(lean)
}

func (j *Job) policy() policy {
	if j.opts.NoBounds {
		return noBoundsPolicy
	}
	return j.engine.policy
}

// Solve returns the largest tile within depth moves. It is Job.Solve with no
// options; not to set them up buys 7 to 9% on small boards.
func (e *Engine) Solve(grid [][]int, summary kernel.Summary, depth int) puzzle.Exponent {
	j := e.idleJobs.Get().(*Job)
	j.Solve(grid, summary, depth)
	best := j.best
	j.release()
	return best
}

// NewJob returns a job that stops when ctx ends. It must be closed.
func (e *Engine) NewJob(ctx context.Context, opts Options) *Job {
	j := e.idleJobs.Get().(*Job)
	j.ctx, j.opts, j.stopped = ctx, opts, ctx.Err() != nil
	j.worker.follow(j.policy())
	return j
}

// Close ends a job.
func (j *Job) Close() {
	j.reset()
	j.release()
}

func (j *Job) release() {
	j.sharedTable, j.worker.table = nil, nil
	j.engine.idleJobs.Put(j)
}

// Status returns what is known of the grid that was given to Solve.
func (j *Job) Status() Status {
	return Status{max(j.best, j.worker.Best), j.upperBound, j.worker.Counts}
}

// Witness leads to within two moves of the tile that Solve or Reaches last found.
func (j *Job) Witness() *Path { return &j.worker.Witness }

// Stopped reports whether ctx has cut the work short.
func (j *Job) Stopped() bool { return j.stopped }

// Solve looks for the largest tile within depth moves. It tries each target from the
// upper bound down: the higher one is, the more the mass bound prunes, and a search
// that fails has mostly met the next one on its way.
func (j *Job) Solve(grid [][]int, summary kernel.Summary, depth int) {
	w := &j.worker
	j.best, j.upperBound = summary.Largest(), summary.UpperBound(depth)
	w.Best, w.Counts = j.best, Counts{}
	if !w.policy.bounds && depth > 0 && summary.Sum > 0 {
		w.load(grid, summary, depth)
		if j.decide(grid, goal{outOfReach, depth}); !j.stopped {
			j.upperBound = w.Best
		}
	} else if j.upperBound > w.Best {
		w.load(grid, summary, depth)
	}
	for j.upperBound > w.Best && !j.stopped {
		if !j.decide(grid, goal{j.upperBound, depth}) && !j.stopped {
			j.upperBound--
		}
	}
	j.best = w.Best
}

// Reaches reports whether a grid makes a tile that it does not hold yet within depth
// moves, which is at least 1. Unless the job has stopped, false is a proof.
func (j *Job) Reaches(grid [][]int, target puzzle.Exponent, depth int) bool {
	if j.serveCaller() {
		return false
	}
	summary := j.engine.Summarize(grid)
	if target > summary.UpperBound(depth) {
		return false
	}
	j.worker.load(grid, summary, depth)
	return j.decide(grid, goal{target, depth})
}

// decide is Reaches for the grid that is loaded.
func (j *Job) decide(grid [][]int, g goal) bool {
	w := &j.worker
	root := w.start(g)
	if root.Open == 0 {
		return false
	}
	w.table, j.stepLimit = nil, math.MaxInt64
	if g.depth >= w.policy.tableFrom && !j.opts.NoTable {
		w.table = &j.smallTable
		w.table.reuse(len(w.keyOf(0, kernel.NearAcross)), j.opts.memoryLimit())
	}
	if g.depth > puzzle.SoloDepth {
		j.stepLimit = w.Steps + soloSteps
	}
	if w.search(0, root) && !w.reached() && !j.stopped {
		j.decideAsTeam(grid)
	}
	return w.reached()
}

// serveCaller reports progress if that is due, and returns whether ctx has ended.
func (j *Job) serveCaller() bool {
	if j.opts.Progress != nil {
		if now := time.Now(); j.reported.IsZero() {
			j.reported = now
		} else if now.Sub(j.reported) >= progressInterval {
			j.reported = now
			j.opts.Progress(j.Status())
		}
	}
	if runtime.GOARCH == "wasm" && j.ctx.Done() != nil {
		j.yield()
	}
	select {
	case <-j.ctx.Done():
		j.stopped = true
	default:
	}
	return j.stopped
}

// yield gives a turn to whatever may end ctx, as WebAssembly has one thread and preempts
// nothing. JavaScript gets one only while every goroutine sleeps, so all searches sleep
// at the same marks of the clock; and seldom, since a browser makes a sleep last 4 ms.
func (j *Job) yield() {
	if now := time.Now(); runtime.GOOS == "js" && now.Truncate(sleepInterval).After(j.slept) {
		j.slept = now
		time.Sleep(time.Millisecond)
	} else if now.Sub(j.yielded) >= yieldInterval {
		runtime.Gosched()
		j.yielded = time.Now()
	}
}
