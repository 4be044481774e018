package check

import (
	"errors"
	"io"
	"os"
	"sync"
	"time"
)

// filledPipe returns a pipe from which a board can be read. Any pipe has room for one.
func filledPipe(text string) (*os.File, error) {
	readEnd, writeEnd, err := os.Pipe()
	if err == nil {
		_, err = writeEnd.WriteString(text)
		err = errors.Join(err, writeEnd.Close())
	}
	return readEnd, err
}

// pipes carries a program's output. With os/exec's own, Wait would also wait
// for the program's children, before there was a chance to end them.
type pipes struct {
	readEnds, writeEnds []*os.File
	copying             sync.WaitGroup
}

func (p *pipes) to(w io.Writer) (*os.File, error) {
	readEnd, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.readEnds, p.writeEnds = append(p.readEnds, readEnd), append(p.writeEnds, writeEnd)
	p.copying.Add(1)
	go func() {
		defer p.copying.Done()
		_, _ = io.Copy(w, readEnd) // it ends with an error if finish gives up
	}()
	return writeEnd, nil
}

func (p *pipes) finish() {
	closeAll := func(files []*os.File) {
		for _, file := range files {
			_ = file.Close()
		}
	}
	closeAll(p.writeEnds)
	giveUp := time.AfterFunc(drainTime, func() { closeAll(p.readEnds) })
	p.copying.Wait()
	giveUp.Stop()
	closeAll(p.readEnds)
}

// A tail keeps the last bytes written to it.
type tail struct {
	data     []byte
	keep     int
	overflow func()
	cut      bool
}

func (t *tail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	if len(t.data) > t.keep {
		t.data, t.cut = t.data[:copy(t.data, t.data[len(t.data)-t.keep:])], true
		if t.overflow != nil {
			t.overflow()
		}
	}
	return len(p), nil
}

func (t *tail) end() string {
	if t.cut || len(t.data) > keptBytes {
		return "…" + string(t.data[len(t.data)-keptBytes:])
	}
	return string(t.data)
}
