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
)

// A BuildError holds the compiler's words.
type BuildError struct{ File, Output string }

func (e *BuildError) Error() string { return e.File + " does not build" }

// A build is one source file on its way to a command.
type build struct {
	ctx                context.Context
	name, path, folder string // as it was given, absolute, and a temporary one
}

var languages = map[string]func(b build) ([]string, error){
	".c":   func(b build) ([]string, error) { return b.native([]string{"gcc", "clang", "cc"}, "-lm") },
	".cpp": cpp, ".cc": cpp, ".cxx": cpp,
	".go": func(b build) ([]string, error) {
		_, err := b.run([]string{"go"}, "build", "-o", b.program(), b.path)
		return []string{b.program()}, err
	},
	".py": func(b build) ([]string, error) {
		const check = `import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")`
		python, err := b.run([]string{"python3", "python"}, "-c", check, b.path)
		return []string{python, "-B", b.path}, err
	},
	".js": func(b build) ([]string, error) {
		node, err := b.run([]string{"node", "nodejs"}, "--check", b.path)
		return []string{node, b.path}, err
	},
	".java": java,
}

func cpp(b build) ([]string, error) {
	return b.native([]string{"g++", "clang++", "c++"}, "-std=gnu++17")
}

// native defines ONLINE_JUDGE, behind which many programs hide their test file.
func (b build) native(compilers []string, flag string) ([]string, error) {
	_, err := b.run(compilers, "-O2", "-DONLINE_JUDGE", "-o", b.program(), b.path, flag)
	return []string{b.program()}, err
}

func (b build) program() string { return filepath.Join(b.folder, "solution.exe") }

// find returns the first of some tools that is installed.
func (b build) find(tools ...string) (string, error) {
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err == nil {
			return tool, nil
		}
	}
	return "", fmt.Errorf("%s needs %s, which is not in $PATH", b.name, strings.Join(tools, " or "))
}

// run runs the first of some tools that is installed, and returns its name.
func (b build) run(tools []string, args ...string) (string, error) {
	tool, err := b.find(tools...)
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(b.ctx, tool, args...)
	cmd.WaitDelay = time.Second // for a compiler's children, once it is interrupted
	output, err := cmd.CombinedOutput()
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		return "", cmp.Or[error](b.ctx.Err(), &BuildError{b.name, strings.ReplaceAll(string(output), b.path, b.name)})
	}
	return tool, err
}

// Command returns the command that runs some words. If the first is a source file, it
// is built in the folder, and the others are its arguments.
func Command(ctx context.Context, words []string, folder string) ([]string, error) {
	name := words[0]
	language := languages[strings.ToLower(filepath.Ext(name))]
	found, lookErr := exec.LookPath(name)
	info, statErr := os.Stat(name)
	isFile := statErr == nil && info.Mode().IsRegular()
	switch {
	case lookErr == nil && (language == nil || isProgram(found)):
		return words, nil
	case language != nil && isFile:
		path, err := filepath.Abs(name)
		if err != nil {
			return nil, err
		}
		command, err := language(build{ctx, name, path, folder})
		return append(command, words[1:]...), err
	}
	return nil, cannotRun(words, isFile, cmp.Or(lookErr, statErr))
}

// isProgram tells a script or a binary from source that is only marked as executable,
// as every file is on some disks.
func isProgram(path string) bool {
	text, _ := os.ReadFile(path)
	return bytes.HasPrefix(text, []byte("#!")) && runtime.GOOS != "windows" || slices.Contains(text, 0)
}

// cannotRun suggests what the user may have meant.
func cannotRun(words []string, isFile bool, cause error) error {
	local := func(name string) string {
		if _, err := exec.LookPath("./" + name); err == nil && filepath.Base(name) == name {
			return "./" + name
		}
		return name
	}
	instead := func(why, command string) error {
		return fmt.Errorf("cannot run the program: %s; type this instead: max2048 check -- %s", why, strings.TrimSpace(command+" "+ShellWords(words[1:])))
	}
	name, parts := words[0], strings.Fields(words[0])
	switch {
	case isFile && local(name) != name:
		return instead(name+" is in this folder, but not in $PATH", ShellWords([]string{local(name)}))
	case !isFile && len(parts) > 1 && strings.ContainsAny(name, `<>|&;'"$`):
		return instead("there is no shell to read the quoted command", ShellWords([]string{"sh", "-c", name}))
	case !isFile && len(parts) > 1:
		if _, err := exec.LookPath(parts[0]); err != nil {
			parts[0] = local(parts[0])
		}
		if _, err := exec.LookPath(parts[0]); err == nil {
			return instead("the quotes make the command one word", ShellWords(parts))
		}
	}
	if !isFile && languages[strings.ToLower(filepath.Ext(name))] != nil {
		return fmt.Errorf("cannot run the program: there is no file %s", name)
	}
	return fmt.Errorf("cannot run the program: %w", cause)
}
