//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

// Available returns the back ends that run here, fastest first.
func Available() []*Backend {
	// GODEBUG turns features off one by one, so ask for both that are used.
	if cpu.X86.HasAVX && cpu.X86.HasAVX2 {
		return []*Backend{&avx2}
	}
	return nil
}
