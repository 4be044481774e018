//go:build unix

package lanes

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/kerneltest"
	"github.com/max2048/max2048/internal/kernel/lanes/layout"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/testboards"
)

// guarded returns count values that start, or end, at a page that faults when touched.
func guarded[T any](t *testing.T, count int, atEnd bool) []T {
	page, size := os.Getpagesize(), count*int(unsafe.Sizeof(*new(T)))
	usable := (size + page - 1) / page * page
	memory, err := unix.Mmap(-1, 0, usable+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := unix.Munmap(memory); err != nil {
			t.Error(err)
		}
	})
	if err := unix.Mprotect(memory[page:page+usable], unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	start := page
	if atEnd {
		start += usable - size
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[start])), count)
}

func TestRowsOfAnotherLengthAreNotRead(t *testing.T) {
	forEachSize(t, puzzle.MaxSize, func(t *testing.T, b *Backend, _ kernel.Kernel, n int) {
		for row := range n {
			for _, misfit := range [][]int{nil, guarded[int](t, n, true)[1:], make([]int, n+1)} {
				grid := testboards.Grid(n, 1, 3).Example(0)
				grid[row] = misfit
				if seen, _ := b.BySize[n].Summarize(grid); seen < 1<<24 {
					t.Fatalf("row %d has %d cells, but the summary is %#x", row, len(misfit), seen)
				}
			}
		}
	})
}

func TestAssemblyStaysInItsMemory(t *testing.T) {
	forEachSize(t, puzzle.MaxSize, func(t *testing.T, b *Backend, _ kernel.Kernel, n int) {
		for _, atEnd := range []bool{false, true} {
			k := b.Complete(Stack{backend: b, levels: guarded[layout.Level](t, kerneltest.Depth+1, atEnd)})
			grid := guarded[[]int](t, n, atEnd)
			for row := range grid {
				grid[row] = guarded[int](t, n, atEnd)
			}
			testboards.Check(t, 10, func(t *rapid.T) {
				for row, tiles := range testboards.Grid(n, 0, 20).Draw(t, "grid") {
					copy(grid[row], tiles)
				}
				kerneltest.Walk(t, k, b.BySize[n].Summarize, grid)
			})
		}
	})
}
