//go:build (!amd64 && !arm64) || purego

package lanes

func routinesFor(string) *routines { return nil }
