package source

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"
)

var (
	javaComment = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)
	publicClass = regexp.MustCompile(`\bpublic\s+(?:final\s+)?class\s+([\pL\d_$]+)`)
)

// java builds a copy of the file, which has the name of its public class, as javac demands.
func java(b build) ([]string, error) {
	text, err := os.ReadFile(b.path)
	if err != nil {
		return nil, err
	}
	name, encoding, classes := "Main", "UTF-8", filepath.Join(b.folder, "classes")
	if found := publicClass.FindSubmatch(javaComment.ReplaceAll(text, nil)); found != nil {
		name = string(found[1])
	}
	if !utf8.Valid(text) { // as with Korean comments from Windows, which javac would refuse
		encoding = "ISO-8859-1"
	}
	compiler, compilerErr := b.find("-version", "javac")
	runner, runnerErr := b.find("-version", "java")
	b.path, err = b.write(name+".java", bytes.TrimPrefix(text, []byte("\ufeff")))
	if err := cmp.Or(compilerErr, runnerErr, err); err != nil {
		return nil, err
	}
	if err := b.run(compiler, "-encoding", encoding, "-d", classes, b.path); err != nil {
		return nil, err
	}

	// The class to run is the one that has main. Its path gives its package.
	var main string
	err = fs.WalkDir(os.DirFS(classes), ".", func(path string, _ fs.DirEntry, err error) error {
		class, _ := os.ReadFile(filepath.Join(classes, path))
		hasMain := bytes.Contains(class, []byte("\x00\x04main")) && bytes.Contains(class, []byte("([Ljava/lang/String;)V"))
		if hasMain && (main == "" || filepath.Base(path) == name+".class") {
			main = strings.ReplaceAll(strings.TrimSuffix(path, ".class"), "/", ".")
		}
		return err
	})
	if err != nil || main == "" {
		return nil, fmt.Errorf("%s has no class with a main method", b.name)
	}
	return []string{runner, "-Xss512m", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", "-cp", classes, main}, nil
}
