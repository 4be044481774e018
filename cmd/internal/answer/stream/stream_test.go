package stream

import (
	"context"
	"errors"
	"io"
	"testing"

	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/solver"
)

// All kernels give the same answers, so only a kernel that does not exist shows which one was asked.
func TestEvenAQuickBoardGoesToTheChosenKernel(t *testing.T) {
	s := Stream{Kernel: "abacus", Jobs: 1, Write: WriteTile, Stdout: io.Discard, Stderr: io.Discard}
	oneBoard := func(put func(Item) bool, _ func()) {
		put(Item{Question: answer.Question{Grid: [][]int{{2}}, Depth: 5}})
	}
	if _, err := s.Run(context.Background(), oneBoard); !errors.Is(err, solver.ErrOption) {
		t.Errorf("got %v", err)
	}
}
