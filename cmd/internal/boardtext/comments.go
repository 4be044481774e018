package boardtext

import (
	"regexp"
	"strings"
)

// lookalikes are what only seems to hold a comment mark: a string, an address, a file
// pattern, a title such as "Case #1", and a spreadsheet's #N/A.
const lookalikes = `"""|"(?:\\.|[^"\\])*"?|\B'(?:\\.|[^'\\])*'?|://|[\pL.]/\*|\pL ?#\d|#N/A|#[A-Z/0]+[!?]`

var (
	// In comments, group 1 is a lookalike, and group 2 the end of a line that leaves /* open.
	comments     = regexp.MustCompile(`(` + lookalikes + `)|^\s*\*.*|//.*|#.*|/\*.*?(?:\*/|($))`)
	commentMarks = regexp.MustCompile(`^(?:/\*\s*(?://+|#+|\*+/?)|\s*(?:/\*|//+|#+|\*+/?))|\*/\s*$`)
)

// take sets the comments of a line aside, and unwraps the rest. Until a row is seen,
// the text of the comments is held, for it may be all that there is.
func (b *blocks) take(line int, text string) {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && !isSpace(r) }) {
		b.fail(line, "this is not text: it holds a control character; save it as UTF-8")
	}
	if b.inComment {
		text = "/*" + text
	}
	code, held := text, ""
	if strings.ContainsAny(text, "/#*") {
		code = comments.ReplaceAllString(text, "$1")
		found := comments.FindAllStringSubmatchIndex(text, -1)
		b.inComment = found != nil && found[len(found)-1][4] >= 0
	}
	if code == text || strings.TrimFunc(code, isSpace) != "" {
		b.unwrap(line, code)
	} else if b.list == nil {
		b.addLabel(line, text, nil)
		held = commentMarks.ReplaceAllString(text, "")
		b.commentLines++
	}
	if !b.sawRow && b.held.Len() <= MaxLineBytes {
		b.held.WriteString(held + "\n")
	}
}

// readHeld reads the comments as the input.
func (b *blocks) readHeld() {
	if b.held.Len() > MaxLineBytes {
		b.fail(1, "there is no board outside comments, and they are longer than 16 MiB; take their marks off")
	}
	b.labels -= b.commentLines
	for i, text := range strings.Split(b.held.String(), "\n") {
		b.unwrap(i+1, comments.ReplaceAllString(text, "$1"))
	}
}
