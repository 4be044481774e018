//go:build unix

package check

import (
	"errors"
	"os/exec"
	"syscall"
)

// startTree starts a command in a process group of its own, which kill ends.
// That also keeps a terminal's Ctrl-C from it, which would look like a crash.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() { endGroup(cmd.Process.Pid) }, nil
}

func endGroup(group int) {
	_ = syscall.Kill(-group, syscall.SIGKILL) // it may be empty already
	for err := error(nil); err == nil || errors.Is(err, syscall.EINTR); {
		_, err = syscall.Wait4(-group, nil, 0, nil) // for those that were adopted
	}
}
