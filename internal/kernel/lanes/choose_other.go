//go:build (!amd64 && !arm64) || purego

package lanes

// Available returns the back ends that run here, which are none.
func Available() []*Backend { return nil }
