package boardtext

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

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
