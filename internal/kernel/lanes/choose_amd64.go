//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

func routinesFor(name string) *routines {
	// GODEBUG turns features off one by one, so ask for both that are used.
	if name == "avx2" && cpu.X86.HasAVX && cpu.X86.HasAVX2 {
		return &avx2
	}
	return nil
}
