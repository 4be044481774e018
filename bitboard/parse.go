package bitboard

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// words lists the spellings of each direction. None is the start of one after it.
var words = [...][]string{
	Left:  {"left", "l", "왼쪽", "왼", "좌"},
	Right: {"right", "r", "오른쪽", "오른", "우"},
	Up:    {"up", "u", "위쪽", "위", "상"},
	Down:  {"down", "d", "아래쪽", "아래", "하"},
}

var arrows = map[rune]Direction{'←': Left, '→': Right, '↑': Up, '↓': Down}

// ParseLine reads moves as letters ("LURD"), as words ("up, right, down"), in Korean
// ("상하좌우", "위 아래 왼쪽 오른쪽"), or as arrows alone ("↑→↓"). Letter case does not matter,
// nor do spaces and the punctuation of a list. A → between two words only separates them, so
// "left → up" is two moves. Any other arrow among words is an ErrMove, as is anything else.
func ParseLine(text string) (Line, error) {
	line := Line{}
	hasWords := holdsWord(text)
	isAfterWord := false // Only spaces have come since the last word.
	for rest := text; rest != ""; {
		if move, after, ok := cutWord(rest); ok {
			line, rest, isAfterWord = append(line, move), after, true
			continue
		}
		character, length := utf8.DecodeRuneInString(rest)
		before := text[:len(text)-len(rest)]
		rest = rest[length:]

		move, isArrow := arrows[character]
		isBetweenWords := isArrow && isAfterWord && startsWithWord(rest)
		switch {
		case isSpace(character):
			continue
		case strings.ContainsRune(`,;.[]"'`, character):
		case !isArrow:
			return nil, noMove(before, character, "; write L, R, U and D, or left, right, up and down")
		case !hasWords:
			line = append(line, move)
		case character != '→' || !isBetweenWords:
			return nil, noMove(before, character, " among words; write all moves as words, or all as arrows")
		}
		isAfterWord = false
	}
	return line, nil
}

func noMove(before string, character rune, advice string) error {
	return moveError{1 + utf8.RuneCountInString(before), character, advice}
}

// A moveError is an ErrMove with its place in a text.
type moveError struct {
	position  int // from 1
	character rune
	advice    string
}

func (e moveError) Error() string {
	return fmt.Sprintf("character %d: %q is %v%s", e.position, e.character, ErrMove, e.advice)
}

func (moveError) Unwrap() error { return ErrMove }

// Place lets the page word the error in another language.
func (e moveError) Place() (position int, character rune) { return e.position, e.character }

// isSpace takes in the invisible characters that come with pasted text.
func isSpace(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func holdsWord(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func startsWithWord(text string) bool {
	_, _, ok := cutWord(strings.TrimLeftFunc(text, isSpace))
	return ok
}

// cutWord returns the move that a text starts with, and the rest of the text.
func cutWord(text string) (move Direction, rest string, ok bool) {
	for d, spellings := range words {
		for _, word := range spellings {
			if len(word) <= len(text) && strings.EqualFold(text[:len(word)], word) {
				return Direction(d), text[len(word):], true
			}
		}
	}
	return 0, text, false
}
