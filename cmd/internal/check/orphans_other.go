//go:build unix && !linux

package check

import "syscall"

// Only Linux can follow a process out of its group.

func dieWithParent(*syscall.SysProcAttr) {}

func adoptOrphans() (endThem func()) { return func() {} }
