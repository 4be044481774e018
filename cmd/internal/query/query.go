// Package query is the line protocol of `max2048 query`, which docs/query.md describes.
package query

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/cmd/internal/boardfile"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/stream"
	"github.com/max2048/max2048/internal/ordered"
	"github.com/max2048/max2048/solver"
)

// Questions returns the source that reads a question from each line. A bad line is an item
// with an error. If the input fails, the source ends, and failure returns the cause.
func Questions(input io.Reader, defaults answer.Question) (source ordered.Source[stream.Item], failure func() error) {
	var failed atomic.Pointer[error]
	source = func(put func(stream.Item) bool, flush func()) {
		lines := bufio.NewReaderSize(boardfile.WarnBeforeRead(input, flush), 64<<10)
		var line []byte
		for {
			var err error
			line, err = readLine(lines, line[:0])
			if err != nil && !errors.Is(err, io.EOF) {
				failed.Store(&err)
				return
			}
			if len(line) == 0 || !put(parse(line, defaults)) || err != nil {
				return
			}
		}
	}
	return source, func() error {
		if err := failed.Load(); err != nil {
			return fmt.Errorf("stdin: %w", *err)
		}
		return nil
	}
}

// readLine appends a line with its ending. Of one that is too long it keeps just enough to show that.
func readLine(lines *bufio.Reader, line []byte) ([]byte, error) {
	for {
		part, err := lines.ReadSlice('\n')
		if len(line) <= boardtext.MaxLineBytes+len("\r\n") {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// parse reads a line. The item has its id if that comes before anything that is not JSON.
func parse(line []byte, defaults answer.Question) stream.Item {
	line = bytes.TrimPrefix(bytes.TrimRight(line, "\r\n"), []byte("\uFEFF"))
	fields, err := split(line)
	it := stream.Item{Question: defaults}
	for _, f := range fields {
		if f.name == "id" && utf8.Valid(f.value) {
			it.ID = f.value
		} else if err == nil {
			err = f.applyTo(&it.Question)
		}
	}
	switch q := &it.Question; {
	case len(line) > boardtext.MaxLineBytes:
		it.Err = errors.New("the line is longer than 16 MiB")
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		it.Err = errors.New("the line is not text in UTF-8")
	case err != nil:
		it.Err = err
	case q.Board == nil:
		it.Err = errors.New("there is no board; " + example)
	case q.FirstMoves && q.Depth == 0:
		it.Err = errors.New("first_moves: the depth is 0, so there is no first move")
	}
	return it
}

const example = `write one object on each line, such as {"board": [[2, 2], [0, 4]]}`

type field struct {
	name  string
	value json.RawMessage
}

// maxFields is more than a question can have, and keeps the work on a bad line small.
const maxFields = 64

// split returns the fields of an object, as far as they can be read.
func split(line []byte) (fields []field, err error) {
	notJSON := func(err error) error {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return errors.New("the line ends inside its object; " + example)
		}
		return fmt.Errorf("the line is not JSON: %w; %s", err, example)
	}
	decoder := json.NewDecoder(bytes.NewReader(line))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return nil, errors.New("the line is no JSON object; " + example)
	}
	var repeated error
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return fields, notJSON(err)
		}
		f := field{name: fmt.Sprint(key)}
		if err := decoder.Decode(&f.value); err != nil {
			return fields, notJSON(err)
		}
		if slices.ContainsFunc(fields, func(other field) bool { return other.name == f.name }) {
			repeated = fmt.Errorf("%.40q is there twice", f.name)
		} else if len(fields) < maxFields || f.name == "id" {
			fields = append(fields, f)
		}
	}
	if _, err := decoder.Token(); err != nil {
		return fields, notJSON(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fields, errors.New("the line goes on after its object; " + example)
	}
	return fields, repeated
}

// applyTo sets a field of a question. null leaves it as it is.
func (f field) applyTo(q *answer.Question) error {
	var isGood bool
	var want string
	switch f.name {
	case "board":
		if err := json.Unmarshal(f.value, &q.Board); err != nil {
			return fmt.Errorf("board: %w", err)
		}
		return nil
	case "depth":
		isGood = json.Unmarshal(f.value, &q.Depth) == nil && 0 <= q.Depth && q.Depth <= solver.MaxDepth
		want = fmt.Sprint("a whole number from 0 to ", solver.MaxDepth)
	case "timeout":
		text := q.Timeout.String()
		unmarshalErr := json.Unmarshal(f.value, &text)
		timeout, err := time.ParseDuration(text)
		q.Timeout = timeout
		isGood, want = unmarshalErr == nil && err == nil && timeout >= 0, `a time such as "500ms"`
	case "moves":
		isGood, want = json.Unmarshal(f.value, &q.Moves) == nil, "true or false"
	case "first_moves":
		isGood, want = json.Unmarshal(f.value, &q.FirstMoves) == nil, "true or false"
	default:
		return fmt.Errorf("%.40q is no field; there are board, depth, timeout, moves, first_moves and id", f.name)
	}
	if !isGood {
		return fmt.Errorf("%s: %.40s is not %s", f.name, f.value, want)
	}
	return nil
}

// Write writes an answer, or the error that stands in its place.
func Write(w *bufio.Writer, it *stream.Item) error {
	if it.Err == nil {
		return stream.WriteObject(w, it)
	}
	return json.NewEncoder(w).Encode(struct {
		ID    json.RawMessage `json:"id,omitempty"`
		Error string          `json:"error"`
	}{it.ID, it.Err.Error()})
}
