package testboards

import (
	"cmp"
	"math"
	"slices"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/naive"
)

// KernelDepth is the depth to which CheckKernel loads a grid.
const KernelDepth = 4

// CheckKernel takes a kernel down a random path from a grid, and holds every
// board and count on the way to the naive rule. rowsOf returns a slot's board,
// turned so that the slot slides to the left; it may be cropped.
func CheckKernel(t *rapid.T, k kernel.Kernel, summarize kernel.Summarizer, grid [][]int, rowsOf func(*kernel.Node, kernel.Slot) [][]int) {
	var summary kernel.Summary
	summary.Seen, summary.Sum = summarize(grid)
	k.Load(grid, summary, KernelDepth)
	stack := k.Stack()
	largest := kernel.RankOf(naive.Largest(grid))
	drawFloor := func() kernel.Rank {
		return max(1, largest-kernel.Rank(rapid.IntRange(0, 4).Draw(t, "below the largest")))
	}
	drawSpare := func(floor kernel.Rank) int32 {
		return rapid.Int32Range(0, min(60, int32(1)<<30>>floor)).Draw(t, "spare tiles") << floor
	}
	if summary.Sum != mass(grid, 1) || summary.Largest() != largest {
		t.Fatalf("summary %+v", summary)
	}

	floor, node := drawFloor(), stack.Root
	spare, boards := drawSpare(floor), [4][][]int{0: grid, kernel.Along: Transpose(grid)}
	node.Start(floor, spare)
	stack.Bounds.Survey(node)
	checkSpare(t, node, spare, boards, [4]bool{kernel.Far: true, kernel.Far | kernel.Along: true})
	from := kernel.Rank(rapid.IntRange(1, int(largest)+1).Draw(t, "from"))
	if got, want := stack.Bounds.Mass(node, from)*from.Tile(), mass(grid, from)-mass(grid, from+kernel.MassRanks); got != want {
		t.Fatalf("the mass is %d, want %d", got, want)
	}

	for range KernelDepth {
		floor = drawFloor()
		node.Floor, node.Open = floor-1, 0
		for slot, board := range boards {
			if node.Spare[slot] = drawSpare(floor); board != nil && rapid.Bool().Draw(t, "open") {
				node.Open |= kernel.Slot(slot).Alone()
			}
		}
		node.Open = cmp.Or(node.Open, kernel.Along.Alone())
		moves, slot := stack.MovesFor(node), node.Open.First()
		moves.Probe(node)
		for i, slots := range []kernel.Slots{node.Open, node.Open.Rest() * moves.Second} {
			if slots != 0 {
				want := node.Spare[slots.First()] - leastStranded(boards[slots.First()], floor)<<floor
				if got := node.Next.Spare[i]; got != want {
					t.Fatalf("a probe leaves %d to spare in slot %d, want %d", got, slots.First(), want)
				}
			}
		}

		moves.Expand(node)
		parent := boards[slot]
		node, spare, boards = node.Next, node.Spare[slot], children(parent)
		largest = kernel.RankOf(naive.Largest(boards[0]))
		coming := kernel.RankOf(max(naive.Solve(boards[0], 1), naive.Solve(boards[kernel.Far], 1)))
		if node.Floor != floor || node.Largest != largest || node.Coming < largest || node.Coming > coming {
			t.Fatalf("Floor, Largest and Coming are %d, %d and %d, want %d, %d and up to %d",
				node.Floor, node.Largest, node.Coming, floor, largest, coming)
		}
		for s, board := range boards {
			checkSlot(t, k, node, kernel.Slot(s), board, rowsOf(node, kernel.Slot(s)))
		}
		checkSpare(t, node, spare, boards, closedSlots(node, parent, boards))
	}
}

