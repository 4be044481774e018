package explain

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"

	"github.com/max2048/max2048/bitboard"
)

const (
	margin       = 16
	lineHeight   = 22
	letterWidth  = 8 // a generous guess, for text of 14 pixels
	pictureWidth = 1200
)

// SVG draws stories one below the other, with a frame round each tile that has just merged.
func SVG(stories []Story) string {
	var body strings.Builder
	right, y := 0, margin
	write := func(x, y int, text string) {
		fmt.Fprintf(&body, "<text x=\"%d\" y=\"%d\" font-size=\"14\">%s</text>\n", x, y+15, html.EscapeString(text))
		right = max(right, x+letterWidth*len(text))
	}
	paragraph := func(text string) {
		for text != "" {
			end := len(text)
			if end > pictureWidth/letterWidth {
				end = strings.LastIndex(text[:pictureWidth/letterWidth], " ")
			}
			write(margin, y, text[:end])
			text, y = strings.TrimSpace(text[end:]), y+lineHeight
		}
	}
	for _, story := range stories {
		paragraph(story.Title)
		n := story.Frames[0].Board.Size()
		cell := max(28, min(48, 160/n))
		side := n*cell + 4
		x := margin
		for _, frame := range story.Frames {
			if x > margin && x+side > pictureWidth {
				x, y = margin, y+lineHeight+side+margin/2
			}
			write(x, y, frame.Caption)
			drawBoard(&body, frame, x, y+lineHeight, cell)
			right = max(right, x+side)
			x += max(side, letterWidth*len(frame.Caption)) + margin
		}
		y += lineHeight + side + margin/2
		paragraph(story.FirstMoves)
		y += margin
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		"font-family=\"Helvetica, Arial, sans-serif\" fill=\"#3c3a32\">\n"+
		"<rect width=\"100%%\" height=\"100%%\" fill=\"#faf8ef\"/>\n%s</svg>\n", right+margin, y, &body)
}

func drawBoard(out *strings.Builder, frame Frame, left, top, cell int) {
	fmt.Fprintf(out, "<g transform=\"translate(%d %d)\" text-anchor=\"middle\" font-weight=\"bold\">\n", left, top)
	fmt.Fprintf(out, "<rect width=\"%d\" height=\"%[1]d\" rx=\"4\" fill=\"#bbada0\"/>\n", frame.Board.Size()*cell+4)
	for row, tiles := range frame.Board.Grid() {
		for column, tile := range tiles {
			x, y := 2+column*cell, 2+row*cell
			background, ink := colours(tile)
			outline := ""
			if frame.Merged[bitboard.Cell{Row: row, Column: column}] {
				outline = ` stroke="#1b5fa8" stroke-width="2"`
			}
			fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%[3]d" rx="3" fill="#%06x"%s/>`, x+2, y+2, cell-4, background, outline)
			if tile != 0 {
				name := label(tile, tile >= 1<<14)
				size := min(cell*9/20, (cell-6)*8/5/len(name))
				fmt.Fprintf(out, `<text x="%d" y="%d" font-size="%d" fill="#%06x">%s</text>`, x+cell/2, y+cell/2+size*3/8, size, ink, name)
			}
			out.WriteByte('\n')
		}
	}
	out.WriteString("</g>\n")
}

// CheckTarget refuses to let a picture replace an input, or any file whose name
// does not say that it is a picture: that is most likely an input put in the wrong place.
func CheckTarget(path string, inputs []string, stdin *os.File) error {
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return nil // there is nothing to lose, and writing will report what is wrong
	}
	same := func(input os.FileInfo, err error) bool { return err == nil && os.SameFile(input, target) }
	isInput := same(stdin.Stat())
	for _, name := range inputs {
		isInput = isInput || same(os.Stat(name))
	}
	switch {
	case isInput:
		return fmt.Errorf("--svg %s: that is an input file, and is left as it is", path)
	case target.Size() > 0 && !strings.EqualFold(filepath.Ext(path), ".svg"):
		return fmt.Errorf("--svg %s: that file exists and is no .svg, so it is left as it is", path)
	}
	return nil
}
