package search

import (
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// A Path is a slot for each level, from the root down.
type Path struct {
	slots  [puzzle.MaxDepth]kernel.Slot
	length uint8
}

func (p Path) then(slot kernel.Slot) Path {
	p.slots[p.length] = slot
	p.length++
	return p
}

// trace sets the path to the first slot of each set.
func (p *Path) trace(trail []kernel.Slots) {
	for level, slots := range trail {
		p.slots[level] = slots.First()
	}
	p.length = uint8(len(trail))
}

// Moves yields the path's moves as the caller sees the grid: 0 to 3 for left, right,
// up and down. A slot tells to which wall the move before it went, so there is no
// move for the last slot.
func (p *Path) Moves(yield func(move int) bool) {
	var mirrored [2]kernel.Slot // for the horizontal and the vertical axis
	axis := 1
	for level, slot := range p.slots[:p.length] {
		if level > 0 {
			if mirrored[axis] ^= slot & kernel.Far; !yield(2*axis + int(mirrored[axis])) {
				return
			}
		}
		if slot&kernel.Along == 0 {
			axis ^= 1
		}
	}
}
