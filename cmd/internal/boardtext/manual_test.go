package boardtext

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsExamples(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/input.md")
	if err != nil {
		t.Fatal(err)
	}
	accepted, refused, _ := strings.Cut(string(manual), "## Errors")
	secondColumn := regexp.MustCompile("(?m)^\\| [^|]+ \\| `(.+?)` \\|")
	for text, wantsError := range map[string]bool{accepted: false, refused: true} {
		examples := secondColumn.FindAllStringSubmatch(text, -1)
		if len(examples) < 15 {
			t.Errorf("only %d examples were found", len(examples))
		}
		for _, example := range examples {
			got := readText(strings.NewReplacer("⏎", "\n", `\|`, "|").Replace(example[1]))
			if (got.err != nil) != wantsError {
				t.Errorf("%s gives %v and %v", example[1], got.boards, got.err)
			}
		}
	}
}
