package bitboard

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A Line is some moves, in the order in which they are made.
type Line []Direction

func (l Line) names() []string {
	names := make([]string, len(l))
	for i, d := range l {
		names[i] = d.String()
	}
	return names
}

func (l Line) check() error {
	if i := slices.IndexFunc(l, func(d Direction) bool { return d > Down }); i >= 0 {
		return fmt.Errorf("move %d: %v is %w", i+1, l[i], ErrMove)
	}
	return nil
}

// String returns the moves as words, as in "up, right, down".
func (l Line) String() string { return strings.Join(l.names(), ", ") }

// MarshalText writes what String returns.
func (l Line) MarshalText() ([]byte, error) {
	if err := l.check(); err != nil {
		return nil, err
	}
	return []byte(l.String()), nil
}

// UnmarshalText is ParseLine. After an error, the line is as it was.
func (l *Line) UnmarshalText(text []byte) error {
	line, err := ParseLine(string(text))
	if err == nil {
		*l = line
	}
	return err
}

// MarshalJSON writes a list of words, as in ["up","right"].
func (l Line) MarshalJSON() ([]byte, error) {
	if err := l.check(); err != nil {
		return nil, err
	}
	return json.Marshal(l.names())
}

// UnmarshalJSON reads a string, or each string of a list, as ParseLine does. It also reads the
// base64 in which encoding/json stores a []Direction. After an error, or for null, the line
// is as it was.
func (l *Line) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	if stored, ok := fromBase64(data); ok {
		*l = stored
		return nil
	}
	var text string
	if json.Unmarshal(data, &text) == nil {
		return l.UnmarshalText([]byte(text))
	}
	var words []string
	if json.Unmarshal(data, &words) != nil || slices.Contains(words, "") {
		return fmt.Errorf("%.24s holds something that is %w; write a list of words", data, ErrMove)
	}
	line := Line{}
	for i, word := range words {
		moves, err := ParseLine(word)
		if err != nil {
			return fmt.Errorf("word %d, %w", i+1, err)
		}
		line = append(line, moves...)
	}
	*l = line
	return nil
}

// fromBase64 reads a []Direction as encoding/json stores one. Directions in base64 always
// start with A, and no spelling of a move does.
func fromBase64(data []byte) (line Line, ok bool) {
	var stored []Direction
	if !bytes.HasPrefix(data, []byte(`"A`)) || json.Unmarshal(data, &stored) != nil {
		return nil, false
	}
	return stored, Line(stored).check() == nil
}
