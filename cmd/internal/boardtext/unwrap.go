package boardtext

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	depthKey  = regexp.MustCompile(`(?:["']|[{,]\s*|^\s+)depth["']?\s*:\s*["']?(-?\d+)`)
	playKey   = regexp.MustCompile(`(?:["']|[{,]\s*|^\s+)play["']?\s*:`)
	tableRule = regexp.MustCompile(`^[\s:-]*\|[\s:|]*-[\s:|-]*$`)
	strayMark = regexp.MustCompile("^\\s*(\\d+\\)|\\d*\\.|\\||```+)\\s*$")
	quotes    = regexp.MustCompile("[\"'`]+")
	// framed matches a line between the bars of a Markdown table, or a string alone on its line.
	framed  = regexp.MustCompile(`^\s*(?:\|(.*)\||'([^']*)',?|\+\s*"([^"]*)"|"([^"]*)"\s*\+|""[;)]+)\s*$|^ *"([^"]*)" *$`)
	escapes = strings.NewReplacer(`\r\n`, "\n", `\n`, "\n", `\t`, "\t", `\"`, `"`, "|", ";")
)

// unwrap takes quotes and bars off the code of a line, and queues what is left.
func (b *blocks) unwrap(line int, code string) {
	if strings.Trim(code, "0123456789 ") == "" { // Most lines have no wrapping, and are read twice as fast so.
		b.addLine(line, code, b.opens > 0)
		return
	}
	if key := depthKey.FindStringSubmatch(code); key != nil && key[1] != strconv.Itoa(b.depth) {
		b.fail(line, "this object names depth %.24s, but the depth comes from --depth, and is %d; take the field out, or give that depth", key[1], b.depth)
	}
	if playKey.MatchString(code) {
		b.fail(line, "this object has moves to play, but only max2048 query makes them; use query, or take the field out")
	}
	hasLoneQuote := strings.Count(code, `"`)%2+strings.Count(code, "`")%2+strings.Count(code, "'''")%2 > 0
	switch {
	case tableRule.MatchString(code):
		if len(b.queue) > 0 {
			b.queue[len(b.queue)-1].heading = true
		}
	case b.list == nil && b.opens < 2 && strayMark.MatchString(code):
		b.opens = 0
		b.addLabel(line, code, nil)
	case hasLoneQuote || strings.Contains(code, `\n`):
		b.unwrapString(line, code)
	default:
		inBracket := b.opens > 0 && !quotes.MatchString(code)
		b.addLine(line, escapes.Replace(framed.ReplaceAllString(code, "$1$2$3$4$5")), inBracket)
	}
}

// unwrapString takes a line with all or part of a string of several lines. The code around the string is no label.
func (b *blocks) unwrapString(line int, code string) {
	queued := len(b.queue)
	for _, piece := range quotes.Split(escapes.Replace(code), -1) {
		cells := split(piece)
		if !strings.Contains(piece, "\n") && (len(cells) == 0 || hasWord(cells)) {
			b.takeLists(line, piece)
			continue
		}
		for _, text := range strings.Split(strings.TrimSuffix(piece, "\n"), "\n") {
			b.opens = 0
			b.addLine(line, text, false)
		}
	}
	if len(b.queue) == queued && hasWord(split(code)) {
		b.addLabel(line, code, nil)
	}
}
