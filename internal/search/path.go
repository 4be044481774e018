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
// up and down.
//
// A slot chooses only an axis, as its expansion makes both moves on that axis. The next slot
// shows which of the two moves the path takes: its board is the near board or the far board.
// So there is no move for the last slot.
func (p *Path) Moves(yield func(move int) bool) {
	const horizontal, vertical = 0, 1
	axis := vertical // At level 0 the last move counts as vertical.
	// nearWall is, for each axis, 0 if the near wall is the left or the top one, and else 1.
	var nearWall [2]int
	for level := range int(p.length) - 1 {
		if p.slots[level]&kernel.Along == 0 {
			axis = horizontal + vertical - axis
		}
		if p.slots[level+1]&kernel.Far != 0 { // The far wall is the near one from now on.
			nearWall[axis] = 1 - nearWall[axis]
		}
		if !yield(2*axis + nearWall[axis]) {
			return
		}
	}
}
