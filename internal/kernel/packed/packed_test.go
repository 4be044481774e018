package packed

import (
	"fmt"
	"go/build"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/kerneltest"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/testboards"
)

func TestEachStepMatchesThePlainKernel(t *testing.T) {
	k := &Kernel{}
	for n := puzzle.MaxSize; n >= 1; n-- { // so that each size meets a larger one's leavings
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			testboards.Check(t, 40, func(t *rapid.T) {
				grid := testboards.Grid(n, 0, rapid.SampledFrom([]int{11, 20}).Draw(t, "highest")).Draw(t, "grid")
				kerneltest.Walk(t, k, kernel.Summarize, grid)
			})
		})
	}
}

func TestJudgeBoardsStayInNibbles(t *testing.T) {
	k := &Kernel{}
	for n := 1; n <= puzzle.MaxSize; n++ {
		heaviest := family.Fill(n, func(int, int) int { return family.LargestExponent })
		k.Load(heaviest, kerneltest.Summary(heaviest), 5)
		if (k.Kernel == kernel.Kernel(&k.nibbles)) != (n <= 16) {
			t.Errorf("N = %d: the boards are %T", n, k.Kernel)
		}
	}
}

func TestPackedIsNoOtherKernel(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range pkg.Imports {
		if strings.Contains(path, "/internal/kernel/") {
			t.Errorf("packed imports %s", path)
		}
	}
}

func TestKeysTellSlotsApart(t *testing.T) {
	for n := 1; n <= puzzle.MaxSize; n++ {
		kerneltest.CheckKeys(t, &Kernel{}, n)
	}
}
