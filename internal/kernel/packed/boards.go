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

// spareAfter takes so many stranded tiles of the rank floor off the spare mass.
func spareAfter(spare int32, stranded int, floor kernel.Rank) int32 {
	return spare - int32(stranded)<<(floor&31)
}

// open sets a slot's Spare, from the tiles that it strands, and returns it as a set if it is open.
func open(n *kernel.Node, slot kernel.Slot, spare int32, stranded int, worthTrying bool) kernel.Slots {
	if spare = spareAfter(spare, stranded, n.Floor); !worthTrying {
		spare = -1
	}
	n.Spare[slot] = spare
	return slot.Alone().Within(spare)
}

func (b *boards[W, F]) survey(root *kernel.Node) {
	if e, ok := b.exponent(root.Floor); ok {
		horizontal, _ := b.form.Stranded(b.storage(0, kernel.Along), e)
		vertical, _ := b.form.Stranded(b.storage(0, 0), e)
		spare := root.Spare[0]
		root.Open = open(root, 0, spare, horizontal, true) | open(root, kernel.Along, spare, vertical, true)
	}
	root.Spare[kernel.Far], root.Spare[kernel.Far|kernel.Along] = -1, -1
}

// slide makes both moves of a slot, and counts the tiles that each next move would
// strand. That needs no transpose: across the last move is down the columns.
func (b *boards[W, F]) slide(n *kernel.Node, slot kernel.Slot, stranded *[4]int) (near []W, slid form.Slid) {
	near, far := b.storage(n.Level+1, kernel.Along), b.storage(n.Level+1, kernel.Along|kernel.Far)
	slid = b.form.Slide(near, far, b.board(n, slot))
	if e, ok := b.exponent(n.Floor + 1); ok {
		stranded[0], stranded[kernel.Along] = b.form.Stranded(near, e)
		stranded[kernel.Far], stranded[kernel.Along|kernel.Far] = b.form.Stranded(far, e)
	}
	return near, slid
}

func (b *boards[W, F]) expand(n *kernel.Node) {
	var stranded [4]int
	slot, next, largest := n.Open.First(), n.Next, n.Largest
	near, slid := b.slide(n, slot, &stranded)
	if above, ok := b.exponent(largest + 1); ok && b.form.Holds(near, above) {
		largest++
	}
	spare, again := n.Spare[slot], slid.Differ || b.form.CanMerge(near)
	next.Probed, next.Floor, next.Largest, next.Coming = 0, n.Floor+1, largest, largest
	next.Open = open(next, 0, spare, stranded[0], slid.LeftChanged) | open(next, 1, spare, stranded[1], slid.RightChanged) |
		open(next, 2, spare, stranded[2], again) | open(next, 3, spare, stranded[3], slid.Differ)
}

func (b *boards[W, F]) probe(n *kernel.Node) {
	var stranded [4]int
	slot := n.Open.First()
	b.slide(n, slot, &stranded)
	n.Next.Spare[0] = spareAfter(n.Spare[slot], min(stranded[0], stranded[1], stranded[2], stranded[3]), n.Floor+1)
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
