package explain

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/muesli/termenv"

	"github.com/max2048/max2048/bitboard"
)

// tileColours are the backgrounds of Gabriele Cirulli's game, by bit length:
// empty, 1 (as 2), 2, 4, … 2048, and all above.
var tileColours = []int{
	0xCDC1B4, 0xEEE4DA, 0xEEE4DA, 0xEDE0C8, 0xF2B179, 0xF59563, 0xF67C5F,
	0xF65E3B, 0xEDCF72, 0xEDCC61, 0xEDC850, 0xEDC53F, 0xEDC22E, 0x3C3A32,
}

// colours keeps the text dark on all but the last, as white on yellow is hard to read when small.
func colours(tile int) (background, text int) {
	if tile > 2048 {
		return tileColours[len(tileColours)-1], 0xF9F6F2
	}
	return tileColours[bits.Len(uint(tile))], 0x3C3A32
}

// label writes a tile; if short, with k for 1024 and M for 1024k.
func label(tile int, short bool) string {
	switch {
	case short && tile >= 1<<20:
		return fmt.Sprint(tile>>20, "M")
	case short && tile >= 1<<10:
		return fmt.Sprint(tile>>10, "k")
	}
	return strconv.Itoa(tile)
}

const terminalWidth = 80

// Text draws a story, with a * after each tile that has just merged.
func Text(story Story, terminal termenv.Profile) string {
	last := story.Frames[len(story.Frames)-1].Board
	largest := last.Largest()
	width := len(label(largest, false)) + 1
	short := last.Size()*(width+1) > terminalWidth
	if short {
		width = len(label(min(largest, 512), true))
		if largest >= 128<<10 {
			width++
		}
	}

	var text strings.Builder
	text.WriteString(story.Title + "\n")
	if short && largest >= 1024 {
		text.WriteString("1k is 1024, and 1M is 1024k.\n")
	}
	for _, frame := range story.Frames {
		text.WriteString("\n" + frame.Caption + "\n")
		for row, tiles := range frame.Board.Grid() {
			line := ""
			for column, tile := range tiles {
				name, mark := label(tile, short), " "
				if tile == 0 {
					name = "."
				}
				if frame.Merged[bitboard.Cell{Row: row, Column: column}] {
					mark = "*"
				}
				line += paint(fmt.Sprintf("%*s%s", width, name, mark), tile, terminal)
			}
			text.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
	if story.FirstMoves != "" {
		text.WriteString("\n" + story.FirstMoves + "\n")
	}
	return text.String()
}

func paint(cell string, tile int, terminal termenv.Profile) string {
	if terminal == termenv.Ascii {
		return cell
	}
	nearest := func(colour int) termenv.Color { return terminal.Color(fmt.Sprintf("#%06x", colour)) }
	background, text := colours(tile)
	if terminal == termenv.ANSI && text < background {
		text = 0 // of 16 colours the nearest is a grey, which is hard to read
	}
	return terminal.String(cell).Background(nearest(background)).Foreground(nearest(text)).String()
}
