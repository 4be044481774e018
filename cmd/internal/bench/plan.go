// Package bench times the solver against two baselines or against another revision,
// profiles it, and writes the reports.
package bench

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/internal/family"
	"github.com/max2048/max2048/solver"
)

// A Plan says what to measure.
type Plan struct {
	Depth    int
	Sizes    []int
	Families []family.Family
	Kernels  []solver.Kernel // fastest first
	Files    []string        // of boards, in place of Sizes and Families
	Seed     uint64
	Count    int           // boards a row; 0 to suit the size and depth
	Repeats  int           // how often each sample is taken
	Sample   time.Duration // about the time of one sample
	Budget   time.Duration // for one deep board
	Command  string        // that asked for all this
	Progress *cli.StatusLine

	clock func() time.Duration // nil for the real one
}

// A group is the boards of one row of a report.
type group struct {
	family string
	size   int
	boards [][][]int
}

func (g group) String() string { return fmt.Sprint(g.family, "-", g.size) }

// groups draws the boards, or reads them with a group for each file and size.
func (p Plan) groups(count func(size int) int, stdin io.Reader) ([]group, error) {
	var groups []group
	names := rowNames(p.Files)
	for i, file := range p.Files {
		bySize := map[int][][][]int{}
		for grid, err := range (boardtext.Files{Names: []string{file}, Stdin: stdin, Depth: p.Depth}).Boards {
			if err != nil {
				return nil, err
			}
			bySize[len(grid)] = append(bySize[len(grid)], grid)
		}
		for _, size := range slices.Sorted(maps.Keys(bySize)) {
			groups = append(groups, group{names[i], size, bySize[size]})
		}
	}
	if len(p.Files) > 0 {
		return groups, nil
	}
	for _, f := range p.Families {
		for _, size := range p.Sizes {
			groups = append(groups, group{f.Name, size, f.Take(size, cmp.Or(p.Count, count(size)), p.Seed)})
		}
	}
	return groups, nil
}

// rowNames gives each file a name of its own: its base if that will do, or else its
// path, with a number if even that is taken.
func rowNames(files []string) (names []string) {
	stem := func(path string) string {
		isGap := func(r rune) bool { return unicode.IsSpace(r) || r == '/' || r == '\\' || r == '|' }
		return strings.Join(strings.FieldsFunc(strings.TrimSuffix(path, filepath.Ext(path)), isGap), "_")
	}
	for _, file := range files {
		name := stem(filepath.Base(file))
		if slices.ContainsFunc(files, func(other string) bool { return other != file && stem(filepath.Base(other)) == name }) {
			name = stem(filepath.Clean(file))
		}
		for number, base := 2, name; slices.Contains(names, name); number++ {
			name = fmt.Sprint(base, "_", number)
		}
		names = append(names, name)
	}
	return names
}

func (p Plan) boardsFor(size int) int { return family.TimedCount(size, p.Depth) }
