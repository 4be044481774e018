// Package words lets one message be given in English or in Korean.
package words

import (
	"fmt"
	"slices"
)

// A Language is one that messages can be given in. The zero value is English.
type Language int

// The languages.
const (
	English Language = iota
	Korean
)

// A Phrase is a kind of message: a format for package fmt in each language.
type Phrase struct{ En, Ko string }

// A Message is a phrase with its arguments. An argument may itself be a Message or a Phrase.
type Message struct {
	Kind Phrase
	Args []any
}

// With gives a phrase its arguments.
func (p Phrase) With(args ...any) Message { return Message{p, args} }

// In words a phrase that has no arguments.
func (p Phrase) In(language Language) string { return p.With().In(language) }

// A Text is anything that can be worded in each language.
type Text interface{ In(Language) string }

// In words the message.
func (m Message) In(language Language) string {
	args := slices.Clone(m.Args)
	for i, arg := range args {
		if text, ok := arg.(Text); ok {
			args[i] = text.In(language)
		}
	}
	format := m.Kind.En
	if language == Korean {
		format = m.Kind.Ko
	}
	return fmt.Sprintf(format, args...)
}

// Error words the message in English, so that a Message can be an error.
func (m Message) Error() string { return m.In(English) }

// Plural writes a number of things in English.
func Plural(count int, thing string) string {
	if count == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", count, thing)
}

// Count is a number of things, such as "3 cells". Korean puts a counting word, such as 개, after the number.
func Count(count int, thing, counter string) Message {
	return Phrase{En: "%[1]s", Ko: "%[2]s"}.With(Plural(count, thing), fmt.Sprint(count, counter))
}
