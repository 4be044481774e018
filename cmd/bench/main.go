// Command bench times and profiles the solver. docs/bench.md is its manual.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"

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

// files holds a report's files by name.
type files = map[string]string

func run(o options) error {
	if err := checkOutputs(o); err != nil {
		return err
	}
	fmt.Print(o.Header())
	measure := compareWithBaselines
	switch {
	case o.base != "":
		measure = compareWithRevision
	case o.deep:
		measure = page("deep.md", "Deep searches", o.Deep)
	case o.threads:
		measure = page("threads.md", "Threads", o.Threads)
	}
	report, err := measure(o)
	if err != nil || o.out == "" {
		return err
	}
	for name, text := range report {
		if err := os.WriteFile(filepath.Join(o.out, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// checkOutputs finds a missing folder before the wait, and not after it.
func checkOutputs(o options) error {
	if o.out != "" {
		if err := os.MkdirAll(o.out, 0o777); err != nil {
			return err
		}
	}
	for _, profile := range []string{o.cpuProfile, o.memProfile} {
		if _, err := os.Stat(filepath.Dir(profile)); err != nil {
			return fmt.Errorf("cannot write %s: %w", profile, err)
		}
	}
	return nil
}

func compareWithBaselines(o options) (files, error) {
	results, err := o.Prepare(os.Stdin)
	if err != nil {
		return nil, err
	}
	if err := o.withMemProfile(results.Measure); err != nil {
		return nil, err
	}
	if o.rows {
		fmt.Print(results.RowTable())
	}
	fmt.Print(results.Summary(), results.Verdict())

	if o.cpuProfile != "" {
		shares, err := o.withCPUProfile(func() error { return results.RunKernels(profileTime) })
		if err != nil {
			return nil, err
		}
		fmt.Print(shares)
	}
	if o.out == "" {
		return nil, nil
	}
	return results.Files()
}

func compareWithRevision(o options) (files, error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM) // to remove the builds
	defer stop()
	text, err := o.Against(ctx, o.base, os.Stdin)
	fmt.Print(text)
	return files{"base.md": "# Two versions\n\n" + o.Header() + text}, err
}

func page(name, title string, prepare func(io.Reader) (bench.Page, error)) func(options) (files, error) {
	return func(o options) (files, error) {
		measure, err := prepare(os.Stdin)
		if err != nil {
			return nil, err
		}
		var text string
		shares, err := o.withCPUProfile(func() error {
			return o.withMemProfile(func() (err error) {
				text, err = measure()
				return err
			})
		})
		if err != nil {
			return nil, err
		}
		fmt.Print(text, shares)
		return files{name: "# " + title + "\n\n" + o.Header() + text}, nil
	}
}
