package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

//go:embed static
var static embed.FS

// A site is the page's files, by name.
type site map[string][]byte

func build() (site, error) {
	folder, err := os.MkdirTemp("", "max2048-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	solver := filepath.Join(folder, "solver.wasm")
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s", "-o", solver, "github.com/max2048/max2048/cmd/page/wasm")
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("the solver builds only with Go, in a clone of max2048: %w\n%s", err, output)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	installation := os.DirFS(strings.TrimSpace(string(root)))
	runner, err := findRunner(installation)
	if err != nil {
		return nil, err
	}

	files := site{}
	own, _ := fs.Glob(static, "static/*")
	return files, cmp.Or(files.add(static, own...), files.add(os.DirFS(folder), filepath.Base(solver)), files.add(installation, runner))
}

var errNoRunner = errors.New("this Go lacks wasm_exec.js, as Go 1.23 does when the go command has downloaded it (golang/go issue 68024); " +
	"set GOTOOLCHAIN=go1.24.0 or later and run this again, or install Go from https://go.dev/dl")

// findRunner finds the script that runs Go in a browser. It must be from the Go that has built the solver.
func findRunner(installation fs.FS) (string, error) {
	found, _ := fs.Glob(installation, "*/wasm/wasm_exec.js") // in lib; in Go 1.23, in misc
	if len(found) == 0 {
		return "", errNoRunner
	}
	return found[0], nil
}

func (s site) add(from fs.FS, names ...string) error {
	for _, name := range names {
		content, err := fs.ReadFile(from, name)
		if err != nil {
			return err
		}
		if ending := path.Ext(name); ending == ".js" || ending == ".css" {
			content = append(content, "/* "+signature+" */\n"...)
		}
		s[path.Base(name)] = content
	}
	return nil
}

// signature is in the index.html of every release, and at the end of each script and style sheet.
const signature = `<meta name="generator" content="max2048">`

// unsigned holds the start of the SHA-256 of each script and style sheet of release 58bd75e.
var unsigned = []string{
	"6b6ca39d9775b4c2", "e9001938fa3c5452", "dc1a8efe582ef5d3", "73120659cf7f7fde", "53e8b9be4998e5c7", "35ef58f91d7f585e", "62a92d1c54f20ae7", "2bdf5b5fa6e242c3", "8067a307eb2989ff", "34b438c24b04e340",
}

// isOwn reports whether a file is one of this page's, from any release. A link is not.
func isOwn(file string) bool {
	info, err := os.Lstat(file)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	mark := map[string]string{"solver.wasm": "max2048/cmd/internal/page", "wasm_exec.js": "globalThis.Go = class"}[info.Name()]
	content, _ := os.ReadFile(file)
	return bytes.Contains(content, []byte(cmp.Or(mark, signature))) || slices.Contains(unsigned, fmt.Sprintf("%.8x", sha256.Sum256(content)))
}

// write replaces an earlier page. If any file of anyone else's is in the way, it writes nothing.
func (s site) write(folder string) error {
	hasPage := isOwn(filepath.Join(folder, "index.html"))
	for name := range s {
		file := filepath.Join(folder, name)
		if _, err := os.Lstat(file); err == nil && (!hasPage || !isOwn(file)) {
			return fmt.Errorf("-out %s: it holds a %s that is not this page's, and is left as it is", folder, name)
		}
	}
	err := os.MkdirAll(folder, 0o777)
	for name, content := range s {
		if err == nil {
			file := filepath.Join(folder, name)
			_ = os.Remove(file) // The old one may have a second name, by a hard link.
			err = os.WriteFile(file, content, 0o666)
		}
	}
	return err
}

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	if content, ok := s[name]; ok {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	} else {
		http.NotFound(w, r)
	}
}
