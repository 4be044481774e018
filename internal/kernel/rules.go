package kernel

// Four rules close slots of the node that an expansion has filled. Each returns
// the slots that it closes. Together they keep this claim: if a shortest line to
// some tile starts with the slot that was expanded, then one as short goes on
// through a slot that no rule closes. To close fewer keeps it too. The comments take the
// slot's axis to be vertical.

// IdleMove closes the other axis of a board that its move did not change. A kernel
// may also count a move that only shifted the board as a whole.
//
// Proof: the moves that follow would make the same merges without it, so a
// shortest line holds no such move.
func IdleMove(nearIsIdle, farIsIdle bool) Slots {
	return NearAcross.Alone().If(nearIsIdle) | FarAcross.Alone().If(farIsIdle)
}

// Twins closes the far board's own axis, if both moves left the same tiles in the
// same order in every column. They do, unless a column has an odd run of three or more
// equal tiles.
//
// Proof: a move along the columns sees nothing but that order, so it makes the same
// boards from the near board.
func Twins(sameOrder bool) Slots { return FarAlong.Alone().If(sameOrder) }

// QuietTwins closes the near board's own axis too, if the boards are twins and a
// move on that axis would merge nothing.
//
// Proof: that move only shifts the tiles to a wall, and so gives one of the two
// boards that a single move has just made.
func QuietTwins(sameOrder, mergesAgain bool) Slots {
	return NearAlong.Alone().If(sameOrder).If(!mergesAgain)
}

// AlikeBoards closes both axes of the far board if, mirrored as it is stored, it is
// the near one. So it is when each column holds one kind of tile. A kernel looks for
// this only where that pays.
//
// Proof: a shortest line through the far board has a copy through the near one,
// and IdleMove and QuietTwins close no shortest line.
func AlikeBoards(same bool) Slots { return FarSlots.If(same) }
