package boardtext

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strconv"
)

// Files yields the boards of the named files in turn, and ends with the first
// error, which reads "FILE:LINE: cause". The name "-", or none, stands for
// stdin. note is told of the labels that were passed over in each file.
func Files(names []string, stdin io.Reader, note func(string)) iter.Seq2[[][]int, error] {
	if len(names) == 0 {
		names = []string{"-"}
	}
	return func(yield func([][]int, error) bool) {
		for _, name := range names {
			if !readFile(name, stdin, note, yield) {
				return
			}
		}
	}
}

func readFile(name string, input io.Reader, note func(string), yield func([][]int, error) bool) bool {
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
	for reader := NewReader(input); ; {
		switch grid, err := reader.Next(); {
		case errors.Is(err, io.EOF):
			if reader.Labels() > 0 {
				note(fmt.Sprintf("%s: passed over %s", name, plural(reader.Labels(), "label")))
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

// Format writes a board in the judge's format.
func Format(grid [][]int) string {
	text := append(strconv.AppendInt(nil, int64(len(grid)), 10), '\n')
	for _, row := range grid {
		for _, tile := range row {
			text = append(strconv.AppendInt(text, int64(tile), 10), ' ')
		}
		text[len(text)-1] = '\n'
	}
	return string(text)
}

// SaveCase writes a board as NAME.in and its answer as NAME.out, in a folder that
// it makes if need be. If either exists it changes nothing, and returns an fs.ErrExist.
func SaveCase(folder, name string, grid [][]int, answer int) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	base := filepath.Join(folder, name)
	if err := createFile(base+".in", Format(grid)); err != nil {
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
