package stream

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/internal/puzzle"
	"github.com/max2048/max2048/solver"
)

// maxValueBytes is the length of the longest value but an id. It leaves room for 100,000
// moves to play, and keeps the memory for any line within a few times the line's length.
const maxValueBytes = 1 << 20

// A request is what a line asks for: some moves, and then a question.
type request struct {
	answer.Question
	play bitboard.Line // nil if the line has none
}

// parseQuery reads a line. The item has its id if that comes before anything that is not JSON.
func parseQuery(line []byte, defaults answer.Question) Item {
	line = bytes.TrimPrefix(bytes.TrimRight(line, "\r\n"), []byte("\uFEFF"))
	var it Item
	r := request{Question: defaults}
	fields, err := splitFields(line)
	for _, f := range fields {
		if f.name == "id" && utf8.Valid(f.value) {
			it.ID = compact(f.value)
		} else if err == nil {
			err = r.set(f)
		}
	}
	switch {
	case len(line) > boardtext.MaxLineBytes:
		it.Err = errors.New("the line is longer than 16 MiB")
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		it.Err = errors.New("the line is not text in UTF-8")
	case err != nil:
		it.Err = err
	case r.Board == nil:
		it.Err = errors.New("there is no board; " + queryExample)
	case r.FirstMoves && r.Depth == 0:
		it.Err = errors.New("first_moves: the depth is 0, so there is no first move")
	default:
		for _, move := range r.play {
			*r.Board = r.Board.Move(move)
		}
		r.FirstLines = r.Moves
		it.Question, it.WasPlayed = r.Question, r.play != nil
	}
	return it
}

// compact copies a value that is known to be JSON, without its white space.
func compact(value []byte) []byte {
	var copied bytes.Buffer
	_ = json.Compact(&copied, value)
	return copied.Bytes()
}

// setters read the value of each field but the id.
var setters = map[string]func(r *request, value []byte) error{
	"board":       (*request).setBoard,
	"play":        func(r *request, value []byte) error { return r.play.UnmarshalJSON(value) },
	"depth":       (*request).setDepth,
	"timeout":     (*request).setTimeout,
	"moves":       func(r *request, value []byte) error { return setFlag(&r.Moves, value) },
	"first_moves": func(r *request, value []byte) error { return setFlag(&r.FirstMoves, value) },
}

// set takes one field. null leaves the request as it is.
func (r *request) set(f field) error {
	setter, isKnown := setters[f.name]
	switch {
	case !isKnown:
		return fmt.Errorf("%.40q is no field; there are board, play, depth, timeout, moves, first_moves and id", f.name)
	case len(f.value) > maxValueBytes:
		return fmt.Errorf("%s: the value is longer than 1 MiB", f.name)
	case string(f.value) == "null":
		return nil
	}
	if err := setter(r, f.value); err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	return nil
}

func (r *request) setBoard(value []byte) error {
	r.Board = new(bitboard.Board)
	return r.Board.UnmarshalJSON(value)
}

func (r *request) setDepth(value []byte) error {
	depth, isWhole := puzzle.ParseWhole(string(value))
	if !isWhole || depth < 0 || depth > solver.MaxDepth {
		return fmt.Errorf("%.40s is not a whole number from 0 to %d", value, solver.MaxDepth)
	}
	r.Depth = depth
	return nil
}

func (r *request) setTimeout(value []byte) error {
	var text string
	_ = json.Unmarshal(value, &text) // Any other value leaves the text empty, which is no time.
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout < 0 {
		return fmt.Errorf(`%.40s is not a time such as "500ms"`, value)
	}
	r.Timeout = timeout
	return nil
}

func setFlag(flag *bool, value []byte) error {
	if json.Unmarshal(value, flag) != nil {
		return fmt.Errorf("%.40s is not true or false", value)
	}
	return nil
}
