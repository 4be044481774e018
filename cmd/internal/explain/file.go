package explain

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/max2048/max2048/cmd/internal/cli"
)

// CheckTarget refuses to let a picture replace an input, or any file whose name
// does not say that it is a picture: that is most likely an input put in the wrong place.
func CheckTarget(path string, inputs []string, stdin *os.File) error {
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return nil // there is nothing to lose, and writing will report what is wrong
	}
	same := func(input os.FileInfo, err error) bool { return err == nil && os.SameFile(input, target) }
	isInput := same(stdin.Stat())
	for _, name := range inputs {
		isInput = isInput || same(os.Stat(name))
	}
	switch {
	case isInput:
		return fmt.Errorf("--svg %s: that is an input file, and is left as it is", path)
	case target.Size() > 0 && !strings.EqualFold(filepath.Ext(path), ".svg"):
		return fmt.Errorf("--svg %s: that file exists and is no .svg, so it is left as it is", path)
	}
	return nil
}

// replaceFile writes beside a file and then renames, so that a failed write leaves it as
// it was. A link is followed, permissions are kept, and a device is written as it is.
func replaceFile(path string, content io.Reader) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	exists := err == nil
	if exists && (!old.Mode().IsRegular() || old.Mode()&0o200 == 0) { // a read-only file refuses here
		return writeFile(path, os.O_TRUNC, content)
	}
	draft := filepath.Join(filepath.Dir(path), fmt.Sprint(".max2048-", rand.Uint64()))
	defer cli.TrackTemporary(draft)()
	err = writeFile(draft, os.O_CREATE|os.O_EXCL, content)
	if err == nil && exists {
		err = os.Chmod(draft, old.Mode())
	}
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // without the draft's name
	}
	return os.Rename(draft, path)
}

func writeFile(path string, flags int, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return cmp.Or(err, file.Close())
}
