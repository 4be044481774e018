package words

import (
	"strings"

	"github.com/max2048/max2048/bitboard"
)

// A Writer collects lines in one language.
type Writer struct {
	Language Language
	strings.Builder
}

// Line writes a phrase, and ends the line.
func (w *Writer) Line(phrase Phrase, args ...any) {
	w.WriteString(phrase.With(args...).In(w.Language) + "\n")
}

// Paragraph leaves a blank line, unless nothing has been written or there is one already.
func (w *Writer) Paragraph() {
	if text := w.String(); text != "" && !strings.HasSuffix(text, "\n\n") {
		w.WriteString("\n")
	}
}

var directionsInKorean = map[bitboard.Direction]string{
	bitboard.Left: "왼쪽", bitboard.Right: "오른쪽", bitboard.Up: "위", bitboard.Down: "아래",
}

// Moves names some moves, with commas between them.
func Moves(moves ...bitboard.Direction) Phrase {
	var korean []string
	for _, move := range moves {
		korean = append(korean, directionsInKorean[move])
	}
	return Phrase{En: bitboard.Line(moves).String(), Ko: strings.Join(korean, ", ")}
}
