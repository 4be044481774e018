package search

import (
	"cmp"
	"context"
	"math"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// Options is the part of solver.Options that the search reads.
type Options struct {
	Threads, MemoryLimit int
	NoBounds, NoMemo     bool
	// Progress, if set, is called on the caller's goroutine about ten times a second.
	Progress func(Status)
}

const (
	// DefaultMemoryLimit stands for a MemoryLimit of 0.
	DefaultMemoryLimit = 256 << 20
	// soloSteps is the number of steps that a deep goal gets before a team takes over.
	// Most goals are decided by then.
	soloSteps   = 2000
	noStepLimit = math.MaxInt64
)

func (o *Options) memoryLimit() int { return cmp.Or(o.MemoryLimit, DefaultMemoryLimit) }

// A Status says that the answer lies between Best and UpperBound.
type Status struct {
	Best, UpperBound puzzle.Exponent
	Counts
}

// A Job is the searches of one call of the API. Its methods are for that call's goroutine.
//
// Jobs are pooled for the sake of their memory. Nothing else passes from one call to the
// next: takeJob replaces the whole jobState and the worker's whole workerState.
type Job struct {
	engine    *Engine
	worker    worker
	smallMemo memo // chooseMemo empties this memo for each goal.
	jobState
}

// A jobState is everything that a job knows about the call that it serves.
type jobState struct {
	opts   Options
	caller caller

	best, upperBound puzzle.Exponent // The worker may hold a better tile than best.
	stepLimit        int64           // Past this many steps, a deep goal goes to a team.
	largeMemo        *memo           // This is nil until the job's first team needs a memo.
}

// takeJob returns a job that has no options, and that no caller can stop. The job is the same
// however its last call ended.
func (e *Engine) takeJob() *Job {
	j := e.idleJobs.Get().(*Job)
	j.jobState = jobState{}
	j.caller.ctx = context.Background()
	j.stepLimit = noStepLimit

	j.worker.workerState = workerState{}
	j.worker.supervisor = j
	j.worker.policy = e.policy
	return j
}

// Solve returns the largest tile within depth moves. It is Job.Solve without options and
// without a line. Skipping the set-up of those two makes small boards 8% faster.
func (e *Engine) Solve(grid [][]int, summary kernel.Summary, depth int) puzzle.Exponent {
	j := e.takeJob()
	// Nobody can stop this search, so only a goal that may go to a team has to poll.
	j.worker.policy.pollFrom = puzzle.SoloDepth + 1
	j.Solve(grid, summary, depth)
	best := j.best
	j.release()
	return best
}

// NewJob returns a job that stops when ctx ends. The job must be closed.
func (e *Engine) NewJob(ctx context.Context, opts Options) *Job {
	j := e.takeJob()
	j.opts = opts
	j.caller.ctx = ctx
	j.caller.hasLeft = ctx.Err() != nil
	j.worker.keepsWitness = true
	if opts.NoBounds {
		j.worker.policy = noBoundsPolicy
	}
	return j
}

// An EndTurn is called on the caller's goroutine every few milliseconds. No thread of the
// job works until the EndTurn returns. If goOn is false, the job stops.
type EndTurn func(Status) (goOn bool)

// TakeTurns lets the job share the cores with other jobs, unless endTurn is nil.
func (j *Job) TakeTurns(endTurn EndTurn) { j.caller.endTurn = endTurn }

// Close ends a job.
func (j *Job) Close() {
	// An idle job must not keep the caller's context and functions from being collected.
	j.opts, j.caller = Options{}, caller{}
	j.release()
}

func (j *Job) release() {
	if j.largeMemo != nil {
		j.largeMemo.release()
		j.largeMemo, j.worker.memo = nil, nil
	}
	j.engine.idleJobs.Put(j)
}

// mustStop implements supervisor, for the job's own worker.
func (j *Job) mustStop() bool {
	needsTeam := j.worker.Steps > j.stepLimit
	return needsTeam || j.poll()
}

// Status returns what is known of the grid that was given to Begin or Solve.
func (j *Job) Status() Status {
	return Status{max(j.best, j.worker.Best), j.upperBound, j.worker.Counts}
}

// Witness leads to within two moves of the tile that Solve or Reaches last found.
func (j *Job) Witness() *Path { return &j.worker.Witness }

// Begin sets the Status to what is known of a grid without a search.
func (j *Job) Begin(summary kernel.Summary, depth int) {
	j.best, j.upperBound = summary.Largest(), summary.UpperBound(depth)
	j.worker.Best, j.worker.Counts = j.best, Counts{}
}

// Solve looks for the largest tile within depth moves.
func (j *Job) Solve(grid [][]int, summary kernel.Summary, depth int) {
	w := &j.worker
	j.Begin(summary, depth)
	switch {
	case j.opts.NoBounds && depth > 0 && summary.Sum > 0:
		w.load(grid, summary, depth)
		j.solveWithoutBounds(depth)

	case j.upperBound > w.Best && !j.caller.hasLeft:
		// Try each target from the upper bound down. The higher a target is, the more the
		// mass bound prunes, and a search that fails has mostly met the next target on its way.
		w.load(grid, summary, depth)
		for j.upperBound > w.Best && j.decide(grid, goal{j.upperBound, depth}) == Refuted {
			j.upperBound--
		}
	}
	j.best = w.Best
}

// Reaches decides whether a grid makes the target within depth moves. The grid must not
// hold the target yet, and the depth must be at least 1.
func (j *Job) Reaches(grid [][]int, target puzzle.Exponent, depth int) Verdict {
	summary := j.engine.Summarize(grid)
	switch {
	case target > summary.UpperBound(depth):
		return Refuted
	case j.poll():
		return Stopped
	}
	j.best = max(j.best, j.worker.Best)
	j.worker.load(grid, summary, depth)
	if j.opts.NoBounds {
		return j.tryEveryLine(goal{target, depth})
	}
	return j.decide(grid, goal{target, depth})
}

// decide decides a goal for the grid that is loaded. The job's own worker starts alone.
// If the goal is deep and soloSteps are not enough, a team starts on the goal afresh.
func (j *Job) decide(grid [][]int, g goal) Verdict {
	w := &j.worker
	root := w.start(g)
	if root.Open == 0 {
		return Refuted
	}
	j.chooseMemo(g)
	if g.depth <= puzzle.SoloDepth {
		return w.search(0, root)
	}

	j.stepLimit = w.Steps + soloSteps
	verdict := w.search(0, root)
	j.stepLimit = noStepLimit
	if verdict == Stopped && !j.caller.hasLeft {
		return j.decideAsTeam(grid)
	}
	return verdict
}

// chooseMemo gives the job's worker an empty memo for a goal. A goal that is too shallow
// to use a memo gets none.
func (j *Job) chooseMemo(g goal) {
	j.worker.memo = nil
	if g.depth >= j.worker.policy.memoFrom && !j.opts.NoMemo {
		j.emptySmallMemo()
	}
}

func (j *Job) emptySmallMemo() {
	j.smallMemo.reuse(len(j.worker.keyOf(0, kernel.NearAcross)), j.opts.memoryLimit())
	j.worker.memo = &j.smallMemo
}

// emptyLargeMemo returns the job's large memo, emptied for keys as long as the small memo's.
func (j *Job) emptyLargeMemo() *memo {
	if j.largeMemo == nil {
		limit := j.opts.memoryLimit()
		j.largeMemo = newLargeMemo(limit - limit/beamMemoryShare)
	}
	j.largeMemo.empty(j.smallMemo.keyWords)
	return j.largeMemo
}
