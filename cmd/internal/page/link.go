package page

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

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
		return opened{}, fmt.Errorf("it is over %d bytes long, which is more than any board needs", maxLinkBytes)
	}
	parts := linkForm.FindStringSubmatch(link)
	if parts == nil {
		return opened{}, errors.New("it is cut short, or does not have the form #board=2.0-0.4&depth=5")
	}
	depth, err := strconv.Atoi(parts[2])
	if err != nil || depth > solver.MaxDepth {
		return opened{}, fmt.Errorf("its depth must be from 0 to %d", solver.MaxDepth)
	}
	rows := strings.Split(strings.ReplaceAll(parts[1], ".", " "), "-")
	for i, row := range rows {
		if cells := len(strings.Fields(row)); cells != len(rows) {
			return opened{}, fmt.Errorf("its board is no square: N is %d, but the length of row %d is %d", len(rows), i+1, cells)
		}
	}
	r, err := read(fmt.Sprintln(len(rows))+strings.Join(rows, "\n"), 0, depth, nil)
	return opened{r.Text, depth}, err
}
