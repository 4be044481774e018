package boardtext

import (
	"regexp"
	"slices"
	"strings"
)

// Boards are often pasted with the code around them, and code has brackets around numbers too.
// This file tells the two apart.

var (
	// constructor matches the names that make a row of the cells in their brackets.
	constructor = regexp.MustCompile(`(?i)array|list|vec|deque|tuple`)
	depthKey    = regexp.MustCompile(`(?:"|[{,]\s*|^\s+)depth"?\s*:\s*(-?\d[\d.eE+-]*)`)
	playKey     = regexp.MustCompile(`(?:"|[{,]\s*|^\s+)play"?\s*:`)
)

// isCall reports whether the row is the arguments of a function, as in go(0, 0).
func (r listedRow) isCall() bool {
	return r.name != "" && r.bracket == '(' && !constructor.MatchString(r.name)
}

// isIndex reports whether the row is an index, as in best[0].
func (r listedRow) isIndex() bool {
	return r.name != "" && r.bracket == '[' && !strings.HasSuffix(r.name, "!")
}

// couldBeTiles reports whether the row is surely no code: several tiles, of which one is over 1.
func (r listedRow) couldBeTiles() bool {
	return !r.isCall() && !r.isIndex() && len(r.cells) > 1 && looksLikeTiles(r.cells)
}

// looksLikeTiles reports whether at least half of some words are tiles, one of them over 1.
func looksLikeTiles(words []string) bool {
	tiles := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !holdsTile(word) })
	return 2*len(tiles) >= len(words) && slices.ContainsFunc(tiles, func(tile string) bool { return valueOf(tile) > 1 })
}

// startsAsBoard reports whether the rows so far show that the list is meant as a board.
func (l *list) startsAsBoard() bool {
	return l.bracket != '(' && slices.ContainsFunc(l.rows, listedRow.couldBeTiles)
}

// isCode reports whether a list is part of a program. before is the text that it follows on its line.
func (l *list) isCode(before string) bool {
	return slices.ContainsFunc(l.rows, listedRow.isCall) ||
		slices.ContainsFunc(l.rows, listedRow.isIndex) ||
		l.isArgument() ||
		l.isZeroing(before) ||
		l.isSteps()
}

// isArgument reports whether the list is one row in a call's brackets, as in zeros((4, 4)).
// List.of(List.of(8)) and the tuple ((8,),) are 1×1 boards, though.
func (l *list) isArgument() bool {
	only := l.rows[0]
	isSmallestBoard := len(only.cells) == 1 && (only.name != "" || only.hasComma)
	return l.bracket == '(' && len(l.rows) == 1 && !isSmallestBoard
}

// isZeroing reports whether the list is C's way to fill an array with zeros: = {{0}}.
func (l *list) isZeroing(before string) bool {
	isNotZero := func(r listedRow) bool { return !slices.Equal(r.cells, []string{"0"}) }
	return l.bracket == '{' && !slices.ContainsFunc(l.rows, isNotZero) && strings.HasSuffix(strings.TrimRight(before, " \t"), "=")
}

// isSteps reports whether the list is a table of directions: only -1, 0 and 1, in no shape that a board could have.
func (l *list) isSteps() bool {
	isOffBoard := func(r listedRow) bool { return len(r.cells) != len(l.rows) || slices.Contains(r.cells, "-1") }
	return l.hasOnlySteps() && slices.ContainsFunc(l.rows, isOffBoard)
}

func (l *list) hasOnlySteps() bool {
	isLarger := func(cell string) bool { return cell != "0" && cell != "1" && cell != "+1" && cell != "-1" }
	return !slices.ContainsFunc(l.rows, func(r listedRow) bool { return slices.ContainsFunc(r.cells, isLarger) })
}

// mayBeCode reports whether a square list could as well be a program's table, as in dirs = [(0, 1), (1, 0)].
func (l *list) mayBeCode() bool {
	isJSON := !l.isAssigned && l.bracket == '[' && l.rows[0].bracket == '['
	return !isJSON && l.hasOnlySteps()
}

// checkForSpoiltList refuses code that holds a row of tiles inside a list, as [[0] * 2, [2, 4]] and
// [[2, x], [x, 4]] do. To pass over it would lose a board. startsLine says that the text starts
// its line, where a list from an earlier line may be open.
func checkForSpoiltList(line int, text string, startsLine bool) error {
	var open []int // the places of the brackets that are open
	isInnermost := false
	for at := range len(text) {
		switch {
		case strings.IndexByte(opening, text[at]) >= 0:
			open, isInnermost = append(open, at), true
		case strings.IndexByte(closing, text[at]) >= 0 && len(open) > 0:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if isInnermost && standsAsRow(text, start, open, startsLine) && isRowOfTiles(text[start+1:at]) {
				return errorAt(line, spoiltList, text[slices.Concat(open, []int{start})[max(len(open)-1, 0)]:])
			}
			isInnermost = false
		}
	}
	return nil
}

// standsAsRow reports whether the bracket at start stands where a list's row would. open holds the brackets around it.
func standsAsRow(text string, start int, open []int, startsLine bool) bool {
	before := strings.TrimRight(text[:start], " \t")
	if len(open) == 0 {
		return startsLine && before == "" && text[start] != '('
	}
	around := open[len(open)-1]
	isItem := len(before) == around+1 || strings.HasSuffix(before, ",")
	return isItem && text[around] != '('
}

func isRowOfTiles(text string) bool {
	entries := strings.SplitN(text, ",", mostCells)
	for i := range entries {
		entries[i] = strings.TrimSpace(entries[i])
	}
	return len(entries) > 1 && looksLikeTiles(entries)
}

// checkKeys refuses an object that asks for something else than the boards would be answered for.
func checkKeys(p piece, depth int) error {
	if strings.Contains(p.text, "play") && playKey.MatchString(p.text) {
		return errorAt(p.line, MovesToPlay)
	}
	if !strings.Contains(p.text, "depth") {
		return nil
	}
	for _, key := range depthKey.FindAllStringSubmatch(p.text, -1) {
		if valueOf(key[1]) != depth {
			return errorAt(p.line, OtherDepth, key[1], depth)
		}
	}
	return nil
}
