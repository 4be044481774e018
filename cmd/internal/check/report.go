package check

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/max2048/max2048/bitboard"
	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/solver"
)

// Report describes a failure, starting with its board, ready to paste.
func (f Failure) Report(depth int) (string, error) {
	best, err := solver.Search(context.Background(), f.Grid, depth, solver.Options{Moves: true})
	if err != nil {
		return "", err
	}
	moves := bitboard.Line(best.Moves).String()
	if moves == "" {
		moves = "none needed"
	}
	got := string(f.Fault)
	switch {
	case f.Fault == WrongAnswer:
		got = fmt.Sprint(f.Answer)
	case f.Detail != "":
		got += " (" + f.Detail + ")"
	}
	report := fmt.Sprintf("%s\nright answer:  %d\nyour program:  %s\nwinning moves: %s\n", boardtext.Format(f.Grid), f.Want, got, moves)
	if f.Fault != WrongAnswer {
		report += quoteOutput("output", f.Stdout)
	}
	return report + quoteOutput("error", f.Stderr), nil
}

// quoteOutput shows the last lines of a stream as plain text, so that they can
// neither steer the terminal nor pass for the report's own.
func quoteOutput(stream, text string) string {
	const keptLines = 12
	if strings.TrimSpace(text) == "" {
		return ""
	}
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
	quoted := "the end of its standard " + stream + ":\n"
	for _, line := range lines[max(0, len(lines)-keptLines):] {
		quoted += "  | " + escape(line) + "\n"
	}
	return quoted
}

func escape(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			escaped.WriteRune(r)
		} else {
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return escaped.String()
}

// Save writes the board and its right answer under the first free name, and
// returns their path without its ending.
func (f Failure) Save(folder string) (string, error) {
	for number := 1; ; number++ {
		name := fmt.Sprint("failure-", number)
		if err := boardtext.SaveCase(folder, name, f.Grid, f.Want); !errors.Is(err, fs.ErrExist) {
			return filepath.Join(folder, name), err
		}
	}
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// ShellWords quotes a command for a POSIX shell.
func ShellWords(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
