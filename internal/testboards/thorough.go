package testboards

import (
	"os"
	"testing"
)

// IsThorough reports whether the tests should run all their cases, as they do in CI.
// Otherwise the slow tests run a sample.
func IsThorough() bool { return os.Getenv("MAX2048_THOROUGH") != "" && !testing.Short() }

// NeedsThoroughRun skips a test unless the run is thorough.
func NeedsThoroughRun(t *testing.T) {
	t.Helper()
	if !IsThorough() {
		t.Skip("slow; set MAX2048_THOROUGH=1 to run it")
	}
}

// IsSampled reports whether the case with some index should run: every case in a thorough
// run, and otherwise one case in each step.
func IsSampled(index, step int) bool { return IsThorough() || index%step == 0 }
