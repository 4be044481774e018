package main

// A vec is 32 bytes in two halves, of two words each. AVX2 keeps it in the first
// value, NEON in one value a half. Neither works out a second half that reaches
// no store. The zero vec is a vector known to be zero.
type vec [2]*value

type half [halfBytes]byte

// An operation combines two vectors lane by lane. Lanes are bytes unless the
// name says otherwise, and a comparison gives a mask: 0xFF or 0 in each byte.
type operation int

const (
	opAnd operation = iota
	opOr
	opXor
	opAndNot // a &^ b
	opAdd
	opAdd32
	opSub
	opSub32
	opSubFloor // unsigned, and never below zero
	opMin      // unsigned
	opMax      // unsigned
	opEqual
	opEqual64
	opGreater // signed
	opLookup  // a[b] in each half for b below 16, and 0 for b from 128
)

// A machine is all that the lane algorithm knows about an instruction set.
// Only swap and lowHalves move data from one half of a vector to the other.
type machine interface {
	constant(low, high half) vec
	// requireRowsOf starts a routine. It returns at once, with every bit of a
	// result set, unless the rows of the argument grid have so many columns.
	requireRowsOf(grid shape, result address)
	// find makes the addresses of an open slot usable. Its instructions come before all steps.
	find(slot openSlot)
	// splat fills a vector with copies of the 1 or 4 bytes at an address.
	splat(from address, size int) vec
	// load reads each half from its own address.
	load(low, high address) vec
	// loadWords reads each word of the first half from its own address.
	loadWords(low, high address) vec
	// loadInts reads count (1, 2 or 4) ints of the argument grid. The rest is zero.
	loadInts(row, column, count int) vec
	// store writes the first size bytes: a word, a half or all.
	store(to address, v vec, size int)

	combine(op operation, a, b vec) vec
	// choose takes a where mask is set, and b elsewhere.
	choose(mask, a, b vec) vec
	// subWhere gives a-b where a mask from tileMask is set, and 0 elsewhere.
	subWhere(tiles, a, b vec) vec
	// hasBit gives a mask that is good for choose and subWhere alone.
	hasBit(v vec, bit int) vec
	swap(v vec) vec
	// lowHalves puts the first half of a beside that of b.
	lowHalves(a, b vec) vec
	// zip interleaves the first (part 0) or last (part 1) lanes of a and b,
	// which are size bytes wide.
	zip(a, b vec, size, part int) vec
	// narrow halves the lanes of a, then those of b, from size bytes. Lanes of
	// under 8 bytes must fit.
	narrow(a, b vec, size int) vec
	// sum8 adds up each run of 8 bytes in a 64-bit lane.
	sum8(v vec) vec
	// slideIn moves each byte of v up by count lanes, and fills in the last bytes of below.
	slideIn(v, below vec, count int) vec
	// shiftLeft32 shifts the first half by counts, whose bytes are all the same.
	// A lane that is 0 stays so, whatever they are.
	shiftLeft32(v, counts vec) vec
	shiftRight32(v vec, bits int) vec
	toFloat32(v vec) vec
}

// lanes adds shorthand to a machine. It drops work that is asked for twice, or
// on vectors known to be zero.
type lanes struct {
	machine
	combined map[combination]vec
	isTile   map[vec]vec
}

type combination struct {
	op   operation
	a, b vec
}

func newLanes(m machine) lanes { return lanes{m, map[combination]vec{}, map[vec]vec{}} }

func (l lanes) combine(op operation, a, b vec) vec {
	key := combination{op, a, b}
	if _, done := l.combined[key]; !done {
		l.combined[key] = l.machine.combine(op, a, b)
	}
	return l.combined[key]
}

// table gives the constant whose i-th byte, in both halves, is entry(i).
func (l lanes) table(entry func(i int) int) vec {
	var h half
	for i := range h {
		h[i] = byte(entry(i))
	}
	return l.constant(h, h)
}

func (l lanes) bytes(b int) vec { return l.table(func(int) int { return b }) }

// tileMask marks the cells that hold a tile.
func (l lanes) tileMask(cells vec) vec {
	if _, done := l.isTile[cells]; !done {
		l.isTile[cells] = l.hasBit(cells, 7)
	}
	return l.isTile[cells]
}

// ifTile takes a where cells holds a tile, and b where it is empty.
func (l lanes) ifTile(cells, a, b vec) vec { return l.choose(l.tileMask(cells), l.real(a), l.real(b)) }

// swapWords exchanges the two words of each half.
func (l lanes) swapWords(v vec) vec { return l.slideIn(v, v, wordBytes) }

// real gives a vector that instructions can use in place of a known zero.
func (l lanes) real(v vec) vec {
	if v == (vec{}) {
		return l.bytes(0)
	}
	return v
}

// join is combine for an operation to which zero makes no difference.
func (l lanes) join(op operation, a, b vec) vec {
	switch {
	case a == vec{}:
		return b
	case b == vec{}:
		return a
	}
	return l.combine(op, a, b)
}

func (l lanes) or(a, b vec) vec  { return l.join(opOr, a, b) }
func (l lanes) xor(a, b vec) vec { return l.join(opXor, a, b) }
func (l lanes) add(a, b vec) vec { return l.join(opAdd, a, b) }

func (l lanes) and(a, b vec) vec {
	if a == (vec{}) || b == (vec{}) {
		return vec{}
	}
	return l.combine(opAnd, a, b)
}

func (l lanes) andNot(a, b vec) vec {
	if a == (vec{}) || b == (vec{}) {
		return a
	}
	return l.combine(opAndNot, a, b)
}

func (l lanes) equal(a, b vec) vec   { return l.combine(opEqual, a, l.real(b)) }
func (l lanes) greater(a, b vec) vec { return l.combine(opGreater, l.real(a), b) }

func (l lanes) subFloor(a, b vec) vec    { return l.combine(opSubFloor, a, b) }
func (l lanes) lookup(table, at vec) vec { return l.combine(opLookup, table, at) }

// count adds one to counter wherever mask is set.
func (l lanes) count(counter, mask vec) vec { return l.combine(opSub, l.real(counter), mask) }

func (l lanes) zip(a, b vec, size, part int) vec {
	if a == (vec{}) && b == (vec{}) {
		return vec{}
	}
	return l.machine.zip(l.real(a), l.real(b), size, part)
}

func (l lanes) narrow(a, b vec, size int) vec {
	if a == (vec{}) && b == (vec{}) {
		return vec{}
	}
	return l.machine.narrow(l.real(a), l.real(b), size)
}
