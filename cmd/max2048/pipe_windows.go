package main

import (
	"errors"

	"golang.org/x/sys/windows"
)

func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}

// hasOutputLostItsReader cannot tell here. The next write does.
func hasOutputLostItsReader() bool { return false }
