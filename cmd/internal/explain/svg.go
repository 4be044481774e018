package explain

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"math"
	"os"
	"strings"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/cli"
)

const (
	margin       = 16
	lineHeight   = 22
	letterWidth  = 8 // a generous guess, for text of 14 pixels
	pictureWidth = 1200
)

// A Picture is stories drawn one below the other, with a frame round each tile that has just
// merged. Its size heads the file but is known last, so its body waits in a temporary file.
type Picture struct {
	file     *os.File
	body     *bufio.Writer
	remove   func()
	right, y int
}

// NewPicture returns an empty picture, which must be closed.
func NewPicture() (*Picture, error) {
	file, err := os.CreateTemp("", "max2048-")
	if err != nil {
		return nil, err
	}
	return &Picture{file: file, body: bufio.NewWriter(file), remove: cli.TrackTemporary(file.Name()), y: margin}, nil
}

// Close removes the temporary file.
func (p *Picture) Close() {
	_ = p.file.Close()
	p.remove()
}

// Add draws a story. Save reports any error.
func (p *Picture) Add(story Story) {
	p.paragraph(story.Title)
	n := story.Frames[0].Board.Size()
	cell := max(28, min(48, 160/n))
	side := n*cell + 4
	x := margin
	for _, frame := range story.Frames {
		if x > margin && x+side > pictureWidth {
			x, p.y = margin, p.y+lineHeight+side+margin/2
		}
		p.write(x, frame.Caption)
		drawBoard(p.body, frame, x, p.y+lineHeight, cell)
		p.right = max(p.right, x+side)
		x += max(side, letterWidth*len(frame.Caption)) + margin
	}
	p.y += lineHeight + side + margin/2
	p.paragraph(story.FirstMoves)
	p.y += margin
}

// Save writes the picture as SVG.
func (p *Picture) Save(path string) error {
	fmt.Fprintln(p.body, "</svg>")
	if err := p.body.Flush(); err != nil {
		return err
	}
	head := fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		"font-family=\"Helvetica, Arial, sans-serif\" fill=\"#3c3a32\">\n"+
		"<rect width=\"100%%\" height=\"100%%\" fill=\"#faf8ef\"/>\n", p.right+margin, p.y)
	return replaceFile(path, io.MultiReader(strings.NewReader(head), io.NewSectionReader(p.file, 0, math.MaxInt64)))
}

func (p *Picture) write(x int, text string) {
	fmt.Fprintf(p.body, "<text x=\"%d\" y=\"%d\" font-size=\"14\">%s</text>\n", x, p.y+15, html.EscapeString(text))
	p.right = max(p.right, x+letterWidth*len(text))
}

func (p *Picture) paragraph(text string) {
	for text != "" {
		end := len(text)
		if end > pictureWidth/letterWidth {
			end = strings.LastIndex(text[:pictureWidth/letterWidth], " ")
		}
		p.write(margin, text[:end])
		text, p.y = strings.TrimSpace(text[end:]), p.y+lineHeight
	}
}

func drawBoard(out io.Writer, frame Frame, left, top, cell int) {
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
			fmt.Fprintln(out)
		}
	}
	fmt.Fprintln(out, "</g>")
}