func checkSlot(t *rapid.T, k kernel.Kernel, node *kernel.Node, slot kernel.Slot, want, got [][]int) {
	var weights kernel.Weights
	for rank := range weights {
		weights[rank] = uint32(rank * rank)
	}
	weight := uint64(0)
	for row := range want {
		for column, tile := range want[row] {
			weight += uint64(weights[kernel.RankOf(tile)])
			held := 0
			if row < len(got) && column < len(got[row]) {
				held = got[row][column]
			}
			if held != tile {
				t.Fatalf("slot %d holds %v, want %v", slot, got, want)
			}
		}
	}
	if got := k.Weigh(node, slot, &weights); got != weight {
		t.Fatalf("slot %d weighs %d, want %d", slot, got, weight)
	}
}

// closedSlots applies the rules of kernel.Node. A far move that only shifts the
// whole board is idle or not by how the board is cropped, so that slot may stay open;
// and so may those of a far board that is the same as the near one.
func closedSlots(got *kernel.Node, parent [][]int, boards [4][][]int) [4]bool {
	same := func(a, b [][]int) bool { return slices.EqualFunc(a, b, slices.Equal) }
	near, far := boards[kernel.Along], boards[kernel.Along|kernel.Far]
	twins := same(squeezed(near), squeezed(Mirror(far)))
	alike, farIsIdle := same(near, far), same(shiftedLeft(Mirror(parent)), far)
	return [4]bool{
		same(parent, near), (alike || farIsIdle) && got.Spare[kernel.Far] == -1,
		twins && same(near, naive.Move(near, naive.Left)), twins || alike && got.Spare[kernel.Far|kernel.Along] == -1,
	}
}

// checkSpare checks a node's bound, given the spare of the slot that led to it.
func checkSpare(t *rapid.T, got *kernel.Node, spare int32, boards [4][][]int, closed [4]bool) {
	want, open := [4]int32{-1, -1, -1, -1}, kernel.Slots(0)
	for slot, board := range boards {
		if !closed[slot] {
			want[slot] = spare - stranded(board, got.Floor)<<got.Floor
		}
		if want[slot] >= 0 {
			open |= kernel.Slot(slot).Alone()
		}
	}
	if got.Spare != want || got.Open != open || got.Probed != 0 {
		t.Fatalf("%v gives %+v, want Spare %v and Open %d", boards[0], *got, want, open)
	}
}

// shiftedLeft moves a whole grid to the left, until a tile is at the wall.
func shiftedLeft(grid [][]int) [][]int {
	columns := Transpose(grid)
	first := max(0, slices.IndexFunc(columns, func(column []int) bool { return len(tilesOf(column)) > 0 }))
	return Transpose(slices.Concat(columns[first:], columns[:first]))
}

func tilesOf(row []int) []int {
	return slices.DeleteFunc(slices.Clone(row), func(tile int) bool { return tile == 0 })
}

func squeezed(grid [][]int) [][]int {
	var rows [][]int
	for _, row := range grid {
		tiles := tilesOf(row)
		rows = append(rows, append(tiles, make([]int, len(row)-len(tiles))...))
	}
	return rows
}

func children(grid [][]int) [4][][]int {
	near, far := naive.Move(grid, naive.Left), naive.Move(Mirror(grid), naive.Left)
	return [4][][]int{Transpose(near), Transpose(far), near, far}
}

func mass(grid [][]int, floor kernel.Rank) int {
	sum := 0
	for _, tile := range slices.Concat(grid...) {
		if tile >= floor.Tile() {
			sum += tile
		}
	}
	return sum
}

// stranded counts the tiles on the floor whose mass a move to the left does not lift above it.
func stranded(grid [][]int, floor kernel.Rank) int32 {
	return int32((mass(grid, floor) - mass(naive.Move(grid, naive.Left), floor+1)) / floor.Tile())
}

func leastStranded(grid [][]int, floor kernel.Rank) int32 {
	least := int32(math.MaxInt32)
	for _, child := range children(grid) {
		least = min(least, stranded(child, floor))
	}
	return least
}
