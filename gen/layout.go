package main

import (
	"fmt"
	"slices"
)

// These mirror the types in internal/lanes/layout.go, which draws them.
const (
	maxSize     = 20
	wordBytes   = 8
	halfBytes   = 2 * wordBytes
	vectorBytes = 2 * halfBytes
	rowBytes    = 4 * halfBytes

	nodeBytes  = 64
	levelBytes = nodeBytes + maxSize*(rowBytes+rowBytes/2)

	tileFlag  = 0x80
	massRanks = 5

	// After its Spare, a kernel.Node is written a word at a time.
	nodeOpen    = 16
	atPlaces    = 4
	nodeProbed  = 24
	atFloor     = 4
	atShapes    = 5
	nodeLargest = 32
)

// A shape is the number of rows and columns that a routine works on.
type shape struct{ rows, columns int }

// padded returns the shape of the routines that serve a board. Few shapes keep
// the code small. A smaller board never gets a larger shape, and a transposed
// one the transpose.
func (s shape) padded() shape {
	side := max(s.rows, s.columns, 4)
	switch {
	case side > halfBytes:
		side = maxSize
	case side > 5:
		side += side % 2
	}
	least := wordBytes
	if side <= wordBytes {
		least = 4
	}
	pad := func(length int) int { return min(side, max(least, (length+3)/4*4)) }
	return shape{pad(s.rows), pad(s.columns)}
}

// Boards up to the size uncropped keep one routine: a smaller would save less than it costs to choose.
const uncropped = 6

// shapes lists the padded shapes. A kernel.Node knows them by their places here.
var shapes = func() (all []shape) {
	for rows := range maxSize + 1 {
		for columns := range maxSize + 1 {
			if s := (shape{rows, columns}); s == s.padded() {
				all = append(all, s)
			}
		}
	}
	return all
}()

func (s shape) number() int { return slices.Index(shapes, s.padded()) }

// small reports whether a board is narrow on both axes.
func (s shape) small() bool { return max(s.rows, s.columns) <= wordBytes }

// twoAtOnce reports whether a probe also looks at the next slot. That may be on
// the other axis, so it has the same shape only if this one is square.
func (s shape) twoAtOnce() bool { return s.small() && s.rows == s.columns }

func (s shape) exact() shape { return s }

// widened pads a shape further, as far as costs a probe nothing.
func (s shape) widened() shape {
	if s = s.padded(); wordBytes < s.columns && s.columns < halfBytes {
		s.columns = halfBytes
	}
	return s
}

// An address is an offset from a pointer argument, or from one of the bases below.
type address struct {
	base   string
	offset int
}

const (
	spillArea    = "spills"
	constantArea = "constants"
)

// An openSlot is the first or the second open slot of the argument node, or the
// first again if there is no second. Each gives two bases.
type openSlot int

func (o openSlot) bases() (firstStrip, secondStrip, spare address) {
	return address{base: fmt.Sprint("first", o)}, address{base: fmt.Sprint("second", o)}, address{base: fmt.Sprint("spare", o)}
}

func (o openSlot) board() place {
	first, second, _ := o.bases()
	return placeAt(first, second)
}

func (o openSlot) spare() address {
	_, _, spare := o.bases()
	return spare
}

var (
	node = address{base: "node"}
	next = node.plus(levelBytes)
)

// argument gives the address of one of the routine's arguments or results.
func argument(name string) address { return address{base: name} }

func rowHeader(row int) address { return address{"grid", row * sliceBytes} }
func rowLength(row int) address { return rowHeader(row).plus(pointerBytes) }

func (a address) plus(bytes int) address { return address{a.base, a.offset + bytes} }

// A place is where a board's first row lies, in each strip.
type place [2]address

func (p place) row(strip, row int) address { return p[strip].plus(row * rowBytes >> strip) }

// turnedIn and slidIn give the places of a level's near boards.
func turnedIn(level address) place { return placeAt(level, level) }
func slidIn(level address) place   { return placeAt(level.plus(vectorBytes), level.plus(halfBytes)) }

func placeAt(first, second address) place {
	return place{first.plus(nodeBytes), second.plus(nodeBytes + maxSize*rowBytes)}
}
