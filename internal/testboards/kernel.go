package testboards

import (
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
	best := kernel.RankOf(naive.Largest(grid))
	drawFloor := func() kernel.Rank { return max(1, best-kernel.Rank(rapid.IntRange(0, 4).Draw(t, "below the best"))) }
	if summary.Sum != mass(grid, 1) || kernel.RankOf(int(summary.Seen)) != best {
		t.Fatalf("summary %+v", summary)
	}

	floor, node := drawFloor(), stack.Root
	boards := [4][][]int{0: grid, kernel.Along: Transpose(grid)}
	want := kernel.RootCounts | kernel.Counts(stranded(grid, floor)) |
		kernel.Counts(stranded(boards[kernel.Along], floor)).MovedTo(kernel.Along)
	stack.Bounds.Survey(node, floor)
	if got := stack.Bounds.Mass(grid, uint32(-floor.Tile())); got != mass(grid, floor) || node.Stranded != want {
		t.Fatalf("survey: mass %d and counts %#x, want %d and %#x", got, node.Stranded, mass(grid, floor), want)
	}

	slot := rapid.SampledFrom([]kernel.Slot{0, kernel.Along}).Draw(t, "slot")
	for range KernelDepth {
		floor = drawFloor()
		moves := stack.MovesFor(node, slot)
		moves.Probe(node, slot, floor)
		probed := node.Next.Stranded
		if want := leastStranded(boards[slot], floor); probed.In(0) != want || probed>>32 != 0 {
			t.Fatalf("probe gives %#x, want %d", probed, want)
		}
		if slot < 3 && boards[slot+1] != nil && (probed.In(1) != 0 || moves.Probed != kernel.FirstSlot) {
			if want := leastStranded(boards[slot+1], floor); probed.In(1) != want {
				t.Fatalf("probe gives %d for the next slot, want %d", probed.In(1), want)
			}
		}

		moves.Expand(node, slot, floor, best)
		parent := boards[slot]
		node, boards = node.Next, children(parent)
		largest := max(best, kernel.RankOf(naive.Largest(boards[0])))
		coming := max(best, kernel.RankOf(max(naive.Solve(boards[0], 1), naive.Solve(boards[kernel.Far], 1))))
		if max(best, node.Largest) != largest || max(best, node.Coming) < largest || node.Coming > coming {
			t.Fatalf("Largest is %d and Coming %d, want %d and up to %d", node.Largest, node.Coming, largest, coming)
		}
		best = largest
		for s, board := range boards {
			checkSlot(t, k, node, kernel.Slot(s), board, rowsOf(node, kernel.Slot(s)))
		}
		checkCounts(t, node.Stranded, parent, boards, floor)
		slot = kernel.Slot(rapid.IntRange(0, 3).Draw(t, "slot"))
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

// checkCounts checks the rules of kernel.Node. A far move that only shifts the
// whole board is idle or not by how the board is cropped, so that slot may stay open.
func checkCounts(t *rapid.T, got kernel.Counts, parent [][]int, boards [4][][]int, floor kernel.Rank) {
	same := func(a, b [][]int) bool { return slices.EqualFunc(a, b, slices.Equal) }
	near, far := boards[kernel.Along], boards[kernel.Along|kernel.Far]
	twins := same(squeezed(near), squeezed(Mirror(far)))
	closed := [4]bool{
		same(parent, near), same(shiftedLeft(Mirror(parent)), far) && got.In(kernel.Far) == kernel.Closed,
		twins && same(near, naive.Move(near, naive.Left)), twins,
	}
	for slot, board := range boards {
		want := stranded(board, floor)
		if closed[slot] {
			want = kernel.Closed
		}
		if got.In(kernel.Slot(slot)) != want {
			t.Fatalf("counts %#x after %v; want %d in slot %d", got, parent, want, slot)
		}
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
func stranded(grid [][]int, floor kernel.Rank) int {
	return (mass(grid, floor) - mass(naive.Move(grid, naive.Left), floor+1)) / floor.Tile()
}

func leastStranded(grid [][]int, floor kernel.Rank) int {
	least := kernel.Closed
	for _, child := range children(grid) {
		least = min(least, stranded(child, floor))
	}
	return least
}
