// Command bench times the solver against two baselines. docs/bench.md is its manual.
package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"

	"github.com/max2048/max2048/cmd/internal/bench"
)

func main() {
	runtime.MemProfileRate = 0 // until the timed part
	o, err := parseFlags(os.Args[1:])
	status := 2
	if err == nil {
		err, status = run(o), 1
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(status)
	}
}

func run(o options) error {
	if o.out != "" { // before the wait, not after it
		if err := os.MkdirAll(o.out, 0o777); err != nil {
			return err
		}
	}
	fmt.Print(o.Header())
	measure := compare
	switch {
	case o.deep:
		measure = page("deep.md", "Deep searches", o.Deep)
	case o.threads:
		measure = page("threads.md", "Threads", o.Threads)
	}
	files, err := measure(o)
	for name, text := range files {
		if o.out != "" && err == nil {
			err = os.WriteFile(filepath.Join(o.out, name), []byte(text), 0o666)
		}
	}
	return err
}

func compare(o options) (map[string]string, error) {
	results, err := o.Prepare(os.Stdin)
	if err != nil {
		return nil, err
	}
	if err := profiled(o, results.Measure); err != nil {
		return nil, err
	}
	text, err := results.Text()
	fmt.Print(text)
	if err != nil || o.out == "" {
		return nil, err
	}
	return results.Files(text)
}

func page(name, title string, prepare func(io.Reader) (bench.Page, error)) func(options) (map[string]string, error) {
	return func(o options) (map[string]string, error) {
		measure, err := prepare(os.Stdin)
		if err != nil {
			return nil, err
		}
		var text string
		err = profiled(o, func() (err error) { text, err = measure(); return err })
		if err == nil {
			fmt.Print(text)
		}
		return map[string]string{name: "# " + title + "\n\n" + o.Header() + text}, err
	}
}

// memProfileRate is the number of bytes allocated for each that is sampled.
const memProfileRate = 16 << 10

func profiled(o options, measure func() error) error {
	if o.cpuProfile != "" {
		file, err := os.Create(o.cpuProfile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	if o.memProfile == "" {
		return measure()
	}
	runtime.MemProfileRate = memProfileRate
	if err := measure(); err != nil {
		return err
	}
	runtime.GC() // which brings the profile up to date
	file, err := os.Create(o.memProfile)
	if err != nil {
		return err
	}
	return cmp.Or(pprof.Lookup("allocs").WriteTo(file, 0), file.Close())
}
