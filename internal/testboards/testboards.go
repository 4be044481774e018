// Package testboards gives the tests of every package their boards.
package testboards

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/naive"
)

// Check runs a property on count cases. The seed is fixed, unless -rapid.seed
// gives another, so that a run of the tests can be repeated.
func Check(t *testing.T, count int, property func(*rapid.T)) {
	t.Helper()
	settings := map[string]string{"rapid.checks": strconv.Itoa(count), "rapid.nofailfile": "true"}
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		settings["rapid.seed"] = "2048"
	}
	for name, value := range settings {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Grid draws N×N grids with tiles from 2^lowest to 2^highest. Each has its own
// density and its own narrow range of values, so that much merges.
func Grid(n, lowest, highest int) *rapid.Generator[[][]int] {
	return rapid.Custom(func(t *rapid.T) [][]int {
		low := rapid.IntRange(lowest, highest).Draw(t, "low")
		high := min(highest, low+rapid.SampledFrom([]int{2, 1, 3, 0, 5, 10}).Draw(t, "spread"))
		tiles := make([]int, rapid.SampledFrom([]int{1, 0, 3, 20}).Draw(t, "holes"))
		for exponent := low; exponent <= high; exponent++ {
			tiles = append(tiles, 1<<exponent, 1<<exponent)
		}
		// rapid favours the first choices, and so would these grids.
		tiles = rapid.Permutation(tiles).Draw(t, "tiles")
		return rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(tiles), n, n), n, n).Draw(t, "grid")
	})
}

// Parse reads a grid whose rows are separated by slashes.
func Parse(text string) [][]int {
	var grid [][]int
	for _, row := range strings.Split(text, "/") {
		grid = append(grid, Numbers(row))
	}
	return grid
}

// Numbers reads integers separated by white space.
func Numbers(text string) []int {
	var numbers []int
	for _, word := range strings.Fields(text) {
		number, err := strconv.Atoi(word)
		if err != nil {
			panic(err)
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// Clone copies a grid.
func Clone(grid [][]int) [][]int {
	var clone [][]int
	for _, row := range grid {
		clone = append(clone, slices.Clone(row))
	}
	return clone
}

// Play makes moves by the naive rule.
func Play[D ~int | ~uint8](grid [][]int, moves []D) [][]int {
	for _, move := range moves {
		grid = naive.Move(grid, int(move))
	}
	return grid
}

// inProject returns a path from the project's root.
func inProject(path ...string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", filepath.Join(path...))
}

// Shared returns the path of a file in the folder shared, beside the project.
// It skips the test if that is not there.
func Shared(t *testing.T, name string) string {
	t.Helper()
	path := inProject("..", "shared", name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		t.Skipf("../shared/%s is not there", name)
	}
	return path
}

// Example returns the blocks of docs/design.md that open with "```text NAME", with
// a blank line between them.
func Example(t *testing.T, name string) string {
	text, err := os.ReadFile(inProject("docs", "design.md"))
	if err != nil {
		t.Fatal(err)
	}
	var blocks []string
	for _, rest := range strings.Split(string(text), "```text "+name+"\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		blocks = append(blocks, block)
	}
	return strings.Join(blocks, "\n")
}

// Allocated returns the bytes that f allocates.
func Allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
