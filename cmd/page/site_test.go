package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheDownloadIsUnder2MB(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the solver for WebAssembly")
	}
	files, err := build()
	if errors.Is(err, errNoRunner) {
		t.Skip(err)
	}
	if err != nil || !bytes.HasPrefix(files["solver.wasm"], []byte("\x00asm")) || !bytes.Contains(files["index.html"], []byte(signature)) {
		t.Fatal("the page is not whole:", err)
	}
	folder := t.TempDir()
	if err := cmp.Or(files.write(folder), files.write(folder)); err != nil {
		t.Error("the page does not replace itself:", err)
	}
	var compressed bytes.Buffer
	for _, content := range files {
		w := gzip.NewWriter(&compressed)
		if _, err := w.Write(content); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
	}
	t.Log(compressed.Len(), "bytes")
	if compressed.Len() >= 2e6 {
		t.Fail()
	}
}

func TestOnlyAnEarlierPageIsReplaced(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "folder")
	holds := func(name, want string) {
		t.Helper()
		if got, err := os.ReadFile(filepath.Join(folder, name)); string(got) != want {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}
	for _, style := range []string{"first" + signature, "second" + signature} {
		if err := (site{"index.html": []byte(signature), "style.css": []byte(style)}).write(folder); err != nil {
			t.Fatal(err)
		}
		holds("style.css", style)
	}
	if err := os.WriteFile(filepath.Join(folder, "index.html"), []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	if (site{"index.html": []byte(signature), "style.css": nil}).write(folder) == nil {
		t.Error("someone else's page was replaced")
	}
	holds("index.html", "mine")
	holds("style.css", "second"+signature)
}

func TestOtherFilesBesideAnEarlierPageStay(t *testing.T) {
	for kind, place := range map[string]func(from, to string) error{"moved": os.Rename, "linked": os.Symlink} {
		folder, theirs := t.TempDir(), filepath.Join(t.TempDir(), "theirs")
		page, content := site{"index.html": []byte(signature), "main.js": []byte(signature)}, "mine"
		if kind == "linked" {
			content += signature
		}
		main := filepath.Join(folder, "main.js")
		if err := cmp.Or(page.write(folder), os.WriteFile(theirs, []byte(content), 0o666), os.Remove(main), place(theirs, main)); err != nil {
			t.Skip(err)
		}
		err := page.write(folder)
		if got, _ := os.ReadFile(main); err == nil || string(got) != content {
			t.Errorf("a file that was %s holds %q, after %v", kind, got, err)
		}
	}
}

func TestOnlyThePageIsServed(t *testing.T) {
	for path, want := range map[string]int{"/": http.StatusOK, "/site.go": http.StatusNotFound, "/../go.mod": http.StatusNotFound} {
		got := httptest.NewRecorder()
		(site{"index.html": nil}).ServeHTTP(got, httptest.NewRequest(http.MethodGet, path, nil))
		if got.Code != want {
			t.Errorf("%s: status %d", path, got.Code)
		}
	}
}

func TestAGoWithoutItsRunnerGetsTheWayOut(t *testing.T) {
	if _, err := findRunner(fstest.MapFS{"bin/go": {}}); err == nil || !strings.Contains(err.Error(), "GOTOOLCHAIN=go1.24.0") {
		t.Error(err)
	}
	if name, err := findRunner(fstest.MapFS{"misc/wasm/wasm_exec.js": {}}); err != nil || name != "misc/wasm/wasm_exec.js" {
		t.Error(name, err)
	}
}
