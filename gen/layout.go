package main

// These mirror the types in internal/lanes/layout.go, which draws them.
const (
	maxSize     = 20
	halfBytes   = 16
	vectorBytes = 2 * halfBytes
	rowBytes    = 4 * halfBytes
	stripBytes  = maxSize * rowBytes

	levelTurned = 128
	levelSlid   = levelTurned + vectorBytes
	levelBytes  = levelTurned + 2*stripBytes

	closed = 0xFF // kernel.Closed

	intakeSeen   = 0
	intakeFloats = vectorBytes
	intakeMass   = 2 * vectorBytes
	intakeTiles  = 3 * vectorBytes
)

// A shape is the number of rows and columns that a routine works on.
type shape struct{ rows, columns int }

// padded returns the shape of the routines that serve a board. Few shapes keep
// the code small; oblong ones spare a board its second strip on one axis. A
// smaller board never gets a larger shape, and a transposed one the transpose.
func (s shape) padded() shape {
	side := max(s.rows, s.columns, 4)
	if side > 5 {
		side += side % 2
	}
	pad := func(length int) int {
		if length <= halfBytes {
			return min(side, halfBytes)
		}
		return side
	}
	return shape{pad(s.rows), pad(s.columns)}
}

// A pair is two boards side by side: one vector a row, in strips of 16 columns.
type pair [][]vec

func strips(n int) int { return (n + halfBytes - 1) / halfBytes }

// An address is an offset from a pointer argument, or from one of the bases below.
type address struct {
	base   string
	offset int
}

const (
	spillArea    = "spills"
	constantArea = "constants"
	slotOfNode   = "slot" // the argument node, plus a half for each slot
)

var (
	node  = address{base: "node"}
	next  = node.plus(levelBytes)
	board = address{slotOfNode, levelTurned}
	in    = address{base: "in"}
)

func (a address) plus(bytes int) address { return address{a.base, a.offset + bytes} }

// row gives the address of one row of the pair at a.
func (a address) row(strip, row int) address { return a.plus(strip*stripBytes + row*rowBytes) }

func (l lanes) storePair(to address, boards pair) {
	for strip, rows := range boards {
		for row, v := range rows {
			l.store(to.row(strip, row), l.real(v))
		}
	}
}
