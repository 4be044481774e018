package check

import (
	"os/exec"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// newJob puts a process, and all that it starts from now on, in a job. They end
// when the job's handle is closed, as it is when this process exits.
func newJob(process windows.Handle) (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	var pinner runtime.Pinner // its address passes through Go code as a number
	pinner.Pin(limits)
	defer pinner.Unpin()
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)))
	if err == nil {
		err = windows.AssignProcessToJobObject(job, process)
	}
	if err != nil {
		_ = windows.CloseHandle(job)
		return 0, err
	}
	return job, nil
}

// startTree starts a command in a job of its own, which kill ends. Its own
// process group keeps a console's Ctrl-C from it, which would look like a crash.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// These fail if the program has ended already; adoptOrphans covers what it left.
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(cmd.Process.Pid))
	if err != nil {
		return func() {}, nil
	}
	defer func() { _ = windows.CloseHandle(process) }()
	job, err := newJob(process)
	if err != nil {
		return func() {}, nil
	}
	return func() { endJob(job) }, nil
}

// endJob also waits for the processes, which keep their files in use until they have gone.
func endJob(job windows.Handle) {
	defer func() { _ = windows.CloseHandle(job) }()
	_ = windows.TerminateJobObject(job, 1)
	accounts := new(struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		_      [4]int64
		_      [2]uint32
		active uint32
		_      uint32
	})
	var pinner runtime.Pinner
	pinner.Pin(accounts)
	defer pinner.Unpin()
	for range 500 {
		err := windows.QueryInformationJobObject(job, windows.JobObjectBasicAccountingInformation,
			uintptr(unsafe.Pointer(accounts)), uint32(unsafe.Sizeof(*accounts)), nil)
		if err != nil || accounts.active == 0 {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func prepareTrees() {}

// adoptOrphans puts this process in a job, so that no descendant outlives it.
func adoptOrphans() (endThem func()) {
	_, _ = newJob(windows.CurrentProcess())
	return func() {}
}
