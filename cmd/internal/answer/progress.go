package answer

import (
	"bufio"
	"sync/atomic"
	"time"

	"github.com/max2048/max2048/cmd/internal/status"
	"github.com/max2048/max2048/internal/ordered"
	"github.com/max2048/max2048/solver"
)

// progress sends answers on their way, and shows work that takes over a second.
type progress struct {
	line                 *status.Line
	out                  *bufio.Writer
	giveUp               func()
	boards, boardsAtTick int
	since                time.Time // when the work began
	active               time.Time // when there last was any
	latest               atomic.Pointer[solver.Result]
}

func (p *progress) tick(busy bool) {
	if p.out.Buffered() > 0 {
		p.line.Clear()
		if p.out.Flush() != nil {
			p.giveUp() // and the last flush reports the error
		}
	}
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
