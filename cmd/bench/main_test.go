package main

import (
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"bench": main}) }

// Drawing these boards allocates far more than is needed to be sampled.
func TestTheMemoryProfileHoldsOnlyTheTimedPart(t *testing.T) {
	t.Setenv("GOMAXPROCS", "1") // on each core, the first allocation after a change of rate is sampled
	path := filepath.Join(t.TempDir(), "mem.prof")
	out, err := exec.Command("bench", "-sizes", "20", "-families", "single", "-count", "1000", "-depth", "2", "-repeats", "1", "-memprofile", path).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	profile, err := io.ReadAll(unzipped)
	if names := string(profile); err != nil || !strings.Contains(names, "Measure") || strings.Contains(names, "family.Build") {
		t.Errorf("the profile must name Measure, and not family.Build: %v", err)
	}
}
