package solver

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/max2048/max2048/internal/kernel"
)

// A call is the state of one SolveDepth or Search. Idle ones are pooled.
type call struct {
	search
	engine  *engine
	ctx     context.Context
	opts    Options
	plain   bool // configured as for SolveDepth
	watched bool // ctx can end, or there is Progress to report

	upper kernel.Rank // no larger tile is in reach
	found kernel.Rank // the tile, once the search for its line has begun
	ended bool        // ctx cut the work short

	pooledMemo memo
	grownMemo  *memo // kept for the goals of one call only
	stepLimit  int64 // at which a deep goal is handed to a team
	reported   time.Time
}

const (
	defaultMemoryLimit = 256 << 20
	// Up to shallowDepth, a goal takes too little time to be worth a team.
	shallowDepth = 10
	// A deeper one gets soloSteps first, which is enough for most.
	soloSteps = 2000
)

func (c *call) configure(ctx context.Context, opts *Options) {
	c.opts = *opts
	c.ctx, c.plain, c.ended, c.found, c.reported = ctx, false, false, 0, time.Time{}
	if opts.MemoryLimit == 0 {
		c.opts.MemoryLimit = defaultMemoryLimit
	}
	c.tuning = c.engine.tuning
	if opts.NoBounds {
		c.tuning = tuning{carefulFrom: 1, memoFrom: 2, noBounds: true}
	}
	c.tracing = opts.Moves || ctx.Done() != nil
	c.watched = opts.Progress != nil || ctx.Done() != nil
}

func (c *call) run(grid [][]int, summary kernel.Summary, depth int, result *Result) error {
	c.ended = c.tracing && c.ctx.Err() != nil
	c.findTile(grid, summary, depth)
	if c.describe(result); result.Exact && !c.opts.Moves {
		return nil
	}
	c.found = c.best
	finder := newLineFinder(c, grid)
	result.Moves = finder.follow(finder.start, c.witness)
	if result.Exact {
		result.Moves, result.Shortest = finder.shortest(result.Moves)
	}
	if c.describe(result); !result.Shortest {
		return c.ctx.Err()
	}
	return nil
}

// describe fills in what is known, but for the line.
func (c *call) describe(r *Result) {
	best := cmp.Or(c.found, c.best)
	r.Tile, r.UpperBound, r.Exact = best.Tile(), c.upper.Tile(), best == c.upper
	r.Nodes, r.MemoHits = 1+2*c.steps, c.memoHits
}

// holdsItsCap reports whether a grid's sum has the same top bit as its largest
// tile, which is then the cap at every depth. It is quicker than to work out the cap.
func holdsItsCap(summary kernel.Summary) bool {
	seen := int(summary.Seen)
	return seen^summary.Sum <= seen&summary.Sum
}

// findTile tries each target from the highest down. The higher one is, the more
// the bound prunes; and a search that fails has mostly seen the next one already.
func (c *call) findTile(grid [][]int, summary kernel.Summary, depth int) {
	c.best, c.upper, c.counts = summary.Largest(), summary.Cap(depth), counts{}
	if c.upper == c.best && !c.noBounds {
		return
	}
	c.load(grid, summary, depth)
	if c.noBounds && depth > 0 {
		if c.decide(grid, goal{kernel.NoRank, depth}); !c.ended {
			c.upper = c.best
		}
	}
	for c.upper > c.best && !c.ended {
		if !c.decide(grid, goal{c.upper, depth}) && !c.ended {
			c.upper--
		}
	}
}

// decide reports whether the loaded grid reaches a goal. Unless c.ended, false is a proof.
func (c *call) decide(grid [][]int, g goal) bool {
	root := c.root(g)
	switch {
	case root.Open == 0:
		return false
	case 2 < g.depth && g.depth < c.memoFrom && !c.watched: // there is nothing to be careful about
		return c.descend(root)
	}
	c.memo, c.stepLimit = nil, math.MaxInt64
	if g.depth >= c.memoFrom && !c.opts.NoMemo {
		c.memo = &c.pooledMemo
		c.memo.reuse(len(c.keyOf(root, 0)), c.opts.MemoryLimit)
	}
	if g.depth > shallowDepth {
		c.stepLimit = c.steps + soloSteps
	}
	if c.visit(root) && c.best != g.target && !c.ended {
		c.decideAsTeam(grid)
	}
	return c.best == g.target
}

func (c *call) shouldStop() bool { return c.steps > c.stepLimit || c.attend() }

// attend serves the caller during a search, and reports whether ctx has ended.
func (c *call) attend() bool {
	if c.opts.Progress != nil {
		if now := time.Now(); c.reported.IsZero() {
			c.reported = now
		} else if now.Sub(c.reported) >= 100*time.Millisecond {
			c.reported = now
			var known Result
			c.describe(&known)
			c.opts.Progress(known)
		}
	}
	select {
	case <-c.ctx.Done():
		c.ended = true
	default:
	}
	return c.ended
}
