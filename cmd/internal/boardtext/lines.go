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
const MaxLineBytes = 1 << 20

// lines decodes the input and cuts it at every LF, CRLF or CR.
type lines struct {
	scanner *bufio.Scanner
	number  int
	afterCR bool
}

func newLines(input io.Reader) *lines {
	l := &lines{scanner: bufio.NewScanner(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))}
	l.scanner.Buffer(make([]byte, 16<<10), MaxLineBytes+2)
	l.scanner.Split(l.split)
	return l
}

// split hands out a line at its CR, so as not to wait for an LF that may not come.
func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	line = data
	for _, ending := range []byte("\n\r") {
		if end := bytes.IndexByte(line, ending); end >= 0 {
			line = line[:end]
		}
	}
	switch end := len(line); {
	case end > MaxLineBytes:
		return 0, nil, bufio.ErrTooLong
	case end < len(data):
		l.afterCR = data[end] == '\r'
		return advance + end + 1, line, nil
	case atEOF && end > 0:
		return advance + end, data, nil
	}
	return 0, nil, nil
}

// next returns a line that is good until the next call, or io.EOF.
func (l *lines) next() ([]byte, error) {
	l.number++
	if l.scanner.Scan() {
		return l.scanner.Bytes(), nil
	}
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, errorAt(l.number, "the line is longer than 1 MiB")
	case err != nil:
		return nil, errorAt(l.number, "%v", err)
	}
	return nil, io.EOF
}
