package bench

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// table writes Markdown that is also lined up for a terminal. The first
// textColumns columns are set to the left, and the rest to the right.
func table(textColumns int, rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(text), 2)
		}
	}
	var out, rule strings.Builder
	for r, row := range rows {
		for i, text := range row {
			format, end := "| %*s ", ":"
			if i < textColumns {
				format, end = "| %-*s ", "-"
			}
			fmt.Fprintf(&out, format, widths[i], text)
			if r == 0 {
				rule.WriteString("|" + strings.Repeat("-", widths[i]+1) + end)
			}
		}
		out.WriteString("|\n")
		if r == 0 {
			out.WriteString(rule.String() + "|\n")
		}
	}
	return out.String() + "\n"
}

// number keeps about three digits.
func number(value float64) string {
	switch {
	case value >= 100 || value < 0.005:
		return fmt.Sprintf("%.0f", value)
	case value >= 10:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.2f", value)
}

func duration(nanoseconds float64) string {
	for _, unit := range []string{"ns", "µs", "ms"} {
		if nanoseconds < 999.5 {
			return number(nanoseconds) + " " + unit
		}
		nanoseconds /= 1000
	}
	return number(nanoseconds) + " s"
}

// twoDigits rounds a ratio to what is likely to hold on another day.
func twoDigits(value float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.1e", value), 64) // which is a number
	return strconv.FormatFloat(rounded, 'f', max(0, 1-int(math.Floor(math.Log10(rounded)))), 64)
}
