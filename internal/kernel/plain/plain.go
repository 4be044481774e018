// Package plain is the kernel on ordinary grids, for tests only. It is the
// executable definition of the contract: slow, and easy to step through.
package plain

import (
	"cmp"
	"maps"
	"slices"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/puzzle"
)

// Kernel implements kernel.Kernel. It applies every rule wherever it holds.
type Kernel struct{ levels []level }

type level struct {
	kernel.Node
	boards   [4][][]int              // by slot, each turned so that it slides left
	closedBy map[string]kernel.Slots // by the name of a rule
	required kernel.Slots            // which every kernel must close by the rules
}

// Load implements kernel.Kernel.
func (k *Kernel) Load(grid [][]int, _ kernel.Summary, depth int) {
	k.levels = make([]level, depth+1)
	turned := naive.Transpose(grid)
	k.levels[0].boards = [4][][]int{kernel.NearAcross: naive.Transpose(turned), kernel.NearAlong: turned}
}

// Mass implements kernel.Kernel.
func (k *Kernel) Mass(floor puzzle.Exponent) int {
	return mass(k.levels[0].boards[kernel.NearAcross], floor)
}

// Start implements kernel.Kernel.
func (k *Kernel) Start(floor puzzle.Exponent, spare int32) *kernel.Node {
	root := &k.levels[0]
	root.required = kernel.FarSlots
	root.bound(floor, spare)
	return &root.Node
}

// Expand implements kernel.Kernel.
func (k *Kernel) Expand(level int, slots kernel.Slots) *kernel.Node {
	k.levels[level+1] = k.levels[level].child(slots.First())
	return &k.levels[level+1].Node
}

// Probe implements kernel.Kernel. It looks at both slots.
func (k *Kernel) Probe(level int, slots kernel.Slots) kernel.Probed {
	first, second := k.levels[level].child(slots.First()), k.levels[level].child(cmp.Or(slots.Rest(), slots).First())
	return kernel.Probed{First: slices.Max(first.Spare[:]), Second: slices.Max(second.Spare[:])}
}

// Outline implements kernel.Kernel. The boards slide left here, so a column is a row of the grid.
func (k *Kernel) Outline(level int, slots kernel.Slots, marked puzzle.Exponent, into *[2]kernel.Outline) int {
	o, next := kernel.Outline{}, k.levels[level].child(slots.First())
	var columns []int
	for column, tiles := range k.levels[level].boards[slots.First()] {
		if slices.Contains(tiles, marked.Tile()) {
			columns = append(columns, column)
		}
	}
	for approach := 0; len(columns) == 2 && approach < kernel.Approaches; approach++ {
		slid := next.boards[kernel.NearAlong|kernel.Slot(approach%2)]
		lanes := [][][]int{slid, naive.Transpose(slid), naive.Mirror(naive.Transpose(slid))}[approach/2]
		// locate returns the column or row of a tile on this approach, and the tiles ahead of it there.
		locate := func(column int) (lane int, ahead uint8) {
			row := max(0, slices.Index(slid[column], marked.Tile()))
			at := [][2]int{{column, row}, {row, column}, {row, len(slid) - 1 - column}}[approach/2]
			return at[0], uint8(len(tilesOf(lanes[at[0]][:at[1]])))
		}
		var first, second int
		first, o.First[approach] = locate(columns[0])
		second, o.Second[approach] = locate(columns[1])
		for lane := min(first, second) + 1; lane < max(first, second); lane++ {
			o.Between[approach] = max(o.Between[approach], uint8(len(tilesOf(lanes[lane]))))
		}
	}
	o.Columns = uint64(len(columns))
	into[0] = o
	return 1
}

// MayBeOpen returns the slots that another kernel may leave open at a level. It
// need not apply AlikeBoards, nor IdleMove but to a near board that is unchanged.
func (k *Kernel) MayBeOpen(level int) (slots kernel.Slots) {
	for slot, spare := range k.levels[level].Spare {
		slots |= kernel.Slot(slot).Alone().If(spare >= 0)
	}
	return slots &^ k.levels[level].required
}

