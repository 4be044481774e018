package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
)

// A Decimal is the value of a number flag, for package flag or pflag. It reads 010 as ten,
// where their own values read it as octal.
type Decimal[T int | uint64] struct{ number *T }

// DecimalFlag returns a Decimal that is kept in number, and gives it its default.
func DecimalFlag[T int | uint64](number *T, byDefault T) Decimal[T] {
	*number = byDefault
	return Decimal[T]{number}
}

var leadingZeros = regexp.MustCompile(`^([-+]?)[0_]*(\d)`)

// Set reads a number. A base that is spelled out, as in 0x10, holds.
func (v Decimal[T]) Set(text string) (err error) {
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

func (v Decimal[T]) String() string {
	if v.number == nil {
		return "0"
	}
	return fmt.Sprint(*v.number)
}

// Type names the value in the help.
func (Decimal[T]) Type() string { return "int" }
