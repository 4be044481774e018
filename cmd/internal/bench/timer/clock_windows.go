package timer

import (
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel32       = syscall.NewLazyDLL("kernel32.dll")
	counter        = kernel32.NewProc("QueryPerformanceCounter")
	ticksPerSecond = read(kernel32.NewProc("QueryPerformanceFrequency"))
	origin         = read(counter)
)

func read(query *syscall.LazyProc) (value int64) {
	_, _, _ = query.Call(uintptr(unsafe.Pointer(&value))) // Neither query can fail since Windows XP.
	return value
}

// Now reads a clock that is fine enough for samples of under a millisecond. On Windows,
// time.Now moves in steps of up to 16 ms.
func Now() time.Duration {
	seconds := float64(read(counter)-origin) / float64(ticksPerSecond)
	return time.Duration(seconds * float64(time.Second))
}
