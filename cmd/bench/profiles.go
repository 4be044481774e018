package main

import (
	"cmp"
	"os"
	"runtime"
	"runtime/pprof"
	"time"

	"github.com/max2048/max2048/cmd/internal/bench"
	"github.com/max2048/max2048/cmd/internal/cli"
)

// profileTime is how long a CPU profile runs each kernel, which gives about 600 samples.
const profileTime = 6 * time.Second

// memProfileRate is the number of bytes allocated for each that is sampled.
const memProfileRate = 16 << 10

// withCPUProfile does some work. If a CPU profile was asked for, it writes one, and returns
// what the profile shows.
func (o options) withCPUProfile(work func() error) (string, error) {
	if o.cpuProfile == "" {
		return "", work()
	}
	profile, err := bench.Profile(work)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(o.cpuProfile, profile, 0o666); err != nil {
		return "", err
	}
	shares, err := o.Shares(profile)
	command := cli.ShellWords([]string{"go", "tool", "pprof", "-top", "-tagfocus", "kernel=" + string(o.Kernels[0]), o.cpuProfile})
	return "\n" + shares + "To go on:\n\n    " + command + "\n", err
}

// withMemProfile does some work, and writes a profile of its allocations if one was asked for.
func (o options) withMemProfile(work func() error) error {
	if o.memProfile == "" {
		return work()
	}
	runtime.MemProfileRate = memProfileRate
	if err := work(); err != nil {
		return err
	}
	runtime.GC() // which brings the profile up to date
	file, err := os.Create(o.memProfile)
	if err != nil {
		return err
	}
	return cmp.Or(pprof.Lookup("allocs").WriteTo(file, 0), file.Close())
}
