package solver

import (
	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/internal/kernel"
)

// A path is a slot for each level from the root down, in two bits each.
type path struct {
	slots  [MaxDepth / 4]uint8
	length uint8
}

func (p path) at(level int) kernel.Slot { return kernel.Slot(p.slots[level/4] >> (level % 4 * 2) & 3) }

func (p path) then(slot kernel.Slot) path {
	p.slots[p.length/4] |= uint8(slot) << (p.length % 4 * 2)
	p.length++
	return p
}

// trace sets the path to the slots that are being tried from the root down to
// last. Inlined, it would crowd the search's inner loop.
//
//go:noinline
func (p *path) trace(root, last *kernel.Node) {
	*p = path{}
	for n := root; n != last.Next; n = n.Next {
		*p = p.then(n.Open.First())
	}
}

// moves returns the path's moves as the caller sees the grid. A slot tells to
// which wall the move before it went, so there is none for the last slot.
func (p path) moves() line {
	var moves line
	var mirrored [2]kernel.Slot // for the horizontal and the vertical axis
	axis := 1
	for level := range int(p.length) {
		slot := p.at(level)
		if level > 0 {
			mirrored[axis] ^= slot & kernel.Far
			moves = append(moves, bitboard.Direction(2*axis+int(mirrored[axis])))
		}
		if slot&kernel.Along == 0 {
			axis ^= 1
		}
	}
	return moves
}
