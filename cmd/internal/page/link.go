package page

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/cmd/internal/words"
	"github.com/max2048/max2048/solver"
)

// A link is what follows the # of an address, as in board=2.0-0.4&depth=5. People
// store links, so this form must always open. The depth comes last, so that a link
// that was cut short is not taken for another board. After it may come what a site or
// a sentence adds: more parameters, or punctuation.
var linkForm = regexp.MustCompile(`^board=(\d+(?:[.-]\d+)*)&depth=(\d+)(?:[&?].*|(?:[[:punct:]]|%[[:xdigit:]]{2})*)$`)

// maxLinkBytes is more than any board needs.
const maxLinkBytes = 4096

func link(grid [][]int, depth int) string {
	cells := strings.NewReplacer("] [", "-", " ", ".", "[", "", "]", "").Replace(fmt.Sprint(grid))
	return fmt.Sprintf("board=%s&depth=%d", cells, depth)
}

type opened struct {
	Text  string `json:"text"`
	Depth int    `json:"depth"`
}

func open(link string) (opened, error) {
	if len(link) > maxLinkBytes {
		return opened{}, longLink.With(maxLinkBytes)
	}
	parts := linkForm.FindStringSubmatch(link)
	if parts == nil {
		return opened{}, brokenLink.With("#board=2.0-0.4&depth=5")
	}
	depth, err := strconv.Atoi(parts[2])
	if err != nil || depth > solver.MaxDepth {
		return opened{}, deepLink.With(solver.MaxDepth)
	}
	rows := strings.Split(strings.ReplaceAll(parts[1], ".", " "), "-")
	for i, row := range rows {
		if cells := len(strings.Fields(row)); cells != len(rows) {
			return opened{}, raggedLink.With(len(rows), i+1, cells)
		}
	}
	all, err := readAll(fmt.Sprintln(len(rows))+strings.Join(rows, "\n"), depth)
	if err != nil {
		cause, _ := causeOf(err) // A link has no lines.
		return opened{}, cause
	}
	return opened{boardtext.Format(all.boards[0]), depth}, nil
}

var (
	longLink = words.Phrase{
		En: "it is over %d bytes long, which is more than any board needs",
		Ko: "길이가 %d바이트를 넘습니다. 그만큼 긴 보드는 없습니다",
	}
	brokenLink = words.Phrase{En: "it is cut short, or does not have the form %s", Ko: "중간에 잘렸거나, %s 꼴이 아닙니다"}
	deepLink   = words.Phrase{En: "its depth must be from 0 to %d", Ko: "이동 횟수는 0 이상 %d 이하여야 합니다"}
	raggedLink = words.Phrase{
		En: "its board is no square: N is %d, but the length of row %d is %d",
		Ko: "보드가 정사각형이 아닙니다. 행은 %d개인데, %d번째 행의 길이는 %d입니다",
	}
)
