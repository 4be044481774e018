// Package cli is what the commands share: the terminal, number flags, temporary files,
// and commands that are printed for a shell.
package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/muesli/termenv"
	"golang.org/x/term"
)

// IsTerminal reports whether a writer is a terminal that takes escape codes.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return false
	}
	_, err := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(file)) // as Windows needs
	return err == nil
}

// Colours returns the colours that a file can show: none, unless it is a terminal.
func Colours(file *os.File) termenv.Profile {
	if !IsTerminal(file) {
		return termenv.Ascii
	}
	return termenv.NewOutput(file, termenv.WithTTY(true)).EnvColorProfile()
}

// A StatusLine is a line of progress that each Set overwrites.
type StatusLine struct {
	terminal *os.File
	shownAt  time.Time // zero if the line is clear
}

// NewStatusLine returns a StatusLine that writes to w if w is a terminal, and otherwise shows nothing.
func NewStatusLine(w io.Writer) *StatusLine {
	if !IsTerminal(w) {
		return &StatusLine{}
	}
	return &StatusLine{terminal: w.(*os.File)}
}

// Set shows a text, unless another was shown within a tenth of a second.
func (l *StatusLine) Set(format string, args ...any) {
	if l.terminal == nil || time.Since(l.shownAt) < 100*time.Millisecond {
		return
	}
	text := []rune(fmt.Sprintf(format, args...))
	if width, _, err := term.GetSize(int(l.terminal.Fd())); err == nil && width > 0 && len(text) >= width {
		text = text[:width-1] // a line that wraps cannot be overwritten
	}
	fmt.Fprint(l.terminal, "\r", string(text), "\x1b[K")
	l.shownAt = time.Now()
}

// Bar shows how much of a job is done.
func (l *StatusLine) Bar(what string, done, total int) {
	const width = 30
	filled := width * min(done, total) / max(total, 1)
	l.Set("[%s%s] %d/%d %s", strings.Repeat("#", filled), strings.Repeat("-", width-filled), done, total, what)
}

// Clear removes the line. Call it before anything else is written to the terminal.
func (l *StatusLine) Clear() {
	if !l.shownAt.IsZero() {
		fmt.Fprint(l.terminal, "\r\x1b[K")
		l.shownAt = time.Time{}
	}
}
