package boardtext

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the length of the longest line.
const MaxLineBytes = 16 << 20

// lines decodes the input, and cuts it into numbered lines at every LF, CRLF or CR.
type lines struct {
	scanner  *bufio.Scanner
	number   int  // of the last line
	searched int  // how much of the next line is known to hold no ending
	afterCR  bool // an LF may follow, and belongs to the last line
}

func newLines(input io.Reader) *lines {
	decoded := transform.NewReader(bufio.NewReaderSize(input, 64<<10), unicode.BOMOverride(transform.Nop))
	l := &lines{scanner: bufio.NewScanner(decoded)}
	l.scanner.Buffer(nil, MaxLineBytes+2)
	l.scanner.Split(l.split)
	return l
}

// split hands out a line at its CR, so as not to wait for an LF that may not come.
func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	end := len(data)
	for _, ending := range []byte("\n\r") {
		if at := bytes.IndexByte(data[l.searched:end], ending); at >= 0 {
			end = l.searched + at
		}
	}
	if end > MaxLineBytes {
		return 0, nil, errors.New("the line is longer than 16 MiB; write each board on a line of its own")
	}
	if end == len(data) && (!atEOF || end == 0) {
		l.searched = end
		return 0, nil, nil
	}
	l.searched, l.afterCR = 0, end < len(data) && data[end] == '\r'
	return advance + min(end+1, len(data)), data[:end], nil
}

// next returns a line that is good until the next call, or io.EOF.
func (l *lines) next() ([]byte, error) {
	if !l.scanner.Scan() {
		return nil, cmp.Or(l.scanner.Err(), io.EOF)
	}
	l.number++
	return l.scanner.Bytes(), nil
}
