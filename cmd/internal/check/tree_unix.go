//go:build unix

package check

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"

	"github.com/max2048/max2048/cmd/internal/check/source"
)

// groups holds the process groups of the runs in progress.
var groups = struct {
	sync.Mutex
	running map[int]bool
}{running: map[int]bool{}}

// prepareTrees lets programs inherit a deep stack, and has Ctrl-Z stop them too: a terminal
// sends that only to our own process group.
var prepareTrees = sync.OnceFunc(func() {
	var stack syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &stack) == nil {
		stack.Cur = min(source.StackBytes, stack.Max)
		_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &stack) // Few programs need it.
	}

	stops, continues := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(stops, syscall.SIGTSTP)
	signalGroups := func(s syscall.Signal) {
		for group := range groups.running {
			_ = syscall.Kill(-group, s)
		}
	}
	go func() {
		for range stops {
			groups.Lock()
			signalGroups(syscall.SIGSTOP)
			signal.Notify(continues, syscall.SIGCONT)
			_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
			<-continues
			signal.Stop(continues)
			signalGroups(syscall.SIGCONT)
			groups.Unlock()
		}
	}()
})

// startTree starts a command in a process group of its own, which kill ends.
// The group also keeps a terminal's Ctrl-C from the command, where it would look like a crash.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	groups.Lock()
	defer groups.Unlock()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	groups.running[cmd.Process.Pid] = true
	return func() { endGroup(cmd.Process.Pid) }, nil
}

func endGroup(group int) {
	groups.Lock()
	delete(groups.running, group)
	groups.Unlock()
	_ = syscall.Kill(-group, syscall.SIGKILL) // it may be empty already
	for err := error(nil); err == nil || errors.Is(err, syscall.EINTR); {
		_, err = syscall.Wait4(-group, nil, 0, nil) // for those that were adopted
	}
}
