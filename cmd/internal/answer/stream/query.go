package stream

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/internal/ordered"
)

// Queries returns the source that reads a question from each line. A bad line is an item
// with an error. If the input fails, the source ends, and failure returns the cause.
func Queries(input io.Reader, defaults answer.Question) (source ordered.Source[Item], failure func() error) {
	var failed atomic.Pointer[error]
	source = func(put func(Item) bool, flush func()) {
		lines := bufio.NewReaderSize(boardtext.WarnBeforeRead(input, flush), 64<<10)
		var line bytes.Buffer
		for {
			err := readLine(lines, &line)
			if err != nil && !errors.Is(err, io.EOF) {
				failed.Store(&err)
				return
			}
			if line.Len() == 0 {
				return
			}
			wantsMore := put(parseQuery(line.Bytes(), defaults))
			if isLastLine := err != nil; isLastLine || !wantsMore {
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

// readLine reads a line with its ending. Of a line that is too long, it keeps just enough to show that.
func readLine(lines *bufio.Reader, line *bytes.Buffer) error {
	line.Reset()
	for {
		part, err := lines.ReadSlice('\n')
		if line.Len() <= boardtext.MaxLineBytes+len("\r\n") {
			line.Write(part)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

// WriteReply writes an answer, or the error that stands in its place.
func WriteReply(w *bufio.Writer, it *Item) error {
	object, err := json.Marshal(replyTo(it))
	if err != nil {
		return err
	}
	// The id goes straight out, as it may be long, and encoding it would make copies. A
	// bufio.Writer repeats an error, so only the last write needs a check.
	if it.ID != nil {
		_, _ = w.WriteString(`{"id":`)
		_, _ = w.Write(it.ID)
		object[0] = ',' // in place of the opening brace
	}
	_, _ = w.Write(object)
	return w.WriteByte('\n')
}

// replyTo returns all the fields of an answer but the id.
func replyTo(it *Item) any {
	if it.Err != nil {
		return map[string]string{"error": it.Err.Error()}
	}
	reply := struct {
		answer.Object
		Board *bitboard.Board `json:"board,omitempty"`
	}{Object: it.Answer.Object(it.Question.Moves)}
	if it.WasPlayed {
		reply.Board = it.Question.Board
	}
	return reply
}
