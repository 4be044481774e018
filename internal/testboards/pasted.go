package testboards

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A PastedReader returns the answers to a file at depth 5, its notes, and an error that starts with a line number.
type PastedReader func(path string) (answers []int, notes string, err error)

// CheckPasted holds a reader to folders of boards as people save them: a folder of the
// project's own, and the shared folder if it is there.
func CheckPasted(t *testing.T, own string, read PastedReader) {
	checkFolder(t, own, read)
	t.Run("shared", func(t *testing.T) { checkFolder(t, Shared(t, "cases/pasted"), read) })
}

// checkFolder reads each file that the table of the folder's README.md lists, and misses none.
func checkFolder(t *testing.T, folder string, read PastedReader) {
	readme, err := os.ReadFile(filepath.Join(folder, "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*.txt"))
	result, checked := "", 0
	for _, row := range regexp.MustCompile(`(?m)^\| (.+?\.txt.) \| (.+?) \|`).FindAllStringSubmatch(string(readme), -1) {
		if row[2] != "the same" {
			result = row[2]
		}
		for _, name := range strings.Split(row[1], ", ") {
			checked++
			path := filepath.Join(folder, strings.Trim(name, "`"))
			if answers, notes, err := read(path); !isListed(result, answers, notes, err) {
				t.Errorf("%s: want %s; got %v, %q and %v", path, result, answers, notes, err)
			}
		}
	}
	if checked == 0 || checked != len(files) {
		t.Errorf("%s: the table lists %d of %d files", folder, checked, len(files))
	}
}

var listedError = regexp.MustCompile(`^(?:, then )?(?:an )?error(?:.* line (\d+))?`)

// isListed holds an outcome to a result such as "16 32", "16, then an error at line 5" or "8, or an error".
func isListed(result string, answers []int, notes string, err error) bool {
	remark := strings.TrimLeft(result, "0123456789 ")
	same := slices.Equal(answers, Numbers(strings.TrimSuffix(result, remark)))
	if line := listedError.FindStringSubmatch(remark); line != nil {
		isAtLine := err != nil && regexp.MustCompile("^"+cmp.Or(line[1], `\d+`)+": ").MatchString(err.Error())
		isRefusedWhole := answers == nil && notes == WholeText && strings.Contains(remark, "then")
		return isAtLine && (same || isRefusedWhole)
	}
	if err != nil {
		return strings.HasPrefix(remark, ", or an error")
	}
	return same && (notes != "" || !strings.Contains(remark, "standard error"))
}

// WholeText is the notes of a reader that gives no answer at all to a text with an error.
const WholeText = "the whole text is refused"
