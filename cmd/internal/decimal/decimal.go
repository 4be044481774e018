// Package decimal makes number flags for which 010 is ten. The standard ones read it as octal.
package decimal

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
)

// A Value is a flag's value, for package flag or pflag.
type Value[T int | uint64] struct{ number *T }

// Flag returns a Value that is kept in number, and gives it its default.
func Flag[T int | uint64](number *T, byDefault T) Value[T] {
	*number = byDefault
	return Value[T]{number}
}

var leadingZeros = regexp.MustCompile(`^([-+]?)[0_]*(\d)`)

// Set reads a number. A base that is spelled out, as in 0x10, holds.
func (v Value[T]) Set(text string) (err error) {
	text = leadingZeros.ReplaceAllString(text, "$1$2")
	switch number := any(v.number).(type) {
	case *uint64:
		*number, err = strconv.ParseUint(text, 0, 64)
	case *int:
		var wide int64
		wide, err = strconv.ParseInt(text, 0, 0)
		*number = int(wide)
	}
	if err != nil {
		return errors.New("it must be a whole number in range")
	}
	return nil
}

func (v Value[T]) String() string {
	if v.number == nil {
		return "0"
	}
	return fmt.Sprint(*v.number)
}

// Type names the value in the help.
func (Value[T]) Type() string { return "int" }
