package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/plain"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/internal/testboards"
)

// A narrator is a plain kernel that writes a paragraph for each step, with the
// boards as the caller sees the grid.
type narrator struct {
	plain.Kernel
	grid       [][]int
	trail      [puzzle.MaxDepth]kernel.Slot
	paragraphs []string
}

var moveNames = []string{"left", "right", "up", "down"}

// movesTo returns the moves that lead to a slot of a level, and names the slot's axis.
func (k *narrator) movesTo(level int, slot kernel.Slot) (moves []int, names, axis string) {
	p := Path{k.trail, uint8(level)}.then(slot).then(0)
	moves = slices.Collect(p.Moves)
	for _, move := range moves[:level] {
		names += " " + moveNames[move]
	}
	return moves[:level], names, []string{"left/right", "up/down"}[moves[level]/2]
}

func (k *narrator) draw(level int, n *kernel.Node, far kernel.Slot) (text string) {
	moves, names, _ := k.movesTo(level, far)
	notes := []string{fmt.Sprintf("level %d%s, floor %d", level, strings.Replace(names, " ", ", after ", 1), n.Floor.Tile()), "", "", ""}
	for i, slot := range []kernel.Slot{far, far | kernel.Along} {
		_, _, axis := k.movesTo(level, slot)
		state := "open"
		if rules := k.ClosedBy(level, slot); len(rules) > 0 {
			state = "closed by " + strings.Join(rules, " and ")
		} else if n.Spare[slot] < 0 {
			state = "closed by the mass bound"
		}
		notes[1+i] = fmt.Sprintf("  %-10s  spare %3d, %s", axis, n.Spare[slot], state)
	}
	for i, row := range testboards.Play(k.grid, moves) {
		cells := strings.ReplaceAll(strings.Trim(fmt.Sprintf("%2d", row), "[]"), " 0", " .")
		text += strings.TrimRight(cells+"    "+notes[i], " ") + "\n"
	}
	return text
}

func (k *narrator) Start(floor puzzle.Exponent, spare int32) *kernel.Node {
	n := k.Kernel.Start(floor, spare)
	k.paragraphs = append(k.paragraphs, fmt.Sprintf("start with %d to spare\n\n%s", spare, k.draw(0, n, 0)))
	return n
}

func (k *narrator) Expand(level int, slots kernel.Slots) *kernel.Node {
	_, names, axis := k.movesTo(level, slots.First())
	k.trail[level] = slots.First()
	n := k.Kernel.Expand(level, slots)
	k.paragraphs = append(k.paragraphs, fmt.Sprintf("expand%s %s\n\n%s\n%s", names, axis, k.draw(level+1, n, 0), k.draw(level+1, n, kernel.Far)))
	seen := *n
	seen.Foreseen = n.Largest // the example leaves out this short cut, as a kernel may
	return &seen
}

func (k *narrator) Probe(level int, slots kernel.Slots) kernel.Probed {
	_, names, axis := k.movesTo(level, slots.First())
	spare := k.Kernel.Probe(level, slots).First
	k.paragraphs = append(k.paragraphs, fmt.Sprintf("probe%s %s: at best %d to spare\n", names, axis, spare))
	return kernel.Probed{First: spare}
}

func TestTheWorkedExampleIsWhatTheSearchDoes(t *testing.T) {
	k := &narrator{grid: testboards.Parse("4 0 0 0 / 0 0 4 2 / 4 16 4 16 / 0 0 8 16")}
	if tile := solve(newEngine("narrator", lanesPolicy, func() kernel.Kernel { return k }), k.grid, 4).Best.Tile(); tile != 64 {
		t.Errorf("the answer is %d", tile)
	}
	if got, want := testboards.Example(t, "search"), strings.Join(k.paragraphs, "\n"); got != want {
		t.Errorf("docs/design.md shows\n%s\nbut the search does\n%s", got, want)
	}
}
