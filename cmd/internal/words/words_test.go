package words

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestArgumentsAreWordedInTheSameLanguage(t *testing.T) {
	message := Phrase{En: "row %d has %s", Ko: "%d행: %s"}.With(2, Count(3, "cell", "칸"))
	if english, korean := message.In(English), message.In(Korean); english != "row 2 has 3 cells" || korean != "2행: 3칸" {
		t.Errorf("%q and %q", english, korean)
	}
}

// A probe notes each argument that a format uses.
type probe struct {
	index int
	used  *[]string
}

func (p probe) Format(_ fmt.State, verb rune) {
	*p.used = append(*p.used, fmt.Sprint(p.index, string(verb)))
}

func argumentsOf(format string) (used []string) {
	var args []any
	for i := range 12 {
		args = append(args, probe{i, &used})
	}
	// With an index in the format, package fmt passes over the arguments that are left.
	_ = fmt.Sprintf(format+"%[13]v", append(args, "")...)
	slices.Sort(used)
	return slices.Compact(used)
}

func TestEveryPhraseHasTheSameArgumentsInKorean(t *testing.T) {
	phrases := 0
	checkLiteral := func(node ast.Node) bool {
		formats := map[string]string{}
		if literal, ok := node.(*ast.CompositeLit); ok {
			for _, element := range literal.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok {
					formats[fmt.Sprint(pair.Key)] = textOf(pair.Value)
				}
			}
		}
		if english, isPhrase := formats["En"]; isPhrase {
			phrases++
			lacksKorean := regexp.MustCompile(`[a-z]{3} [a-z]{3}`).MatchString(english) && !regexp.MustCompile(`\p{Hangul}`).MatchString(formats["Ko"])
			if lacksKorean || !slices.Equal(argumentsOf(english), argumentsOf(formats["Ko"])) {
				t.Errorf("%q is %q in Korean", english, formats["Ko"])
			}
		}
		return true
	}
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if entry.Name() == "words" || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err == nil {
			ast.Inspect(file, checkLiteral)
		}
		return err
	})
	if err != nil || phrases == 0 {
		t.Errorf("%d phrases, and %v", phrases, err)
	}
}

// textOf returns the value of a string literal, or of a sum of them.
func textOf(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return text
	case *ast.BinaryExpr:
		return textOf(e.X) + textOf(e.Y)
	}
	return ""
}