// ClosedBy names the rules that close a slot.
func (k *Kernel) ClosedBy(level int, slot kernel.Slot) []string {
	closedBy := k.levels[level].closedBy
	return slices.DeleteFunc(slices.Sorted(maps.Keys(closedBy)), func(rule string) bool { return !closedBy[rule].Has(slot) })
}

func (l *level) child(slot kernel.Slot) level {
	board := l.boards[slot]
	near, far := naive.Move(board, naive.Left), naive.Move(naive.Mirror(board), naive.Left)
	next := level{boards: [4][][]int{naive.Transpose(near), naive.Transpose(far), near, far}}
	next.Largest = puzzle.ExponentOf(naive.Largest(near))
	next.Foreseen = puzzle.ExponentOf(max(naive.Solve(near, 1), naive.Solve(far, 1)))

	sameOrder := slices.EqualFunc(near, naive.Mirror(far), func(a, b []int) bool { return slices.Equal(tilesOf(a), tilesOf(b)) })
	mergesAgain := !same(near, naive.Move(near, naive.Left))
	next.closedBy = map[string]kernel.Slots{
		"IdleMove":    kernel.IdleMove(same(near, shiftedLeft(board)), same(far, shiftedLeft(naive.Mirror(board)))),
		"Twins":       kernel.Twins(sameOrder),
		"QuietTwins":  kernel.QuietTwins(sameOrder, mergesAgain),
		"AlikeBoards": kernel.AlikeBoards(same(near, far)),
	}
	next.required = kernel.IdleMove(same(near, board), false) | next.closedBy["Twins"] | next.closedBy["QuietTwins"]
	next.bound(l.Floor+1, l.Spare[slot])
	return next
}

// bound fills in Floor, Spare and Open. What a move strands is the mass that was
// on the floor or above, and is not above it afterwards.
func (l *level) bound(floor puzzle.Exponent, spare int32) {
	closed := l.required
	for _, slots := range l.closedBy {
		closed |= slots
	}
	l.Floor, l.Open = floor, 0
	for slot, board := range l.boards {
		l.Spare[slot] = spare - int32(mass(board, floor)-mass(naive.Move(board, naive.Left), floor+1))
		l.Open |= kernel.Slot(slot).Alone().If(l.Spare[slot] >= 0) &^ closed
	}
}

// AppendKey implements kernel.Kernel.
func (k *Kernel) AppendKey(key []uint64, level int, slot kernel.Slot) []uint64 {
	for cells := range slices.Chunk(slices.Concat(k.Grid(level, slot)...), 8) {
		var word uint64
		for _, tile := range cells {
			word = word<<8 | uint64(uint8(puzzle.ExponentOf(tile)))
		}
		key = append(key, word)
	}
	return key
}

// Weigh implements kernel.Kernel.
func (k *Kernel) Weigh(level int, slot kernel.Slot, weights *kernel.Weights) (sum uint64) {
	for _, tile := range tilesOf(slices.Concat(k.Grid(level, slot)...)) {
		sum += uint64(weights[puzzle.ExponentOf(tile)])
	}
	return sum
}

// Grid implements kernel.Kernel.
func (k *Kernel) Grid(level int, slot kernel.Slot) [][]int { return k.levels[level].boards[slot] }

func mass(grid [][]int, floor puzzle.Exponent) (sum int) {
	for _, tile := range slices.Concat(grid...) {
		if puzzle.ExponentOf(tile) >= floor {
			sum += tile
		}
	}
	return sum
}

func same(a, b [][]int) bool { return slices.EqualFunc(a, b, slices.Equal) }

func tilesOf(row []int) []int {
	return slices.DeleteFunc(slices.Clone(row), func(tile int) bool { return tile == 0 })
}

// shiftedLeft moves a whole grid to the left, until a tile is at the wall.
func shiftedLeft(grid [][]int) [][]int {
	columns := naive.Transpose(grid)
	first := max(0, slices.IndexFunc(columns, func(column []int) bool { return len(tilesOf(column)) > 0 }))
	return naive.Transpose(slices.Concat(columns[first:], columns[:first]))
}
