package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/max2048/max2048/cmd/internal/cli"
)

const (
	// repeatGap is how long after a signal another counts as the same one: timeout(1) sends two at once.
	repeatGap = 500 * time.Millisecond
	// writePatience is how long a write may stay blocked after a signal.
	writePatience = time.Second
)

// stdout and stderr are where the commands write.
var stdout, stderr io.Writer = os.Stdout, os.Stderr

// watchSignals returns a context that the first signal ends. A second ends the program at once.
func watchSignals() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		cancel()
		for first := time.Now(); time.Since(first) < repeatGap; {
			<-signals
		}
		cli.RemoveTemporaries()
		os.Exit(exitUnproven)
	}()
	return ctx
}

// catchClosedPipe makes a closed pipe come back as an error, and not end us before we clean up.
func catchClosedPipe() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// whileOutputIsRead does some work, but ends it quietly once standard output has no reader left.
// A deep search writes nothing for as long as it runs, so no failed write would ever tell it.
func whileOutputIsRead(ctx context.Context, work func(context.Context) error) error {
	const lookInterval = 100 * time.Millisecond
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		for ctx.Err() == nil {
			time.Sleep(lookInterval)
			if hasOutputLostItsReader() {
				cancel(errNoReader)
			}
		}
	}()
	err := work(ctx)
	if errors.Is(context.Cause(ctx), errNoReader) {
		return nil
	}
	return err
}

var errNoReader = errors.New("the output has no reader")

// An impatientWriter gives up for good on a write that stays blocked after its context has ended.
type impatientWriter struct {
	ctx       context.Context
	to        io.Writer
	isBlocked atomic.Bool
}

func (w *impatientWriter) Write(text []byte) (int, error) {
	if w.isBlocked.Load() {
		return 0, errOutputBlocked
	}
	var written int
	done := make(chan error, 1)
	go func(text []byte) {
		var err error
		written, err = w.to.Write(text)
		done <- err
	}(bytes.Clone(text)) // The write may outlast this call.
	select {
	case err := <-done:
		return written, err
	case <-w.ctx.Done():
	}
	select {
	case err := <-done:
		return written, err
	case <-time.After(writePatience):
		w.isBlocked.Store(true)
		return 0, errOutputBlocked
	}
}

var errOutputBlocked = fmt.Errorf("%w while nothing was reading the output", errInterrupted)

// A pipeIgnorer goes on as if all were written once its pipe has closed, so that a file
// that was asked for is still made.
type pipeIgnorer struct{ to io.Writer }

func (w pipeIgnorer) Write(text []byte) (int, error) {
	written, err := w.to.Write(text)
	if isClosedPipe(err) {
		return len(text), nil
	}
	return written, err
}
