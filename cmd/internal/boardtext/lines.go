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
	scanned int // bytes of the next line that are known not to end it
}

func newLines(input io.Reader) *lines {
	l := &lines{scanner: bufio.NewScanner(&decoder{input: bufio.NewReader(input)})}
	l.scanner.Buffer(make([]byte, 16<<10), MaxLineBytes+2)
	l.scanner.Split(l.split)
	return l
}

// split hands out a line at its CR, so as not to wait for an LF that may not come.
func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	unseen := data[l.scanned:]
	if lf := bytes.IndexByte(unseen, '\n'); lf >= 0 {
		unseen = unseen[:lf]
	}
	if cr := bytes.IndexByte(unseen, '\r'); cr >= 0 {
		unseen = unseen[:cr]
	}
	end := l.scanned + len(unseen)
	l.scanned = 0
	switch {
	case end > MaxLineBytes:
		return 0, nil, bufio.ErrTooLong
	case end < len(data):
		l.afterCR = data[end] == '\r'
		return advance + end + 1, data[:end], nil
	case atEOF && end > 0:
		return advance + end, data, nil
	}
	l.scanned = end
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

// A decoder gives UTF-8 from UTF-8, or from UTF-16 that has a byte-order mark.
// It looks for the mark only if the first byte could start one, since that
// waits for more bytes than someone typing may have sent.
type decoder struct {
	input   *bufio.Reader
	decoded io.Reader
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.decoded == nil {
		first, err := d.input.Peek(1)
		if err != nil {
			return 0, err
		}
		if d.decoded = d.input; first[0] >= 0xFE {
			d.decoded = transform.NewReader(d.input, unicode.BOMOverride(transform.Nop))
		}
	}
	return d.decoded.Read(p)
}
