package main

import "slices"

// transpose turns both boards of a pair, in squares of 16×16 cells.
func (l lanes) transpose(boards pair, columns int) pair {
	turned := make(pair, strips(len(boards[0])))
	for strip := range turned {
		for _, rows := range boards {
			turned[strip] = append(turned[strip], l.transposeSquare(rows[strip*halfBytes:])...)
		}
		turned[strip] = turned[strip][:columns]
	}
	return turned
}

// transposeSquare turns the first 16 rows; missing ones are empty. Each round
// weaves runs of rows together in twos, until a vector holds a whole column.
func (l lanes) transposeSquare(rows []vec) []vec {
	square := make([]vec, halfBytes)
	copy(square, rows)
	for size := 1; size < halfBytes; size *= 2 {
		var woven []vec
		for run := range slices.Chunk(square, 2*size) {
			for i, upper := range run[:size] {
				woven = append(woven, l.zip(upper, run[size+i], size, 0), l.zip(upper, run[size+i], size, 1))
			}
		}
		square = woven
	}
	return square
}
