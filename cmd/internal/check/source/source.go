// Package source turns what a user names into a command: it builds a source file once,
// and leaves anything else as it is.
package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/max2048/max2048/cmd/internal/cli"
	"github.com/max2048/max2048/cmd/internal/words"
)

// A BuildError holds the compiler's words.
type BuildError struct{ File, Output string }

func (e *BuildError) Error() string { return e.File + " does not build" }

// A build is one source file on its way to a command.
type build struct {
	ctx                context.Context
	name, path, folder string // as it was given, absolute, and a temporary one
	tell               func(words.Text)
}

// StackBytes is the stack that a program should get. The judge's is bounded only by its memory.
const StackBytes = 256 << 20

func (b build) program() string { return filepath.Join(b.folder, "solution.exe") }

// write makes a file in the temporary folder, and returns its path.
func (b build) write(name string, content []byte) (string, error) {
	path := filepath.Join(b.folder, name)
	return path, cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600))
}

// find returns the first of some tools that tells its version. To be in $PATH is not enough,
// as macOS and Windows put stubs there.
func (b build) find(versionFlag string, tools ...string) (string, error) {
	why := "is not in $PATH"
	for _, tool := range tools {
		err := exec.CommandContext(b.ctx, tool, versionFlag).Run()
		if err == nil {
			return tool, nil
		}
		if !errors.Is(err, exec.ErrNotFound) {
			why = fmt.Sprintf("is not installed: the %s in $PATH does not run (%v)", tool, err)
		}
	}
	return "", fmt.Errorf("%s needs %s, which %s", b.name, strings.Join(tools, " or "), why)
}

func (b build) run(tool string, args ...string) error {
	cmd := exec.CommandContext(b.ctx, tool, args...)
	cmd.WaitDelay = time.Second // for a compiler's children, once it is interrupted
	output, err := cmd.CombinedOutput()
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		return cmp.Or[error](b.ctx.Err(), &BuildError{b.name, strings.ReplaceAll(string(output), b.path, b.name)})
	}
	return err
}

// IsSource reports whether a name has the ending of a source file that Command builds.
func IsSource(name string) bool { return languages[strings.ToLower(filepath.Ext(name))] != nil }

// Command returns the command that runs some words. If the first is a source file, it
// is built in the folder, and the others are its arguments. tell is told of anything
// that had to be added to build the file.
func Command(ctx context.Context, args []string, folder string, tell func(words.Text)) ([]string, error) {
	name := args[0]
	language := languages[strings.ToLower(filepath.Ext(name))]
	found, lookErr := exec.LookPath(name)
	info, statErr := os.Stat(name)
	isFile := statErr == nil && info.Mode().IsRegular()
	switch {
	case lookErr == nil && (language == nil || isProgram(found)):
		return args, nil
	case language != nil && isFile:
		path, err := filepath.Abs(name)
		if err != nil {
			return nil, err
		}
		command, err := language(build{ctx, name, path, folder, tell})
		return append(command, args[1:]...), err
	}
	return nil, cannotRun(args, isFile, cmp.Or(lookErr, statErr))
}

// isProgram tells a script or a binary from source that is only marked as executable,
// as every file is on some disks.
func isProgram(path string) bool {
	text, _ := os.ReadFile(path)
	return bytes.HasPrefix(text, []byte("#!")) && runtime.GOOS != "windows" || slices.Contains(text, 0)
}

// cannotRun suggests what the user may have meant.
func cannotRun(args []string, isFile bool, cause error) error {
	local := func(name string) string {
		if _, err := exec.LookPath("./" + name); err == nil && filepath.Base(name) == name {
			return "./" + name
		}
		return name
	}
	instead := func(why, command string) error {
		return fmt.Errorf("cannot run the program: %s; type this instead: max2048 check -- %s", why, strings.TrimSpace(command+" "+cli.ShellWords(args[1:])))
	}
	name, parts := args[0], strings.Fields(args[0])
	switch {
	case isFile && local(name) != name:
		return instead(name+" is in this folder, but not in $PATH", cli.ShellWords([]string{local(name)}))
	case isFile:
		return fmt.Errorf("cannot run the program: %s is not executable, nor a source file that check builds; "+
			"build it yourself, and give the command: max2048 check -- COMMAND", name)
	case len(parts) > 1 && strings.ContainsAny(name, `<>|&;'"$`):
		return instead("there is no shell to read the quoted command", cli.ShellWords([]string{"sh", "-c", name}))
	case len(parts) > 1:
		if _, err := exec.LookPath(parts[0]); err != nil {
			parts[0] = local(parts[0])
		}
		if _, err := exec.LookPath(parts[0]); err == nil {
			return instead("the quotes make the command one word", cli.ShellWords(parts))
		}
	}
	if IsSource(name) {
		return fmt.Errorf("cannot run the program: there is no file %s", name)
	}
	return fmt.Errorf("cannot run the program: %w", cause)
}
