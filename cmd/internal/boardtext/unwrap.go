package boardtext

import (
	"regexp"
	"strings"
)

// wrappings is what may stand around the numbers of a line, in the order in which it
// comes off. In a pattern, Q is a quotation mark and _ a character that is in no word.
var wrappings = []struct {
	pattern *regexp.Regexp
	leaves  string
}{
	{pattern(`\*/\s*$`), ""},                                                            // the end of a comment
	{pattern(`^[^Q]*[=(:]\s*\w?[Q]+([^Q]*$|[^Q]*\\n)`), "$1"},                           // code before a string that goes on
	{pattern(`^\s*\+\s*([Q])`), "$1"},                                                   // + before a string
	{pattern(`(\\r)?\\n[Q\s+,;)]*$|([Q])\s*(\+|\.\w+\(\))[\s;)]*$|^\s*""[;)]+$`), "$2"}, // and what follows one
	{pattern(`(\\r)?\\n`), "\n"},
	{pattern(`\\t`), "\t"},
	{pattern("^([^`]*)`([^`]*)$"), "$1 $2"},
	{pattern(`^\s*\|(.*)\|\s*$`), "$1"}, // a Markdown table
	{pattern(`\|`), ";"},
	{pattern(`(\pL)(\[\d+\])+`), "$1"},                                   // the sizes of an array
	{pattern(`([\]}]\s*[\]}])\s*,[^\[{]*\pL[^\[{]*$`), "$1"},             // code after a list of rows
	{pattern(`^.*\w\([^\[{]*([\[{]\s*[\[{])`), "$1"},                     // a call around one
	{pattern(`^.*[^_][^\[\]{}()]*?([\[{(](\s*|[_]*[\[{(][_]*))$`), "$1"}, // and any other code before one
}

func pattern(text string) *regexp.Regexp {
	return regexp.MustCompile(strings.NewReplacer("Q", "\"'`", "_", `\s\pZ\p{Cf}\d,;"'.+\-\[\]{}()`).Replace(text))
}

// unwrap takes the wrapping off a line. A string may hold several lines.
func unwrap(text string) []string {
	for _, w := range wrappings {
		text = w.pattern.ReplaceAllString(text, w.leaves)
	}
	return strings.Split(text, "\n")
}
