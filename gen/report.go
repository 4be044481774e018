package main

// These put what a routine has found into the fields of a kernel.Node.

// fields moves the low bytes of the first words to these offsets. The rest is zero.
func (l lanes) fields(words vec, offsets ...int) vec {
	return l.lookup(words, l.table(func(at int) int {
		for word, offset := range offsets {
			if offset == at {
				return word * wordBytes
			}
		}
		return -1
	}))
}

// farSlots is all ones in the Spare of each far slot.
func (l lanes) farSlots() vec { return l.table(func(i int) int { return -(i / 4 % 2) }) }

// report writes the fields Spare, Open and Places. The last come with the mask of Open.
func (l lanes) report(to address, spare vec, turned, slid pair) {
	signs := l.lookup(spare, l.constant(half{3, 7, 11, 15, 0xFF, 0xFF, 0xFF, 0xFF}, half{}))
	allOpen := half{1, 1, 1, 1, atPlaces: 0, turned[0].second(), vectorBytes, vectorBytes + slid[0].second()}
	l.store(to.plus(nodeOpen), l.and(l.greater(signs, l.bytes(-1)), l.constant(allOpen, half{})), wordBytes)
	l.store(to, spare, halfBytes)
}

// shapesField gives the field Shapes, for boards that slid in this shape.
func (l lanes) shapesField(s shape) vec {
	return l.constant(half{atShapes: byte(shape{s.columns, s.rows}.number()), byte(s.number())}, half{})
}

// cropped gives the field Shapes, for boards of shape s whose tiles fill so many rows.
func (l lanes) cropped(s shape, height vec) vec {
	if s.side() <= uncropped || s.rows == 4 {
		return l.shapesField(s)
	}
	// All heights up to 4 are padded alike, and so are all from 19.
	const least = 4
	index := l.combine(opMin, l.subFloor(height, l.bytes(least)), l.bytes(halfBytes-1))
	across := l.table(func(i int) int { return shape{s.columns, least + i}.number() })
	along := l.table(func(i int) int { return shape{least + i, s.columns}.number() })
	return l.or(l.fields(l.lookup(across, index), atShapes), l.fields(l.lookup(along, index), atShapes+1))
}

// ranks gives the fields Largest and Coming.
func (l lanes) ranks(largest, pairs vec) vec {
	coming := l.combine(opMax, largest, l.add(pairs, l.bytes(1)))
	ranks := l.zip(largest, coming, wordBytes, 0) // and then the largest of each word
	for span := wordBytes / 2; span > 0; span /= 2 {
		ranks = l.combine(opMax, ranks, l.slideIn(ranks, ranks, halfBytes-span))
	}
	return l.fields(l.subFloor(ranks, l.bytes(tileFlag)), 0, 1)
}
