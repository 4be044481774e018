//go:build !windows

package timer

import "time"

var origin = time.Now()

// Now reads a clock that is fine enough for samples of under a millisecond.
func Now() time.Duration { return time.Since(origin) }
