package source

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/max2048/max2048/cmd/internal/words"
)

// languages gives, by a file's ending, how to build it and the command that runs it. The
// flags are the judge's. Many programs hide their test file behind ONLINE_JUDGE or BOJ.
var languages = map[string]func(b build) ([]string, error){
	".c":   c,
	".cpp": cpp, ".cc": cpp, ".cxx": cpp,
	".go": golang, ".java": java, ".js": node, ".py": python,
}

var (
	//go:embed stdc++.h
	everyHeader []byte
	//go:embed linux.cjs
	asOnLinux []byte
)

// An attempt is some flags for a compiler, and what the user must be told if only those flags build the program.
type attempt struct {
	flags []string
	note  words.Text
}

var (
	// Newer compilers refuse these old habits of C, of which the judge's only warns.
	oldC = attempt{
		flags: []string{
			"-std=gnu99", "-fpermissive", "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
			"-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types",
		},
		note: words.Phrase{
			En: "It did not build at first, so check added -fpermissive, which accepts what older compilers only warn of.",
			Ko: "처음에는 빌드되지 않아 -fpermissive를 덧붙였습니다. 예전 컴파일러가 경고만 하던 코드를 받아 주는 옵션입니다.",
		},
	}
	// The headers of older C++ libraries bring these in.
	onceIncluded = []string{"array", "cstdint", "limits", "tuple", "utility"}
	addedHeaders = words.Phrase{
		En: "It did not build at first, so check added <%s>, which older compilers bring in by themselves.",
		Ko: "처음에는 빌드되지 않아 <%s>를 덧붙였습니다. 예전 컴파일러는 이 헤더를 저절로 포함합니다.",
	}.With(strings.Join(onceIncluded, ">, <"))
)

func c(b build) ([]string, error) {
	return b.firstThatBuilds([]string{"gcc", "clang", "cc"}, []attempt{{flags: []string{"-std=gnu99"}}, oldC})
}

// cpp tries each of the judge's standards, and then the newer two with more headers.
func cpp(b build) ([]string, error) {
	if _, err := b.write(filepath.Join("bits", "stdc++.h"), everyHeader); err != nil {
		return nil, err
	}
	var attempts []attempt
	for _, standard := range []string{"17", "2a", "14", "11"} { // Older compilers know 20 only as 2a.
		attempts = append(attempts, attempt{flags: []string{"-std=gnu++" + standard, "-idirafter", b.folder}})
	}
	for _, plain := range attempts[:2] {
		flags := slices.Clone(plain.flags)
		for _, header := range onceIncluded {
			flags = append(flags, "-include", header)
		}
		attempts = append(attempts, attempt{flags, addedHeaders})
	}
	return b.firstThatBuilds([]string{"g++", "clang++", "c++"}, attempts)
}

// firstThatBuilds reports the errors of the first attempt if none builds.
func (b build) firstThatBuilds(compilers []string, attempts []attempt) (command []string, firstErr error) {
	for _, a := range attempts {
		command, err := b.native(compilers, slices.Clone(a.flags)...)
		if failed := new(BuildError); errors.As(err, &failed) {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		if err == nil && a.note != nil {
			b.tell(a.note)
		}
		return command, err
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
