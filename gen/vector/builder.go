package vector

// A Builder adds shorthand to a Machine. It drops work that is asked for twice,
// or on vectors known to be zero.
type Builder struct {
	Machine
	combined map[combination]Vec
}

type combination struct {
	op   Op
	a, b Vec
}

// NewBuilder starts a function on a machine.
func NewBuilder(m Machine) Builder { return Builder{m, map[combination]Vec{}} }

// Combine is that of the Machine, done once for the same arguments.
func (l Builder) Combine(op Op, a, b Vec) Vec {
	key := combination{op, a, b}
	if _, done := l.combined[key]; !done {
		l.combined[key] = l.Machine.Combine(op, a, b)
	}
	return l.combined[key]
}

// Table gives the constant whose i-th byte, in both halves, is entry(i).
func (l Builder) Table(entry func(i int) int) Vec {
	var h Half
	for i := range h {
		h[i] = byte(entry(i))
	}
	return l.Constant(h, h)
}

// Bytes gives the constant with b in every byte.
func (l Builder) Bytes(b int) Vec { return l.Table(func(int) int { return b }) }

// SwapWords exchanges the two words of each half.
func (l Builder) SwapWords(v Vec) Vec { return l.SlideIn(v, v, WordBytes) }

// Real gives a vector that instructions can use in place of a known zero.
func (l Builder) Real(v Vec) Vec {
	if v == nil {
		return l.Bytes(0)
	}
	return v
}

// Join is Combine for an operation to which zero makes no difference.
func (l Builder) Join(op Op, a, b Vec) Vec {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return l.Combine(op, a, b)
}

// Or gives a | b.
func (l Builder) Or(a, b Vec) Vec { return l.Join(Or, a, b) }

// Xor gives a ^ b.
func (l Builder) Xor(a, b Vec) Vec { return l.Join(Xor, a, b) }

// Add gives a + b in each byte.
func (l Builder) Add(a, b Vec) Vec { return l.Join(Add, a, b) }

// And gives a & b.
func (l Builder) And(a, b Vec) Vec {
	if a == nil || b == nil {
		return nil
	}
	return l.Combine(And, a, b)
}

// AndNot gives a &^ b.
func (l Builder) AndNot(a, b Vec) Vec {
	if a == nil || b == nil {
		return a
	}
	return l.Combine(AndNot, a, b)
}

// Equal marks the bytes that are equal.
func (l Builder) Equal(a, b Vec) Vec { return l.Combine(Equal, a, l.Real(b)) }

// Greater marks the bytes in which a is greater, with their signs.
func (l Builder) Greater(a, b Vec) Vec { return l.Combine(Greater, l.Real(a), b) }

// SubFloor gives a - b in each byte, or 0 if that is less.
func (l Builder) SubFloor(a, b Vec) Vec { return l.Combine(SubFloor, a, b) }

// Lookup gives table[at] in each byte.
func (l Builder) Lookup(table, at Vec) Vec { return l.Combine(Lookup, table, at) }

// Count adds one to counter wherever mask is set.
func (l Builder) Count(counter, mask Vec) Vec { return l.Combine(Sub, l.Real(counter), mask) }

// Zip is that of the Machine, for vectors that may be nil.
func (l Builder) Zip(a, b Vec, size, part int) Vec {
	if a == nil && b == nil {
		return nil
	}
	return l.Machine.Zip(l.Real(a), l.Real(b), size, part)
}

// Narrow is that of the Machine, for vectors that may be nil.
func (l Builder) Narrow(a, b Vec, size int) Vec {
	if a == nil && b == nil {
		return nil
	}
	return l.Machine.Narrow(l.Real(a), l.Real(b), size)
}
