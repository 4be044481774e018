package algorithm

import "github.com/max2048/max2048/gen/vector"

// SlideUp runs the stages of a move on some rows, for the worked example.
func SlideUp(m vector.Machine, rows []vector.Vec) (merged, slid []vector.Vec) {
	l := newLanes(m)
	merged, _ = l.mergeColumns(rows)
	slid, _ = l.closeHoles(rows, merged)
	return merged, slid
}
