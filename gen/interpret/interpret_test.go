package interpret

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/kerneltest"
	"github.com/max2048/max2048/internal/kernel/lanes"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/testboards"
)

// To step through the lane algorithm on 4×4 boards, run this test as /^4$ in a debugger.
func TestEachStepMatchesThePlainKernel(t *testing.T) {
	backends := []*lanes.Backend{Backend(false), Backend(true)}
	kernels := []kernel.Kernel{backends[0].New(), backends[1].New()}
	for n := puzzle.MaxSize; n >= 1; n-- { // so that each size meets a larger one's leavings
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			testboards.Check(t, 16, func(t *rapid.T) {
				i := rapid.IntRange(0, 1).Draw(t, "two slots")
				kerneltest.Walk(t, kernels[i], backends[i].BySize[n].Summarize, testboards.Grid(n, 0, 20).Draw(t, "grid"))
			})
		})
	}
}

func TestBadGridsShowInTheSummary(t *testing.T) {
	for _, text := range []string{"2 2 / 2", "2 2 / 2 6"} {
		if seen, _ := Backend(false).BySize[2].Summarize(testboards.Parse(text)); seen < 1<<24 {
			t.Errorf("%s gives %#x", text, seen)
		}
	}
}
