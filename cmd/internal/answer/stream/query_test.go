package stream

import (
	"bufio"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/max2048/max2048/cmd/internal/answer"
	"github.com/max2048/max2048/internal/testboards"
)

// All that is allocated counts here, though most of it is garbage long before the line ends.
func TestALongLineTakesAFewTimesItsLength(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector makes allocations of its own")
	}
	for _, length := range []int{maxValueBytes - 100, 2 * maxValueBytes} {
		for _, form := range [][3]string{
			{`{"board": [[`, `2,`, `2]]}`},
			{`{"board": [`, `[],`, `[]]}`},
			{`{"board": {`, `"a":0,`, `"b":0}}`},
			{`{"board": [[2]], "id": "`, `<`, `"}`},
		} {
			line := form[0] + strings.Repeat(form[1], length/len(form[1])) + form[2]
			source, _ := Queries(strings.NewReader(line), answer.Question{})
			lines := 0
			allocated := testboards.Allocated(func() {
				source(func(it Item) bool {
					lines++
					return WriteReply(bufio.NewWriter(io.Discard), &it) == nil
				}, func() {})
			})
			if lines != 1 || allocated > uint64(12*length) {
				t.Errorf("%.20s… of %d bytes: %d answers, and %d bytes allocated", line, length, lines, allocated)
			}
		}
	}
}
