//go:build !windows

package words

func systemLocale() string { return "" }
