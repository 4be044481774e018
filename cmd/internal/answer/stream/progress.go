package stream

import (
	"io"
	"sync/atomic"
	"time"

	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/internal/ordered"
	"github.com/max2048/max2048/solver"
)

// progress shows work that takes over a second.
type progress struct {
	line                 *cli.StatusLine
	boards, boardsAtTick int
	since                time.Time // when the present stretch of work began
	active               time.Time // when there last was work to do
	latest               atomic.Pointer[solver.Result]
}

func newProgress(stderr io.Writer) *progress {
	return &progress{line: cli.NewStatusLine(stderr), since: time.Now()}
}

func (p *progress) tick(busy bool) {
	if busy || p.boards != p.boardsAtTick {
		p.active, p.boardsAtTick = time.Now(), p.boards
	}
	elapsed := time.Since(p.since).Truncate(time.Second)
	switch r := p.latest.Load(); {
	case time.Since(p.active) > 2*ordered.TickInterval: // waiting for input
		p.since = time.Now()
		p.line.Clear()
	case elapsed == 0:
	case r == nil:
		p.line.Set("%v: board %d", elapsed, p.boards+1)
	case r.Exact:
		p.line.Set("%v: board %d: %d; looking for the shortest line, %d million nodes", elapsed, p.boards+1, r.Tile, r.Nodes/1e6)
	default:
		p.line.Set("%v: board %d: at least %d, at most %d, %d million nodes", elapsed, p.boards+1, r.Tile, r.UpperBound, r.Nodes/1e6)
	}
}
