package main

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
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
	runner, _ := fs.Glob(os.DirFS(strings.TrimSpace(string(root))), "*/wasm/wasm_exec.js") // in lib; in Go 1.23, misc
	if len(runner) == 0 {
		return nil, fmt.Errorf("this installation of Go lacks lib/wasm/wasm_exec.js: %s", root)
	}

	files := site{}
	own, _ := fs.Glob(static, "static/*")
	return files, cmp.Or(files.add(static, own...), files.add(os.DirFS(folder), filepath.Base(solver)),
		files.add(os.DirFS(strings.TrimSpace(string(root))), runner[0]))
}

func (s site) add(from fs.FS, names ...string) (err error) {
	for _, name := range names {
		if s[path.Base(name)], err = fs.ReadFile(from, name); err != nil {
			return err
		}
	}
	return nil
}

// signature is in the index.html of every release.
const signature = `<meta name="generator" content="max2048">`

// write replaces an earlier page, but no file of anyone else's.
func (s site) write(folder string) error {
	if index, _ := os.ReadFile(filepath.Join(folder, "index.html")); !bytes.Contains(index, []byte(signature)) {
		for name := range s {
			if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
				return fmt.Errorf("-out %s: it holds a %s that is not this page's, and is left as it is", folder, name)
			}
		}
	}
	err := os.MkdirAll(folder, 0o777)
	for name, content := range s {
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), content, 0o666)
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
