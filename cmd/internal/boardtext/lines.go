package boardtext

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the length of the longest line.
const MaxLineBytes = 16 << 20

// lines decodes the input, and cuts it into numbered lines at every LF, CRLF or CR.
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
		if first, _ := l.text.Peek(1); string(first) == "\n" {
			l.skip(1)
		}
	}
	if _, err := l.text.Peek(over + 1); err != nil {
		return nil, err
	}
	return l.text.Peek(l.text.Buffered())
}

// skip drops bytes that peek has returned.
func (l *lines) skip(count int) { _, _ = l.text.Discard(count) }

// next returns a line that is good until the next call, or io.EOF. It hands out a line
// at its CR, so as not to wait for an LF that may not come.
func (l *lines) next() ([]byte, error) {
	l.line = l.line[:0]
	for isComplete := false; !isComplete; {
		text, err := l.peek(0)
		if errors.Is(err, io.EOF) && len(l.line) > 0 {
			break
		}
		if err != nil {
			return nil, err
		}
		if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
			isComplete, l.afterCR = true, text[end] == '\r'
			l.line = append(l.line, text[:end]...)
			l.skip(end + 1)
		} else {
			l.line = append(l.line, text...)
			l.skip(len(text))
		}
		if len(l.line) > MaxLineBytes {
			return nil, errors.New("the line is longer than 16 MiB; write each board on a line of its own")
		}
	}
	l.number++
	return l.line, nil
}
