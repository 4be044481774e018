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
	return form.Exponent(rank - b.offset), b.offset < rank && rank < 32
}

func (b *boards[W, F]) survey(root *kernel.Node, floor kernel.Rank) {
	root.Stranded = kernel.RootCounts
	if e, ok := b.exponent(floor); ok {
		horizontal, _ := b.form.Stranded(b.storage(0, kernel.Along), e)
		vertical, _ := b.form.Stranded(b.storage(0, 0), e)
		root.Stranded |= kernel.Counts(horizontal) | kernel.Counts(vertical).MovedTo(kernel.Along)
	}
}

// slide makes both moves of a slot, and returns the counts of the next node.
// They need no transpose: across the last move is down the columns.
func (b *boards[W, F]) slide(n *kernel.Node, slot kernel.Slot, floor kernel.Rank) (near []W, slid form.Slid, counts [4]int) {
	near, far := b.storage(n.Level+1, kernel.Along), b.storage(n.Level+1, kernel.Along|kernel.Far)
	slid = b.form.Slide(near, far, b.board(n, slot))
	if e, ok := b.exponent(floor); ok {
		counts[0], counts[kernel.Along] = b.form.Stranded(near, e)
		counts[kernel.Far], counts[kernel.Along|kernel.Far] = b.form.Stranded(far, e)
	}
	return near, slid, counts
}

func (b *boards[W, F]) expand(n *kernel.Node, slot kernel.Slot, floor, best kernel.Rank) {
	near, slid, counts := b.slide(n, slot, floor)
	count := func(slot kernel.Slot, open bool) kernel.Counts {
		stranded := counts[slot]
		if !open {
			stranded = kernel.Closed
		}
		return kernel.Counts(stranded).MovedTo(slot)
	}
	n.Next.Stranded = count(0, slid.LeftChanged) | count(kernel.Far, slid.RightChanged) |
		count(kernel.Along, slid.Differ || b.form.CanMerge(near)) | count(kernel.Along|kernel.Far, slid.Differ)
	if above, ok := b.exponent(best + 1); ok && b.form.Holds(near, above) {
		best++
	}
	n.Next.Largest, n.Next.Coming = best, best
}

func (b *boards[W, F]) probe(n *kernel.Node, slot kernel.Slot, floor kernel.Rank) {
	_, _, counts := b.slide(n, slot, floor)
	n.Next.Stranded = kernel.Counts(min(counts[0], counts[1], counts[2], counts[3]))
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
