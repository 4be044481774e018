package cli

import (
	"regexp"
	"runtime"
	"slices"
	"strings"
)

var (
	plainWord        = regexp.MustCompile(`^[\w@%+=:,./-]+$`)
	plainWindowsWord = regexp.MustCompile(`^[\w+:./\\-]+$`)
	// Windows doubles backslashes only before a quotation mark.
	beforeQuote = regexp.MustCompile(`(\\*)("|$)`)
)

// ShellWords quotes a command for a POSIX shell, or on Windows for cmd.exe.
func ShellWords(words []string) string { return shellWords(words, runtime.GOOS) }

func shellWords(words []string, system string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		switch {
		case system == "windows" && !plainWindowsWord.MatchString(word):
			quoted[i] = `"` + beforeQuote.ReplaceAllString(word, "$1$1$2$2") + `"`
		case system != "windows" && !plainWord.MatchString(word):
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
