//go:build !amd64 || purego

package lanes

func routinesFor(string) *routines { return nil }
