package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/boardfile"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/mistake"
	"github.com/max2048/max2048/internal/sharp"
	"github.com/max2048/max2048/solver"
)

// Report describes a failure, starting with its board, ready to paste.
func (r Run) Report(depth int) (string, error) {
	moves, err := r.winningMoves(depth)
	report := fmt.Sprintf("%s\nright answer:  %d (at depth %d)\nyour program:  %s\nwinning moves: %s\n",
		boardtext.Format(r.Grid), r.Want, depth, r.describe(), cmp.Or(moves.String(), "none needed"))
	if r.Fault != WrongAnswer {
		report += quoteOutput("output", r.Stdout)
	}
	return report + quoteOutput("error", r.Stderr), err
}

func (r Run) winningMoves(depth int) (bitboard.Line, error) {
	best, err := solver.Search(context.Background(), r.Grid, depth, solver.Options{Moves: true})
	return best.Moves, err
}

func (o Outcome) describe() string {
	switch {
	case o.isNumber():
		return fmt.Sprint(o.Answer)
	case o.Detail != "":
		return fmt.Sprintf("%s (%s)", o.Fault, o.Detail)
	}
	return string(o.Fault)
}

// Passed describes a check that has found no difference.
func (c *Checker) Passed(boards int) string {
	slowest := c.slowest
	text := fmt.Sprintf("no difference on %d boards\nthe slowest run took %v of CPU time, at N = %d\n", boards, slowest.CPU.Round(time.Millisecond), len(slowest.Grid))
	if slowest.CPU > time.Second {
		text += "that is more than the judge's 1 s, though it gives slower languages longer, and has another CPU\n"
	}
	if sizes := c.untriedSizes(); len(sizes) > 0 {
		text += fmt.Sprintf("never tried: N = %s; --runs %d would finish the fixed boards\n", strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", ", "), len(sharp.Suite()))
	}
	return text
}

// untriedSizes lists them if the fixed boards were cut short.
func (c *Checker) untriedSizes() (sizes []int) {
	fixed := sharp.Suite()
	for n := 1; n <= solver.MaxSize && !c.hasTried(fixed[len(fixed)-1]); n++ {
		if !slices.ContainsFunc(c.runs, func(r Run) bool { return len(r.Grid) == n }) {
			sizes = append(sizes, n)
		}
	}
	return sizes
}

// Diagnosis says what the program's mistake is, or else what was seen of it.
func (f Finding) Diagnosis(depth int) (string, error) {
	switch {
	case f.isSlow():
		return fmt.Sprintf("Your program is slow: run again on this board, it ended after %v, just within the limit.\n", f.Other.Took.Round(time.Millisecond)), nil
	case f.Other != nil:
		return fmt.Sprintf("Your program is unsteady: run again on this board, it gave %s.\n"+
			"Things to look for: memory that is read before it is set, an index out of range, or randomness.\n", f.Other.describe()), nil
	case f.Mistake != nil:
		return f.named(depth)
	}
	text := ""
	switch {
	case f.Smallest.Fault == NotANumber || f.Smallest.Fault == Flood:
		text = "The answer must stand alone: if there are debugging lines, send those to standard error.\n"
	case f.Smallest.Fault == Crash && strings.Contains(f.Smallest.Detail, "segmentation"):
		text = "Things to look for: a recursion that does not return at the last level, or an index out of range.\n"
	case f.Smallest.Fault != WrongAnswer:
	case f.CutShort:
		text = "The search for the mistake was interrupted.\n"
	case mistake.LargestSize(depth) < solver.MaxSize:
		text = "No known mistake fits your program's answers. At this depth, only those that small boards show can be named.\n"
	default:
		text = "No known mistake fits your program's answers.\n"
	}
	for _, sentence := range f.Observations {
		text += "- " + sentence + "\n"
	}
	return text, nil
}

func (f Finding) named(depth int) (text string, err error) {
	where := ""
	if len(f.Directions) > 0 {
		where = ", when it moves " + strings.ReplaceAll(f.Directions.String(), ", ", " or ")
	}
	boards := "boards"
	if f.OnlySmall {
		boards = "small boards"
	}
	text = fmt.Sprintf("Your program behaves like %s%s: %s.\nThat gives its result on all %d %s tried, %d of them wrong.\n\n",
		f.Mistake.Name, where, f.Mistake.What, f.Boards, boards, f.Wrong)
	if f.Model != nil {
		var shown string
		shown, err = f.Model.Show(f.Smallest.Grid, f.Smallest.Want)
		text += shown + "\n"
	}
	text += f.Mistake.LookFor + "\n"
	if f.Model != nil && f.Model.Depth != depth && f.Model.Depth <= sharp.MaxDepth {
		text += fmt.Sprintf("Those answers are right for %d moves. If that is what you meant, try --depth %[1]d.\n", f.Model.Depth)
	}
	return text, err
}

// quoteOutput shows an excerpt of a stream as plain text, so that it can neither steer
// the terminal nor pass for the report's own.
func quoteOutput(stream, text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	quoted := "from its standard " + stream + ":\n"
	for _, line := range strings.Split(text, "\n") {
		quoted += "  | " + Escape(line) + "\n"
	}
	return quoted
}

// Escape makes a line plain text, with a tab as spaces.
func Escape(text string) string {
	var escaped strings.Builder
	for _, r := range strings.ReplaceAll(text, "\t", "    ") {
		if unicode.IsPrint(r) {
			escaped.WriteRune(r)
		} else {
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return escaped.String()
}

// Save writes the board and its right answer under the first free name, and
// returns their path without its ending.
func (r Run) Save(folder string) (string, error) {
	for number := 1; ; number++ {
		name := fmt.Sprint("failure-", number)
		if err := boardfile.SaveCase(folder, name, r.Grid, r.Want); !errors.Is(err, fs.ErrExist) {
			return filepath.Join(folder, name), err
		}
	}
}
