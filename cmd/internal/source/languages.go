package source

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// languages gives, by a file's ending, how to build it and the command that runs it. The
// flags are the judge's. Many programs hide their test file behind ONLINE_JUDGE or BOJ.
var languages = map[string]func(b build) ([]string, error){
	".c":   func(b build) ([]string, error) { return b.native([]string{"gcc", "clang", "cc"}, "-std=gnu99") },
	".cpp": cpp, ".cc": cpp, ".cxx": cpp,
	".go": golang, ".java": java, ".js": node, ".py": python,
}

var (
	//go:embed stdc++.h
	everyHeader []byte
	//go:embed linux.cjs
	asOnLinux []byte
)

// cpp tries each of the judge's standards, and reports the errors under its default.
func cpp(b build) (command []string, firstErr error) {
	if _, err := b.write(filepath.Join("bits", "stdc++.h"), everyHeader); err != nil {
		return nil, err
	}
	for _, standard := range []string{"17", "2a", "14", "11"} { // Older compilers know 20 only as 2a.
		command, err := b.native([]string{"g++", "clang++", "c++"}, "-std=gnu++"+standard, "-idirafter", b.folder)
		if failed := new(BuildError); !errors.As(err, &failed) {
			return command, err
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return nil, firstErr
}

func (b build) native(compilers []string, flags ...string) ([]string, error) {
	compiler, err := b.find("--version", compilers...)
	if err != nil {
		return nil, err
	}
	if runtime.GOOS == "windows" && compiler == compilers[0] { // There the linker sets the stack.
		flags = append(flags, fmt.Sprint("-Wl,--stack,", StackBytes))
	}
	return []string{b.program()}, b.run(compiler, append(flags, "-O2", "-DONLINE_JUDGE", "-DBOJ", "-o", b.program(), b.path, "-lm")...)
}

func golang(b build) ([]string, error) {
	tool, err := b.find("version", "go")
	if err != nil {
		return nil, err
	}
	return []string{b.program()}, b.run(tool, "build", "-o", b.program(), b.path)
}

func python(b build) ([]string, error) {
	const check = `import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")`
	tool, err := b.find("--version", "python3", "python", "py")
	if err != nil {
		return nil, err
	}
	return []string{tool, "-B", b.path}, b.run(tool, "-c", check, b.path)
}

// node runs a copy whose ending makes it CommonJS, whatever a package.json beside it says.
func node(b build) ([]string, error) {
	tool, findErr := b.find("--version", "node", "nodejs")
	text, readErr := os.ReadFile(b.path)
	prelude, preludeErr := b.write("prelude.cjs", asOnLinux)
	path, copyErr := b.write(filepath.Base(b.path)+".cjs", text)
	if err := cmp.Or(findErr, readErr, preludeErr, copyErr); err != nil {
		return nil, err
	}
	b.path = path
	return []string{tool, "--stack-size=65536", "--require", prelude, path}, b.run(tool, "--check", path)
}
