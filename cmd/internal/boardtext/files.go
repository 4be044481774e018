package boardtext

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/max2048/max2048/cmd/internal/words"
)

// Files says what to read boards from.
type Files struct {
	Names []string // The name "-", or none, stands for Stdin.
	Stdin io.Reader
	Depth int // The boards will be solved at this depth.
	// Note, if set, is told how many labels were passed over in each file.
	Note func(string)
	// BeforeWait, if set, is called before anything that may wait for input.
	BeforeWait func()
}

// Boards yields the boards of the files in turn, and ends with the first error, which
// reads "FILE:LINE: cause".
func (f Files) Boards(yield func([][]int, error) bool) {
	if len(f.Names) == 0 {
		f.Names = []string{"-"}
	}
	if f.Note == nil {
		f.Note = func(string) {}
	}
	if f.BeforeWait == nil {
		f.BeforeWait = func() {}
	}
	for _, name := range f.Names {
		if !f.read(name, yield) {
			return
		}
	}
}

// ExpandFolders puts the .in files of each folder in its place, in the order of their names.
func ExpandFolders(names []string) (files []string, err error) {
	for _, name := range names {
		if info, err := os.Stat(name); err != nil || !info.IsDir() || name == "-" {
			files = append(files, name)
			continue
		}
		entries, err := os.ReadDir(name)
		before := len(files)
		for _, entry := range entries {
			// macOS leaves a hidden ._NAME.in beside each file in an archive.
			isHiddenTwin := strings.HasPrefix(entry.Name(), "._")
			isInput := !entry.IsDir() && strings.EqualFold(filepath.Ext(entry.Name()), ".in")
			if isInput && !isHiddenTwin {
				files = append(files, filepath.Join(name, entry.Name()))
			}
		}
		if err != nil || len(files) == before {
			return nil, cmp.Or(err, fmt.Errorf("%s: the folder has no .in file", name))
		}
	}
	return files, nil
}

// WarnBeforeRead returns a reader that calls a function before each read of another.
func WarnBeforeRead(input io.Reader, warn func()) io.Reader { return warningReader{input, warn} }

type warningReader struct {
	input io.Reader
	warn  func()
}

func (r warningReader) Read(into []byte) (int, error) {
	r.warn()
	return r.input.Read(into)
}

func (f Files) read(name string, yield func([][]int, error) bool) bool {
	input := f.Stdin
	if name == "-" {
		name = "stdin"
	} else {
		f.BeforeWait() // To open a named pipe waits for its writer.
		file, err := os.Open(name)
		if err != nil {
			yield(nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err)))
			return false
		}
		defer file.Close()
		input = file
	}
	reader := NewReader(WarnBeforeRead(input, f.BeforeWait), f.Depth)
	for {
		switch grid, err := reader.Next(); {
		case errors.Is(err, io.EOF):
			if reader.Labels() > 0 {
				f.Note(fmt.Sprintf("%s: passed over %s", name, words.Plural(reader.Labels(), "label")))
			}
			return true
		case err != nil:
			yield(nil, fmt.Errorf("%s:%w", name, err))
			return false
		case !yield(grid, nil):
			return false
		}
	}
}
