package packed

import (
	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/kernel"
)

// boards holds the boards of a search in one form. Every slot slides
// horizontally. A node keeps its boards as they slid, in the Along slots; the
// other two are their transposes, made only when they are asked for.
type boards[W uint64 | byte, F form.Form[W]] struct {
	form   F
	words  []W
	stride int         // words a board
	offset kernel.Rank // a tile's rank less its exponent
}

const (
	near = kernel.Along
	far  = kernel.Along | kernel.Far
)

func (b *boards[W, F]) storage(level int32, slot kernel.Slot) []W {
	return b.words[(4*int(level)+int(slot))*b.stride:][:b.stride]
}

func (b *boards[W, F]) board(n *kernel.Node, slot kernel.Slot) []W {
	board := b.storage(n.Level, slot)
	if slot&kernel.Along == 0 && n.Level > 0 {
		b.form.Transpose(board, b.storage(n.Level, slot|kernel.Along))
	}
	return board
}

func (b *boards[W, F]) load(grid [][]int, depth int, offset kernel.Rank) {
	b.form, b.offset = F(len(grid)), offset
	b.stride = b.form.Len()
	if need := 4 * (depth + 1) * b.stride; len(b.words) < need {
		b.words = make([]W, need)
	}
	b.form.Pack(b.storage(0, 0), grid, 1-int(offset))
	b.form.Transpose(b.storage(0, kernel.Along), b.storage(0, 0))
}

// exponent converts a rank, and reports whether a tile could have it.
func (b *boards[W, F]) exponent(rank kernel.Rank) (form.Exponent, bool) {
	return form.Exponent(rank - b.offset), b.offset < rank && rank != kernel.NoRank
}

func (b *boards[W, F]) survey(root *kernel.Node, floor kernel.Rank) {
	root.Stranded = kernel.RootCounts
	if e, ok := b.exponent(floor); ok {
		horizontal := b.form.StrandedInColumns(b.storage(0, kernel.Along), e)
		vertical := b.form.StrandedInColumns(b.storage(0, 0), e)
		root.Stranded |= kernel.Counts(horizontal) | kernel.Counts(vertical).MovedTo(kernel.Along)
	}
}

func (b *boards[W, F]) slide(n *kernel.Node, slot kernel.Slot) form.Slid {
	return b.form.Slide(b.storage(n.Level+1, near), b.storage(n.Level+1, far), b.board(n, slot))
}

// stranded counts without a transpose: across the last move is down the columns.
func (b *boards[W, F]) stranded(n *kernel.Node, slot kernel.Slot, floor kernel.Rank) int {
	board := b.storage(n.Level, slot|kernel.Along)
	switch e, ok := b.exponent(floor); {
	case !ok:
		return 0
	case slot&kernel.Along != 0:
		return b.form.StrandedInRows(board, e)
	default:
		return b.form.StrandedInColumns(board, e)
	}
}

func (b *boards[W, F]) expand(n *kernel.Node, slot kernel.Slot, floor, best kernel.Rank) {
	slid, next, board := b.slide(n, slot), n.Next, b.storage(n.Level+1, near)
	open := [4]bool{
		0: slid.LeftChanged, kernel.Far: slid.RightChanged,
		near: slid.Differ || b.form.CanMerge(board), far: slid.Differ,
	}
	next.Stranded, next.Grew = 0, 0
	for slot := range kernel.Slot(len(open)) {
		count := kernel.Closed
		if open[slot] {
			count = b.stranded(next, slot, floor)
		}
		next.Stranded |= kernel.Counts(count).MovedTo(slot)
	}
	if above, ok := b.exponent(best + 1); ok && b.form.Holds(board, above) {
		next.Grew = 1
	}
}

func (b *boards[W, F]) probe(n *kernel.Node, slot kernel.Slot, floor kernel.Rank) {
	slid, next := b.slide(n, slot), n.Next
	least := min(b.stranded(next, 0, floor), b.stranded(next, kernel.Far, floor), b.stranded(next, near, floor))
	if slid.Differ {
		least = min(least, b.stranded(next, far, floor))
	}
	next.Stranded = kernel.Counts(least)
}

func (b *boards[W, F]) weigh(n *kernel.Node, slot kernel.Slot, weights *kernel.Weights) uint64 {
	board := b.storage(n.Level, slot|kernel.Along)
	var sum uint64
	for row := range int(b.form) {
		for column := range int(b.form) {
			if e := b.form.Cell(board, row, column); e != 0 {
				sum += uint64(weights[kernel.Rank(e)+b.offset])
			}
		}
	}
	return sum
}
