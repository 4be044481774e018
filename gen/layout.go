package main

import "fmt"

// These mirror the types in internal/kernel/lanes/layout.go, which draws them.
const (
	maxSize     = 20
	wordBytes   = 8
	halfBytes   = 2 * wordBytes
	vectorBytes = 2 * halfBytes
	rowBytes    = 4 * halfBytes

	nodeBytes  = 64
	levelBytes = nodeBytes + maxSize*(rowBytes+rowBytes/2)

	tileFlag  = 0x80
	massRanks = 5 // kernel.MassRanks

	// After its Spare, a kernel.Node is written a word at a time. An "at" counts from its word.
	nodeOpen    = 16
	atPlaces    = 4
	nodeProbed  = 24
	atFloor     = 4
	atShapes    = 5
	nodeLargest = 32
)

// An address is an offset from a pointer argument, or from one of the bases below.
type address struct {
	base   string
	offset int
}

const (
	spillArea    = "spills"
	constantArea = "constants"
)

// An openSlot holds the bases for the first or the second open slot of the argument
// node, or for the first again if there is no second. Each is the node plus an offset.
type openSlot struct {
	isSecond bool
	// The slot's Places, and its number times a word and times a Spare.
	firstStrip, secondStrip, spare address
}

func newOpenSlot(isSecond bool) openSlot {
	base := func(name string) address { return address{base: fmt.Sprint(name, isSecond)} }
	return openSlot{isSecond, base("firstStrip"), base("secondStrip"), base("spare")}
}

var firstOpen, secondOpen = newOpenSlot(false), newOpenSlot(true)

func (o openSlot) board() place { return placeAt(o.firstStrip, o.secondStrip) }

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
