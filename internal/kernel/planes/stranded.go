package planes

import (
	"github.com/max2048/max2048/internal/kernel"
	"github.com/max2048/max2048/internal/puzzle"
)

// tallies counts the tiles that a move across and a move along strand on each board of a
// sheet. A board's count is in the field at which the board starts.
type tallies struct{ across, along uint64 }

// of returns the counts of the node whose near board starts at one bit.
func (t tallies) of(first uint) kernel.Stranded {
	across, along := t.across>>(first&63), t.along>>(first&63)
	return kernel.Stranded{
		NearAcross: int(uint16(across)), FarAcross: int(uint16(across >> farShift)),
		NearAlong: int(uint16(along)), FarAlong: int(uint16(along >> farShift)),
	}
}

// stranded counts the tiles of one cell that a move on each axis leaves unmerged, on boards of
// side columns. No two neighbours are both stranded, so two rows fit in one word, and are
// counted together.
func (s *sheet) stranded(cell puzzle.Exponent, side int, m *scratch) tallies {
	if s.mark(cell, &m.marks) == 0 {
		return tallies{}
	}
	const evenColumns = 0x5555555555555555
	firstColumns := uint64(1 | 1<<farShift)
	if side <= fieldBits {
		firstColumns |= firstColumns << fieldBits
	}

	// inRow marks a cell for each tile that a horizontal move strands. It works as toggle does, on
	// longer rows: a marked tile starts or ends a wait for a partner, and a hole keeps the wait going.
	//
	//	row        4 . 4 4 . 8 4 2    with the 4s marked
	//	waiting    1 1 0 1 1 0 1 0
	//	result     0 0 0 0 1 0 1 0    where the next cell ends a wait in vain
	inRow := func(marks, tiles uint64) uint64 {
		keeps := (marks | ^tiles) &^ firstColumns
		waiting := marks ^ ((marks << 1) & keeps)
		keepsSpan := keeps & (keeps << 1)
		waiting ^= (waiting << 2) & keepsSpan
		keepsSpan &= keepsSpan << 2
		waiting ^= (waiting << 4) & keepsSpan
		keepsSpan &= keepsSpan << 4
		waiting ^= (waiting << 8) & keepsSpan
		if side > fieldBits {
			waiting ^= (waiting << 16) & keepsSpan & (keepsSpan << 8)
		}
		return waiting &^ (keeps >> 1)
	}

	// inColumns marks a cell for each tile that a vertical move strands. It takes a row at a time.
	var waiting uint64
	inColumns := func(marks, tiles uint64) uint64 {
		inVain := waiting & (tiles &^ marks)
		waiting ^= marks | inVain
		return inVain
	}

	var across, along uint64
	m.marks[s.height&anyRow] = 0 // A row past the last adds nothing, whatever tiles it seems to have.
	for i := 0; i < s.height; i += 2 {
		upperMarks, upperTiles := m.marks[i&anyRow], s.row(i).tiles()
		lowerMarks, lowerTiles := m.marks[(i+1)&anyRow], s.row(i+1).tiles()
		upper, lower := inRow(upperMarks, upperTiles), inRow(lowerMarks, lowerTiles)
		across += countInBytes(choose(evenColumns, upper|(upper>>1), lower|(lower<<1)))
		along += countInBytes(inColumns(upperMarks, upperTiles) | inColumns(lowerMarks, lowerTiles))
	}
	along += countInBytes(waiting)
	return tallies{addUpBoards(across, side), addUpBoards(along, side)}
}

// countInBytes counts the marks of each byte: in each two bits, then four, then eight.
func countInBytes(marks uint64) uint64 {
	twos := marks - ((marks >> 1) & 0x5555555555555555)
	fours := (twos & 0x3333333333333333) + ((twos >> 2) & 0x3333333333333333)
	return (fours + (fours >> 4)) & 0x0F0F0F0F0F0F0F0F
}

// addUpBoards adds the bytes of each board into its first field.
func addUpBoards(bytes uint64, side int) uint64 {
	const evenBytes = 0x00FF00FF00FF00FF
	fields := (bytes & evenBytes) + ((bytes >> 8) & evenBytes)
	if side > fieldBits {
		fields += fields >> fieldBits
	}
	return fields
}
