// Package timer times one version of the solver in a process of its own, for `bench -base`.
// The bench copies this package into the other revision, so it may import nothing of the
// project but what package solver had at 720a655.
package timer

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"runtime"
	"time"

	"github.com/max2048/max2048/solver"
)

// A Job is the first message to a timer. The timer replies with the kernels that it has.
type Job struct {
	Depth int
	Rows  [][][][]int // the boards of each row
}

// A Request is any later message: to solve some boards of a row, a number of times.
type Request struct {
	Kernel   solver.Kernel
	Row      int
	From, To int
	Passes   int
}

// A Reply has the time of all passes, and the results of one.
type Reply struct {
	Took  time.Duration
	Tiles []int
	Nodes int64
}

// Serve replies to messages, in gob, until there are no more.
func Serve(in io.Reader, out io.Writer) error {
	runtime.GOMAXPROCS(1)
	decoder, encoder := gob.NewDecoder(in), gob.NewEncoder(out)
	var job Job
	if err := decoder.Decode(&job); err != nil {
		return err
	}
	runtime.GC() // so that no collection falls into a sample
	if err := encoder.Encode(solver.Kernels()); err != nil {
		return err
	}
	for {
		var request Request
		switch err := decoder.Decode(&request); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		reply, err := job.run(request)
		if err != nil {
			return err
		}
		if err := encoder.Encode(reply); err != nil {
			return err
		}
	}
}

func (j Job) run(request Request) (Reply, error) {
	boards := j.Rows[request.Row][request.From:request.To]
	opts := solver.Options{Kernel: request.Kernel, Threads: 1}
	reply := Reply{Tiles: make([]int, len(boards))}
	start := Now()
	for range request.Passes {
		reply.Nodes = 0
		for i, grid := range boards {
			result, err := solver.Search(context.Background(), grid, j.Depth, opts)
			if err != nil {
				return Reply{}, err
			}
			reply.Tiles[i] = result.Tile
			reply.Nodes += result.Nodes
		}
	}
	reply.Took = Now() - start
	return reply, nil
}
