package algorithm

import (
	"testing"

	"github.com/max2048/max2048/internal/puzzle"
)

// A child's routine reads only what its parent's wrote if these hold.
func TestPaddedShapesNest(t *testing.T) {
	for rows := 1; rows <= puzzle.MaxSize; rows++ {
		for columns := 1; columns <= puzzle.MaxSize; columns++ {
			s, cropped, turned := Shape{rows, columns}.padded(), Shape{rows - 1, columns}.padded(), Shape{columns, rows}.padded()
			if s.Rows < rows || s.Columns < columns || s.padded() != s || cropped.Rows > s.Rows || cropped.Columns > s.Columns ||
				turned != (Shape{s.Columns, s.Rows}) {
				t.Errorf("%d×%d is padded to %v, a row less to %v, and its transpose to %v", rows, columns, s, cropped, turned)
			}
		}
	}
}
