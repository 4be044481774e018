//go:build unix

package main

import (
	"errors"

	"golang.org/x/sys/unix"
)

func isClosedPipe(err error) bool { return errors.Is(err, unix.EPIPE) }

// hasOutputLostItsReader reports whether standard output is a pipe or a socket whose other
// end is closed. Linux says POLLERR for such a pipe, and POLLHUP for such a socket. macOS
// and the BSDs say POLLHUP for both, but macOS only if some event is asked for.
func hasOutputLostItsReader() bool {
	output := []unix.PollFd{{Fd: int32(unix.Stdout), Events: unix.POLLOUT}}
	_, err := unix.Poll(output, 0)
	return err == nil && output[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
}
