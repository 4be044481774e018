package bitboard

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Line is some moves, in the order in which they are made.
type Line []Direction

// spellings lists those of each direction. None is the start of one after it.
var spellings = [...][]string{
	Left:  {"left", "l", "왼쪽", "왼", "좌", "←"},
	Right: {"right", "r", "오른쪽", "오른", "우", "→"},
	Up:    {"up", "u", "위쪽", "위", "상", "↑"},
	Down:  {"down", "d", "아래쪽", "아래", "하", "↓"},
}

// ParseLine reads moves as letters ("LURD"), as words ("up, right, down"), as arrows,
// or in Korean ("상하좌우", "위 아래 왼쪽 오른쪽"). Letter case does not matter, nor do
// spaces and the punctuation of a list. Anything else is an ErrMove.
func ParseLine(text string) (Line, error) {
	line := Line{}
	for rest := text; rest != ""; {
		r, length := utf8.DecodeRuneInString(rest)
		if d, spelling, ok := cutMove(rest); ok {
			line, length = append(line, d), len(spelling)
		} else if !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) && !strings.ContainsRune(`,;.[]"'`, r) {
			return nil, fmt.Errorf("character %d: %q is %w; write L, R, U and D, or left, right, up and down",
				1+utf8.RuneCountInString(text[:len(text)-len(rest)]), r, ErrMove)
		}
		rest = rest[length:]
	}
	return line, nil
}

// cutMove finds the move that a text starts with.
func cutMove(text string) (d Direction, spelling string, ok bool) {
	for d, all := range spellings {
		for _, spelling := range all {
			if len(spelling) <= len(text) && strings.EqualFold(text[:len(spelling)], spelling) {
				return Direction(d), spelling, true
			}
		}
	}
	return 0, "", false
}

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

// UnmarshalJSON reads a string or a list of strings as ParseLine does. It also reads the
// base64 in which encoding/json stores a []Direction. After an error, or for null, the line
// is as it was.
func (l *Line) UnmarshalJSON(data []byte) error {
	words := make([]string, 1)
	var stored []Direction
	switch {
	case string(data) == "null":
		return nil
	case bytes.HasPrefix(data, []byte(`"A`)) && json.Unmarshal(data, &stored) == nil && Line(stored).check() == nil:
		// Directions in base64 always start with A, and no spelling of a move does.
		*l = stored
		return nil
	case json.Unmarshal(data, &words[0]) == nil:
	case json.Unmarshal(data, &words) != nil || slices.Contains(words, ""):
		return fmt.Errorf("%.24s holds something that is %w; write a list of words", data, ErrMove)
	}
	return l.UnmarshalText([]byte(strings.Join(words, " ")))
}
