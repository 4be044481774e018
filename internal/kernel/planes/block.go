package planes

import "math/bits"

// A block is a word taken as 8×8 bits, with a byte a row and the top row lowest. So a
// left shift by oneRow moves every cell down. Nothing here has a loop or a branch:
// whatever must travel along a column does so in spans of 1, 2 and 4 rows.
const (
	blockSize   = 8
	oneColumn   = 1
	oneRow      = blockSize
	firstColumn = 0x0101010101010101
)

// upsideDown reverses the rows of a block.
func upsideDown(block uint64) uint64 { return bits.ReverseBytes64(block) }

func (p cells) upsideDown() cells {
	return cells{upsideDown(p.a), upsideDown(p.b), upsideDown(p.c), upsideDown(p.d)}
}

// transposed swaps the quarters B and C of every square of side 2, then 4, then 8:
//
//	A B      A C
//	C D  →   B D
func transposed(block uint64) uint64 {
	const toC = oneRow - oneColumn // for each row in a quarter
	differing := (block ^ (block >> toC)) & 0x00AA00AA00AA00AA
	block ^= differing ^ (differing << toC)
	differing = (block ^ (block >> (2 * toC))) & 0x0000CCCC0000CCCC
	block ^= differing ^ (differing << (2 * toC))
	differing = (block ^ (block >> (4 * toC))) & 0x00000000F0F0F0F0
	return block ^ differing ^ (differing << (4 * toC))
}

// toggle runs a switch down each column, or along each row, and marks the cells after which
// the switch is on. A cell in flips turns the switch over. A cell that is only in keeps leaves
// the switch as it is. Any other cell turns the switch off. stride is oneRow or oneColumn.
//
//	flips   1 0 1 1 0 1 0 0
//	keeps   1 1 1 1 0 1 1 0
//	result  1 1 0 1 0 1 1 0
func toggle(flips, keeps uint64, stride int) uint64 {
	flips ^= (flips << stride) & keeps
	keeps &= keeps << stride
	flips ^= (flips << (2 * stride)) & keeps
	keeps &= keeps << (2 * stride)
	return flips ^ ((flips << (4 * stride)) & keeps)
}

// merges marks the pairs of a vertical move. In each pair, the tile nearer the wall
// doubles, and the other tile goes.
type merges struct{ doubles, goes uint64 }

// pairUp finds the merges of the move up, and of the move down.
//
//	column        4 . 4 4 8 . 8 2
//	asAbove       0 0 1 1 0 0 1 0
//	asBelow       1 0 1 0 1 0 0 0
//	up.goes       0 0 1 0 0 0 1 0    every other tile of asAbove in a run
//	up.doubles    1 0 0 0 1 0 0 0    the tiles of asBelow that do not go
func pairUp(p cells) (up, down merges) {
	tiles := p.tiles()
	// These mark the cells at which 1, 2 and 4 holes in a row end.
	holes := ^tiles
	holes2 := holes & (holes << oneRow)
	holes4 := holes2 & (holes2 << (2 * oneRow))

	// above gives each cell the bit of the nearest tile above it, by filling the holes.
	above := func(plane uint64) uint64 {
		plane |= (plane << oneRow) & holes
		plane |= (plane << (2 * oneRow)) & holes2
		plane |= (plane << (4 * oneRow)) & holes4
		return plane << oneRow
	}
	asAbove := tiles &^ p.differ(cells{above(p.a), above(p.b), above(p.c), above(p.d)})

	// Each mark of asAbove rises through the holes in the same way, to the tile above.
	rising := asAbove | ((asAbove >> oneRow) & holes)
	rising |= (rising >> (2 * oneRow)) & (holes2 >> oneRow)
	rising |= (rising >> (4 * oneRow)) & (holes4 >> (3 * oneRow))
	asBelow := (rising >> oneRow) & tiles

	up.goes = toggle(asAbove, asAbove|holes, oneRow) & tiles
	up.doubles = asBelow &^ up.goes
	down.goes = upsideDown(toggle(upsideDown(asBelow), upsideDown(asBelow|holes), oneRow)) & tiles
	down.doubles = asAbove &^ down.goes
	return up, down
}

// rises holds, in three planes, the number of holes above each cell.
//
//	tiles   1 0 0 1 1 0 0 1
//	one     0 0 1 0 0 0 1 0
//	two     0 0 0 1 1 1 1 0
//	four    0 0 0 0 0 0 0 1
type rises struct{ one, two, four uint64 }

// oddSoFar marks the cells down to which a column has an odd number of marks.
func oddSoFar(marks uint64) uint64 {
	marks ^= marks << oneRow
	marks ^= marks << (2 * oneRow)
	return marks ^ (marks << (4 * oneRow))
}

func risesOf(tiles uint64) rises {
	holes := ^tiles << oneRow
	one := oddSoFar(holes)
	holes &^= one // Every second hole remains.
	two := oddSoFar(holes)
	return rises{one, two, oddSoFar(holes &^ two)}
}

// raise closes the holes in one plane. The plane must be 0 at the holes. The count of holes
// need not travel with its tile, as shiftTiles in gen/algorithm shows.
func (r rises) raise(plane uint64) uint64 {
	plane = (plane &^ r.one) | ((plane & r.one) >> oneRow)
	plane = (plane &^ r.two) | ((plane & r.two) >> (2 * oneRow))
	return (plane &^ r.four) | ((plane & r.four) >> (4 * oneRow))
}

// raised keeps some tiles, and moves them to the top.
func (p cells) raised(kept uint64) cells {
	r := risesOf(kept)
	p = p.only(kept)
	return cells{r.raise(p.a), r.raise(p.b), r.raise(p.c), r.raise(p.d)}
}

// A move sorts the marked tiles into groups: pairs that merge, and tiles that it strands.
// The next two functions mark the first tile of each group.

// groupsInRows marks the groups of a horizontal move.
func groupsInRows(marks, tiles uint64) uint64 {
	return toggle(marks, (marks|^tiles)&^firstColumn, oneColumn) & marks
}

// groupsInColumns marks the groups of a vertical move. The board must have no holes between its tiles.
func groupsInColumns(marks uint64) uint64 { return toggle(marks, marks, oneRow) }

// strandedOf counts the groups that are a single tile, given how many tiles there are in all.
func strandedOf(groups uint64, tiles int) int { return 2*bits.OnesCount64(groups) - tiles }
