// Package kerneltest holds a kernel to the plain one, which defines the contract.
package kerneltest

import (
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/kernel/plain"
	"github.com/max2048/max2048/internal/naive"
	"github.com/max2048/max2048/internal/puzzle"
)

// Lockstep is a kernel that makes every call on another and on the plain one too,
// and fails a test where they differ by more than the contract allows.
type Lockstep struct {
	kernel.Kernel
	T rapid.TB

	plain     plain.Kernel
	got, want *kernel.Node      // the last that were filled
	puzzles   map[string]string // by key
}

// Load implements kernel.Kernel.
func (k *Lockstep) Load(grid [][]int, summary kernel.Summary, depth int) {
	k.Kernel.Load(grid, summary, depth)
	k.plain.Load(grid, summary, depth)
	k.puzzles = map[string]string{}
}

// Mass implements kernel.Kernel.
func (k *Lockstep) Mass(floor puzzle.Exponent) int {
	got, want := k.Kernel.Mass(floor), k.plain.Mass(floor)
	if got != want {
		k.T.Fatalf("the mass from 2^%d up is %d, want %d", floor, got, want)
	}
	return got
}

// Start implements kernel.Kernel.
func (k *Lockstep) Start(floor puzzle.Exponent, spare int32) *kernel.Node {
	k.got, k.want = k.Kernel.Start(floor, spare), k.plain.Start(floor, spare)
	k.compare(0, kernel.RootSlots)
	return k.got
}

// Expand implements kernel.Kernel.
func (k *Lockstep) Expand(level int, slots kernel.Slots) *kernel.Node {
	k.got, k.want = k.Kernel.Expand(level, slots), k.plain.Expand(level, slots)
	if k.got.Largest != k.want.Largest || k.got.Foreseen < k.want.Largest || k.got.Foreseen > k.want.Foreseen {
		k.T.Fatalf("%v gives %+v, want %+v, with Foreseen no higher", k.plain.Grid(level, slots.First()), *k.got, *k.want)
	}
	k.compare(level+1, kernel.AllSlots)
	return k.got
}

// Probe implements kernel.Kernel.
func (k *Lockstep) Probe(level int, slots kernel.Slots) kernel.Probed {
	got, want := k.Kernel.Probe(level, slots), k.plain.Probe(level, slots)
	if got.First != want.First || got.Second < 0 && got.Second != want.Second {
		k.T.Fatalf("the slots %#x, from %v on, are probed as %+v, want %+v", slots, k.plain.Grid(level, slots.First()), got, want)
	}
	return got
}

// Outline implements kernel.Kernel.
func (k *Lockstep) Outline(level int, slots kernel.Slots, marked puzzle.Exponent, into *[2]kernel.Outline) int {
	count := k.Kernel.Outline(level, slots, marked, into)
	if count < 1 || count > 1 && slots.Rest() == 0 {
		k.T.Fatalf("%d outlines of the slots %#x", count, slots)
	}
	holdsTwo := func(grid [][]int) bool {
		return len(slices.DeleteFunc(slices.Concat(grid...), func(tile int) bool { return tile != marked.Tile() })) == 2
	}
	for _, got := range into[:count] {
		var want [2]kernel.Outline
		k.plain.Outline(level, slots, marked, &want)
		board := k.plain.Grid(level, slots.First())
		hasMeaning := got.Columns == 2 && holdsTwo(board) && holdsTwo(naive.Move(board, naive.Left))
		if got.Columns != want[0].Columns || hasMeaning && got != want[0] {
			k.T.Fatalf("%v with %d marked has the outline %+v, want %+v", board, marked.Tile(), got, want[0])
		}
		slots = slots.Rest()
	}
	return count
}

var weights = func() (all kernel.Weights) {
	for e := range all {
		all[e] = uint32(1 + e*e)
	}
	return all
}()

func (k *Lockstep) compare(level int, slots kernel.Slots) {
	if k.got.Floor != k.want.Floor || k.want.Open&^k.got.Open != 0 || k.got.Open&^k.plain.MayBeOpen(level) != 0 {
		k.T.Fatalf("%v has %+v, want %+v, with no more open than %#x",
			k.plain.Grid(level, kernel.NearAlong), *k.got, *k.want, k.plain.MayBeOpen(level))
	}
	for ; slots != 0; slots = slots.Rest() {
		slot := slots.First()
		board := Describe(k.plain.Grid(level, slot))
		if got := Describe(k.Grid(level, slot)); got != board || k.got.Spare[slot] != k.want.Spare[slot] {
			k.T.Fatalf("slot %d holds %s with %d to spare, want %s with %d", slot, got, k.got.Spare[slot], board, k.want.Spare[slot])
		}
		if got, want := k.Weigh(level, slot, &weights), k.plain.Weigh(level, slot, &weights); got != want {
			k.T.Fatalf("%s weighs %d, want %d", board, got, want)
		}
		key := fmt.Sprint(k.AppendKey(nil, level, slot))
		if other, seen := k.puzzles[key]; seen && other != board {
			k.T.Fatalf("%s and %s have one key", board, other)
		}
		k.puzzles[key] = board
	}
}

// Describe writes a board without the empty cells at the ends of its rows, nor the empty rows at its end.
func Describe(grid [][]int) string {
	rows := slices.Clone(grid)
	for i := range rows {
		for len(rows[i]) > 0 && rows[i][len(rows[i])-1] == 0 {
			rows[i] = rows[i][:len(rows[i])-1]
		}
	}
	for len(rows) > 0 && len(rows[len(rows)-1]) == 0 {
		rows = rows[:len(rows)-1]
	}
	return fmt.Sprint(rows)
}
