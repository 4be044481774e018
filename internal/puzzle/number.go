package puzzle

import (
	"math"
	"strconv"
	"strings"
)

// ParseWhole reads a whole number as programs write one: 2048, 2048.0 or 2.048e+03. It never
// rounds, so 2.0000000000000000001 is no whole number. Nor is one that an int32 cannot hold.
func ParseWhole(text string) (number int, ok bool) {
	const longest = 64 // numpy.savetxt writes 24 characters.
	if len(text) > longest {
		return 0, false
	}
	if number, err := strconv.ParseInt(text, 10, 32); err == nil {
		return int(number), true
	}

	isDecimal := strings.Trim(text, "0123456789.eE+-") == ""
	value, err := strconv.ParseFloat(text, 64)
	isSmallAndWhole := value == math.Trunc(value) && math.Abs(value) <= math.MaxInt32
	if !isDecimal || err != nil || !isSmallAndWhole {
		return 0, false
	}
	// A float64 tells apart all numbers of up to 15 digits, unless they are too small for it.
	mantissa, _, _ := strings.Cut(strings.ToLower(text), "e")
	digits := strings.Trim(mantissa, "0.+-")
	wasRounded := len(digits) > 15 || (value == 0 && digits != "")
	return int(value), !wasRounded
}
