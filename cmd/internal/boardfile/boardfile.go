// Package boardfile opens files of boards, and saves test cases.
package boardfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"github.com/max2048/max2048/cmd/internal/boardtext"
)

// Read yields the boards of the named files in turn, and ends with the first
// error, which reads "FILE:LINE: cause". The name "-", or none, stands for
// stdin. note is told of each doubtful reading, and of the labels that were passed over.
func Read(names []string, stdin io.Reader, depth int, note func(string)) iter.Seq2[[][]int, error] {
	if len(names) == 0 {
		names = []string{"-"}
	}
	return func(yield func([][]int, error) bool) {
		for _, name := range names {
			if !readFile(name, stdin, depth, note, yield) {
				return
			}
		}
	}
}

func readFile(name string, input io.Reader, depth int, note func(string), yield func([][]int, error) bool) bool {
	if name == "-" {
		name = "stdin"
	} else {
		file, err := os.Open(name)
		if err != nil {
			yield(nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err)))
			return false
		}
		defer file.Close()
		input = file
	}
	reader := boardtext.NewReader(input, depth, func(doubt string) { note(name + ":" + doubt) })
	for {
		switch grid, err := reader.Next(); {
		case errors.Is(err, io.EOF):
			if reader.Labels() > 0 {
				note(fmt.Sprintf("%s: passed over %s", name, boardtext.Plural(reader.Labels(), "label")))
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

// SaveCase writes a board as NAME.in and its answer as NAME.out, in a folder that
// it makes if need be. If either exists it changes nothing, and returns an fs.ErrExist.
func SaveCase(folder, name string, grid [][]int, answer int) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	base := filepath.Join(folder, name)
	if err := createFile(base+".in", boardtext.Format(grid)); err != nil {
		return err
	}
	if err := createFile(base+".out", fmt.Sprintln(answer)); err != nil {
		return errors.Join(err, os.Remove(base+".in"))
	}
	return nil
}

func createFile(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s: %w, and is left as it is", path, fs.ErrExist)
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
