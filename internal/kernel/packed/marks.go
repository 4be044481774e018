package packed

// marked is a row with one kind of tile picked out, which is all that a count needs.
type marked struct{ marks, tiles uint64 }

// raiseMarked is closeHoles for marked rows. With it, a probe takes a third less time than a slide.
func raiseMarked(rows []marked) {
	var holes [paddedSize]uint64
	for i, r := range rows {
		holes[i+1] = ^r.tiles
	}
	for step := 1; step < len(rows); step *= 2 {
		from, rises := rows[step:], uint64(0)
		to, holes := rows[:len(from)], holes[step:][:len(from)]
		for i, r := range from {
			rises ^= holes[i]
			holes[i] &^= rises
			to[i].marks ^= (to[i].marks ^ r.marks) & rises
			to[i].tiles ^= (to[i].tiles ^ r.tiles) & rises
		}
		for i := len(from); i < len(rows); i++ {
			rows[i].marks, rows[i].tiles = rows[i].marks&^rises, rows[i].tiles&^rises
		}
	}
}

// stranded counts the marked tiles that a move on each axis leaves unmerged. Across is along the rows.
func stranded(rows []marked) counts {
	const walls = 1<<(farShift-1) | 1<<63 // after the last column of each board
	var along, across tally
	var waiting uint64
	for _, r := range rows {
		row, others := r.marks, r.tiles&^r.marks

		// Down the columns, a tile that waits for its partner is stranded by any other.
		inColumns := waiting & others
		waiting ^= row | inColumns

		// Along a row, one is stranded between two other tiles, or walls, just if the
		// number of marks so far is odd at one of them and even at the other.
		odd := row ^ row<<1
		odd ^= odd << 2
		odd ^= odd << 4
		odd ^= odd << 8
		odd ^= odd << 16
		odd ^= odd << 32
		others |= walls
		odd &= others
		inRow := odd ^ (odd<<1+^others)&others // the carry takes each to the next

		along, across = along+tallyOf(inColumns), across+tallyOf(inRow)
	}
	along += tallyOf(waiting)
	return counts{nearAcross: across.near(), farAcross: across.far(), nearAlong: along.near(), farAlong: along.far()}
}

// A tally counts marks on both boards, in a byte for each eight columns. It needs no
// instruction for that, which many of this kernel's CPUs lack.
type tally uint64

func tallyOf(marks uint64) tally {
	marks -= marks >> 1 & 0x5555555555555555
	marks = marks&0x3333333333333333 + marks>>2&0x3333333333333333
	return tally((marks + marks>>4) & 0x0F0F0F0F0F0F0F0F)
}

func (t tally) near() int { return int(t&0xFF + t>>8&0xFF + t>>16&0xFF + t>>24&0xFF) }
func (t tally) far() int  { return (t >> farShift).near() }
