package packed

import (
	"github.com/max2048/max2048/internal/form"
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// A boardForm is a way to keep N×N boards in slices of W, and the rules on those boards. Its value is N.
// form.Nibbles documents the methods.
type boardForm[W any] interface {
	~int
	Len() int
	Pack(dst []W, grid [][]int, smallest puzzle.Exponent)
	Cell(board []W, row, column int) puzzle.Exponent
	AppendWords(words []uint64, board []W) []uint64

	Slide(left, mirroredLeft, board []W) form.Slid
	Transpose(dst, board []W)

	Count(board []W, e puzzle.Exponent) int
	Stranded(board []W, e puzzle.Exponent) (inColumns, inRows int)
	CanMerge(board []W) bool
	Outline(board []W, e puzzle.Exponent, lengths, places []uint8)
}

// A stack is the kernel on one form. Every slot slides to the left. A level keeps
// its boards as they slid, in the Along slots; the other two are their transposes,
// made only when they are asked for.
type stack[W any, F boardForm[W]] struct {
	form     F
	words    []W
	stride   int             // words a board
	smallest puzzle.Exponent // of the grid's tiles
	nodes    [puzzle.MaxDepth + 1]kernel.Node

	// An outline's room. On the goroutine's stack, it would escape through the form's method.
	columns kernel.Columns
	places  [puzzle.MaxSize]uint8
}

// cellOf counts an exponent from that of the smallest tile, as 1. An empty cell is 0.
func (k *stack[W, F]) cellOf(e puzzle.Exponent) puzzle.Exponent { return e - k.smallest + 1 }

func (k *stack[W, F]) storage(level int, slot kernel.Slot) []W {
	return k.words[(4*level+int(slot))*k.stride:][:k.stride]
}

func (k *stack[W, F]) board(level int, slot kernel.Slot) []W {
	board := k.storage(level, slot)
	if slot&kernel.Along == 0 && level > 0 {
		k.form.Transpose(board, k.storage(level, slot|kernel.Along))
	}
	return board
}

// count counts the tiles of one kind on either board of a level.
func (k *stack[W, F]) count(level int, e puzzle.Exponent) int {
	return k.form.Count(k.storage(level, kernel.NearAlong), k.cellOf(e))
}

func (k *stack[W, F]) Load(grid [][]int, summary kernel.Summary, depth int) {
	k.form = F(len(grid))
	k.stride = k.form.Len()
	k.smallest, k.nodes[0].Largest = summary.Smallest(), summary.Largest()
	if need := 4 * (depth + 1) * k.stride; len(k.words) < need {
		k.words = make([]W, need)
	}
	k.form.Pack(k.storage(0, kernel.NearAcross), grid, k.smallest)
	k.form.Transpose(k.storage(0, kernel.NearAlong), k.storage(0, kernel.NearAcross))
}

func (k *stack[W, F]) Mass(floor puzzle.Exponent) (sum int) {
	for e := max(floor, k.smallest); e <= k.nodes[0].Largest; e++ {
		sum += k.count(0, e) * e.Tile()
	}
	return sum
}

func (k *stack[W, F]) Start(floor puzzle.Exponent, spare int32) *kernel.Node {
	var stranded kernel.Stranded
	if floor >= k.smallest {
		stranded.NearAcross, _ = k.form.Stranded(k.storage(0, kernel.NearAlong), k.cellOf(floor))
		stranded.NearAlong, _ = k.form.Stranded(k.storage(0, kernel.NearAcross), k.cellOf(floor))
	}
	root := &k.nodes[0]
	root.Open = root.Bound(floor, spare, stranded) & kernel.RootSlots
	return root
}

// slide makes both moves of a slot, and counts the tiles that each slot of the next level
// strands. That needs no transpose, as across the last move is down the columns.
func (k *stack[W, F]) slide(level int, slot kernel.Slot) (slid form.Slid, stranded kernel.Stranded) {
	near, far := k.storage(level+1, kernel.NearAlong), k.storage(level+1, kernel.FarAlong)
	slid = k.form.Slide(near, far, k.board(level, slot))
	if floor := k.cellOf(k.nodes[level].Floor + 1); floor >= 1 {
		stranded.NearAcross, stranded.NearAlong = k.form.Stranded(near, floor)
		stranded.FarAcross, stranded.FarAlong = k.form.Stranded(far, floor)
	}
	return slid, stranded
}

// Expand does not look for alike boards, which buys this kernel nothing measurable.
func (k *stack[W, F]) Expand(level int, slots kernel.Slots) *kernel.Node {
	n, next, slot := &k.nodes[level], &k.nodes[level+1], slots.First()
	slid, stranded := k.slide(level, slot)

	sameOrder := !slid.Differ
	mergesAgain := sameOrder && k.form.CanMerge(k.storage(level+1, kernel.NearAlong))
	closed := kernel.IdleMove(!slid.LeftChanged, !slid.RightChanged) | kernel.Twins(sameOrder) | kernel.QuietTwins(sameOrder, mergesAgain)
	next.Open = next.Bound(n.Floor+1, n.Spare[slot], stranded) &^ closed

	next.Largest = n.Largest
	if k.count(level+1, n.Largest+1) > 0 {
		next.Largest++
	}
	next.Foreseen = next.Largest
	return next
}

// Probe is a full slide here, and saves only the rules.
func (k *stack[W, F]) Probe(level int, slots kernel.Slots) kernel.Probed {
	n, slot := &k.nodes[level], slots.First()
	_, stranded := k.slide(level, slot)
	return kernel.Probed{First: stranded.BestSpare(n.Floor+1, n.Spare[slot])}
}

func (k *stack[W, F]) Outline(level int, slots kernel.Slots, marked puzzle.Exponent, into *[2]kernel.Outline) int {
	k.columns, k.places = kernel.Columns{}, [puzzle.MaxSize]uint8{}
	k.form.Outline(k.board(level, slots.First()), k.cellOf(marked), k.columns.Heights[:], k.places[:])
	for column, place := range k.places[:k.form] {
		if place != 0 {
			k.columns.Mark(column, int(place)-1)
		}
	}
	k.columns.Outline(&into[0])
	return 1
}

// AppendKey gives the axis, and the board as it slid.
func (k *stack[W, F]) AppendKey(key []uint64, level int, slot kernel.Slot) []uint64 {
	key = append(key, uint64(slot&kernel.Along))
	return k.form.AppendWords(key, k.storage(level, slot|kernel.Along))
}

func (k *stack[W, F]) Weigh(level int, _ kernel.Slot, weights *kernel.Weights) (sum uint64) {
	for e := k.smallest; e <= k.nodes[level].Largest; e++ {
		sum += uint64(k.count(level, e)) * uint64(weights[e])
	}
	return sum
}

func (k *stack[W, F]) Grid(level int, slot kernel.Slot) [][]int {
	board, grid := k.board(level, slot), make([][]int, k.form)
	for row := range grid {
		for column := range grid {
			cell := k.form.Cell(board, row, column)
			grid[row] = append(grid[row], (cell-1).Tile()<<k.smallest)
		}
	}
	return grid
}
