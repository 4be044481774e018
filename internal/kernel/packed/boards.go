package packed

import (
	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// boards holds the boards of a search in one form. Every slot slides to the left.
// A level keeps its boards as they slid, in the Along slots; the other two are
// their transposes, made only when they are asked for.
type boards[W uint64 | byte, F form.Form[W]] struct {
	form   F
	words  []W
	stride int // words a board
	// doublings is what a cell has more than its tile's exponent. A cell of 0 is
	// empty, so a grid that holds a 1 is doubled.
	doublings puzzle.Exponent
}

func (b *boards[W, F]) storage(level int, slot kernel.Slot) []W {
	return b.words[(4*level+int(slot))*b.stride:][:b.stride]
}

func (b *boards[W, F]) board(level int, slot kernel.Slot) []W {
	board := b.storage(level, slot)
	if slot&kernel.Along == 0 && level > 0 {
		b.form.Transpose(board, b.storage(level, slot|kernel.Along))
	}
	return board
}

func (b *boards[W, F]) load(grid [][]int, depth int, doublings puzzle.Exponent) {
	b.form, b.doublings = F(len(grid)), doublings
	b.stride = b.form.Len()
	if need := 4 * (depth + 1) * b.stride; len(b.words) < need {
		b.words = make([]W, need)
	}
	b.form.Pack(b.storage(0, kernel.NearAcross), grid, int(doublings))
	b.form.Transpose(b.storage(0, kernel.NearAlong), b.storage(0, kernel.NearAcross))
}

// stranded counts the tiles on the floor that a move down the columns strands, and
// those that one along the rows does if the board has slid.
func (b *boards[W, F]) stranded(board []W, floor puzzle.Exponent) (inColumns, inRows int) {
	if floor+b.doublings < 1 {
		return 0, 0
	}
	return b.form.Stranded(board, floor+b.doublings)
}

func (b *boards[W, F]) strandedAtRoot(floor puzzle.Exponent) (across, along int) {
	across, _ = b.stranded(b.storage(0, kernel.NearAlong), floor)
	along, _ = b.stranded(b.storage(0, kernel.NearAcross), floor)
	return across, along
}

// slide makes both moves of a slot, and sets the Floor and Spare of the next node.
// That needs no transpose: across the last move is down the columns.
func (b *boards[W, F]) slide(n, next *kernel.Node, level int, slot kernel.Slot) (near []W, slid form.Slid) {
	near, far := b.storage(level+1, kernel.NearAlong), b.storage(level+1, kernel.FarAlong)
	slid = b.form.Slide(near, far, b.board(level, slot))
	next.Floor = n.Floor + 1
	var stranded [4]int
	stranded[kernel.NearAcross], stranded[kernel.NearAlong] = b.stranded(near, next.Floor)
	stranded[kernel.FarAcross], stranded[kernel.FarAlong] = b.stranded(far, next.Floor)
	for i, count := range stranded {
		next.Spare[i] = kernel.SpareAfter(n.Spare[slot], count, next.Floor)
	}
	return near, slid
}

// expand does not look for alike boards, which buys this kernel nothing measurable.
func (b *boards[W, F]) expand(n, next *kernel.Node, level int, slot kernel.Slot) {
	near, slid := b.slide(n, next, level, slot)
	if next.Largest = n.Largest; b.form.Holds(near, n.Largest+1+b.doublings) {
		next.Largest++
	}
	next.Ahead = next.Largest
	closed := kernel.IdleMove(!slid.LeftChanged, !slid.RightChanged) | kernel.Twins(!slid.Differ) |
		kernel.QuietTwins(!slid.Differ, slid.Differ || b.form.CanMerge(near))
	next.Open = next.WithinBound() &^ closed
}

func (b *boards[W, F]) weigh(level int, slot kernel.Slot, weights *kernel.Weights) (sum uint64) {
	board := b.storage(level, slot|kernel.Along)
	for row := range int(b.form) {
		for column := range int(b.form) {
			if cell := b.form.Cell(board, row, column); cell != 0 {
				sum += uint64(weights[cell-b.doublings])
			}
		}
	}
	return sum
}

func (b *boards[W, F]) grid(level int, slot kernel.Slot) [][]int {
	board, grid := b.board(level, slot), make([][]int, b.form)
	for row := range grid {
		for column := range grid {
			grid[row] = append(grid[row], b.form.Cell(board, row, column).Tile()&^1>>b.doublings)
		}
	}
	return grid
}
