package boardtext

import (
	"bufio"
	"errors"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the length of the longest line.
const MaxLineBytes = 16 << 20

// lines decodes the input, and cuts it into numbered lines at every LF, CRLF or CR.
// CR CR LF, which a CRLF becomes when it is converted twice, is one ending too.
type lines struct {
	text    *bufio.Reader
	line    []byte
	number  int  // of the last line
	afterCR bool // An LF may follow, and belongs to the last line.
}

const bufferBytes = 64 << 10

func newLines(input io.Reader) *lines {
	decoded := transform.NewReader(bufio.NewReaderSize(input, bufferBytes), unicode.BOMOverride(transform.Nop))
	return &lines{text: bufio.NewReaderSize(decoded, bufferBytes)}
}

// peek returns all the text that has come, once that is over so many bytes.
func (l *lines) peek(over int) ([]byte, error) {
	if l.afterCR {
		l.afterCR = false
		switch {
		case l.comesNext("\n"):
			l.skip(1)
		case l.comesNext("\r") && l.comesNext("\r\n"): // Only a CR is a reason to wait for a second byte.
			l.skip(2)
		}
	}
	if _, err := l.text.Peek(over + 1); err != nil {
		return nil, err
	}
	return l.text.Peek(l.text.Buffered())
}

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

func (l *lines) comesNext(text string) bool {
	next, _ := l.text.Peek(len(text))
	return string(next) == text
}

// skip drops bytes that peek has returned.
func (l *lines) skip(count int) { _, _ = l.text.Discard(count) }

// next returns a line with its number, or io.EOF. It hands out a line at its CR, so as not
// to wait for an LF that may not come.
func (l *lines) next() (number int, line string, err error) {
	l.line = l.line[:0]
	for isComplete := false; !isComplete; {
		text, err := l.peek(0)
		if errors.Is(err, io.EOF) {
			if len(l.line) == 0 {
				return 0, "", io.EOF
			}
			break
		}
		if err != nil {
			return 0, "", errorAt(l.number+1, unreadable, err)
		}
		if end := slices.IndexFunc(text, isLineEnd); end >= 0 {
			isComplete, l.afterCR = true, text[end] == '\r'
			l.line = append(l.line, text[:end]...)
			l.skip(end + 1)
		} else {
			l.line = append(l.line, text...)
			l.skip(len(text))
		}
		if len(l.line) > MaxLineBytes {
			return 0, "", errorAt(l.number+1, longLine)
		}
	}
	l.number++
	return l.number, string(l.line), nil
}
