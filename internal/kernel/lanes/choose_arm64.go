//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

func routinesFor(name string) *routines {
	if name == "neon" && cpu.ARM64.HasASIMD {
		return &neon
	}
	return nil
}
