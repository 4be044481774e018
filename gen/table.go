package main

import (
	"bytes"
	"fmt"

	"github.com/max2048/max2048/gen/compile"
)

// tableSource returns lut/table.go. lut.Entry describes an entry's bits.
func tableSource() ([]byte, error) {
	var out bytes.Buffer
	out.WriteString(compile.Banner + "package lut\n\nvar table = [1 << 16]Entry{")
	for cells := range 1 << 16 {
		if cells%16 == 0 {
			out.WriteByte('\n')
		}
		fmt.Fprintf(&out, "%#x,", tableEntry(cells))
	}
	out.WriteString("\n}\n")
	return out.Bytes(), nil
}

func tableEntry(cells int) int {
	const largest = 15 // two of these would outgrow a nibble
	settled, count, pending := 0, 0, 0
	settle := func(tile int) {
		settled |= tile << (4 * count)
		count++
	}
	for ; cells != 0; cells >>= 4 {
		switch tile := cells & 15; {
		case tile == 0:
		case tile == pending && tile != largest:
			settle(tile + 1)
			pending = 0
		default:
			if pending != 0 {
				settle(pending)
			}
			pending = tile
		}
	}
	return settled | pending<<12 | count<<16
}
