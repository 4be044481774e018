package boardtext

import (
	"errors"
	"io"
	"strings"
)

const (
	// mostVoids is how many gaps and empty rows in a run are kept. No rule needs more, and so no
	// rule looks far ahead.
	mostVoids = 64
	// mostUnsure is how many lists that may be code can wait for the rest of the input.
	mostUnsure = 8
)

// An itemQueue runs the first three stages, and keeps the items that the rules have looked ahead at.
type itemQueue struct {
	lines *lines
	lists listReader
	ahead []*item

	voids  int // the gaps and empty rows that came last
	labels int // the labels and comment lines so far

	// Until a row is seen, the comments may be all the input, and the lists in unsure may be code.
	sawRow        bool
	held          heldComments
	commentLines  int
	unsure        []*item
	readsComments bool
}

func newItemQueue(input io.Reader, depth int) *itemQueue {
	q := &itemQueue{lines: newLines(input)}
	q.lists = listReader{depth: depth, pieces: pieceReader{nextLine: q.lines.next, onComment: q.holdComment}}
	return q
}

// mayTurnToComments reports whether the comments could still prove to be all the input.
func (q *itemQueue) mayTurnToComments() bool { return !q.sawRow && !q.readsComments }

func (q *itemQueue) holdComment(line int, text string) {
	if q.mayTurnToComments() {
		q.held.add(line, text)
	}
}

// peek returns the item so many places ahead, or the end if that comes first.
func (q *itemQueue) peek(at int) *item {
	for at >= len(q.ahead) && !q.hasEnded() {
		q.readMore()
	}
	return q.ahead[min(at, len(q.ahead)-1)]
}

func (q *itemQueue) hasEnded() bool {
	return len(q.ahead) > 0 && q.ahead[len(q.ahead)-1].kind == endItem
}

func (q *itemQueue) drop(count int) {
	q.ahead = q.ahead[:copy(q.ahead, q.ahead[count:])]
}

// isBetweenLines reports whether no stage holds anything, so that the next line means what it would by itself.
func (q *itemQueue) isBetweenLines() bool {
	pieces := &q.lists.pieces
	hasReadAhead := len(q.ahead) > 0 || len(pieces.ahead) > 0 || pieces.err != nil
	isAmongComments := pieces.inComment || q.readsComments
	return !hasReadAhead && !isAmongComments
}

func (q *itemQueue) readMore() {
	found, p, err := q.lists.next()
	switch {
	case errors.Is(err, io.EOF) && q.mayTurnToComments():
		q.turnToComments()
	case err != nil:
		q.end(err)
	case found != nil:
		q.addList(found)
	case strings.Contains(p.text, "|") && tableRule.MatchString(p.text):
		if len(q.ahead) > 0 {
			q.ahead[len(q.ahead)-1].isHeading = true
		}
	default:
		if p.role == comment {
			q.labels++
			q.commentLines++
		}
		q.add(classify(p))
	}
}

// turnToComments reads the comments as the input, as no row stands outside them.
func (q *itemQueue) turnToComments() {
	q.readsComments = true
	q.labels -= q.commentLines
	q.lists = listReader{depth: q.lists.depth, pieces: pieceReader{nextLine: q.held.nextLine, onComment: q.holdComment}}
	q.add(&item{kind: gapItem})
}

func (q *itemQueue) end(err error) {
	if errors.Is(err, io.EOF) {
		q.ahead = append(q.ahead, q.unsure...)
	}
	q.unsure = nil
	q.ahead = append(q.ahead, &item{kind: endItem, line: max(q.lines.number, 1), err: err})
}

func (q *itemQueue) addList(l *list) {
	rows, err := l.toRows()
	it := &item{kind: listItem, line: l.line, rows: rows}
	switch {
	case err != nil:
		q.end(err)
	case q.mayTurnToComments() && l.mayBeCode() && len(q.unsure) < mostUnsure:
		q.unsure = append(q.unsure, it)
	default:
		q.add(it)
	}
}

func (q *itemQueue) add(it *item) {
	if it.hasCells() || it.kind == listItem {
		if q.readsComments && len(q.unsure) > 0 {
			q.end(errorAt(q.unsure[0].line, listOrComments))
			return
		}
		q.ahead = append(q.ahead, q.unsure...)
		q.sawRow, q.unsure = true, nil
		if !q.readsComments {
			q.held = heldComments{}
		}
	}
	if it.kind == labelItem {
		q.labels++
	}
	if it.isVoid() {
		q.voids++
	} else {
		q.voids = 0
	}
	// A gap with no text stands for all the voids that are left out.
	switch {
	case q.voids < mostVoids:
		q.ahead = append(q.ahead, it)
	case q.voids == mostVoids:
		q.ahead = append(q.ahead, &item{kind: gapItem, line: it.line})
	}
}

// pastGaps returns the first place from at on that holds no gap.
func (q *itemQueue) pastGaps(at int) int {
	for q.peek(at).kind == gapItem {
		at++
	}
	return at
}

// pastVoids returns the first place from at on that holds neither a gap nor an empty row.
func (q *itemQueue) pastVoids(at int) int {
	for q.peek(at).isVoid() {
		at++
	}
	return at
}

// pastSpacing is pastVoids, but stops at an empty row of some row's sheet, as that is a row of empty cells.
func (q *itemQueue) pastSpacing(at int, row *item) int {
	for q.peek(at).isVoid() && !row.sharesSheet(q.peek(at)) {
		at++
	}
	return at
}
