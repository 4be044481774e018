//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

// Available returns the back ends that run here, fastest first.
func Available() []*Backend {
	if cpu.ARM64.HasASIMD {
		return []*Backend{&neon}
	}
	return nil
}
