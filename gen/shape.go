package main

import "slices"

// A shape is the number of rows and columns that a routine works on.
type shape struct{ rows, columns int }

// side returns the longer of the two.
func (s shape) side() int { return max(s.rows, s.columns) }

// padded returns the shape of the routines that serve a board. Few shapes keep
// the code small. A smaller board never gets a larger shape, and a transposed
// one the transpose.
func (s shape) padded() shape {
	side := max(s.side(), 4)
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
func (s shape) small() bool { return s.side() <= wordBytes }

// twoAtOnce reports whether a probe also looks at a second slot. That may be on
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
