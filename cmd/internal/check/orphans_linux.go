package check

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// adoptOrphans makes this process the parent of any descendant that loses its
// own, so that even one that left its process group can be found and ended.
func adoptOrphans() (endThem func()) {
	inherited := children() // as from a shell that ran us with exec
	if unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != nil {
		return func() {}
	}
	return func() {
		for more := true; more; {
			more = false
			for pid := range children() {
				if !inherited[pid] && syscall.Kill(pid, syscall.SIGKILL) == nil {
					_, _ = syscall.Wait4(pid, nil, 0, nil) // whose children are then ours
					more = true
				}
			}
		}
	}
}

func children() map[int]bool {
	found := map[int]bool{}
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path) // "PID (NAME) STATE PARENT …", unless it has just gone
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		if err == nil && len(fields) > 1 && fields[1] == strconv.Itoa(os.Getpid()) {
			found[pid] = true
		}
	}
	return found
}
