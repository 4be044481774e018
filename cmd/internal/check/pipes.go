package check

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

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

// A tail keeps the last maxOutput bytes written to it.
type tail struct {
	data     []byte
	overflow func()
}

func (t *tail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	if extra := len(t.data) - maxOutput; extra > 0 {
		t.data = slices.Delete(t.data, 0, extra)
		t.overflow()
	}
	return len(p), nil
}

// excerpt keeps the lines that tell most of a crash: the first, where Java names the exception;
// the last few, where Python does; and the last frame that is in the program's own file.
func (t *tail) excerpt(source string) string {
	const lastLines, lineRunes = 10, 200
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(string(t.data), "\r\n", "\n"), "\n"), "\n")
	own := -2
	for i, line := range lines {
		if source != "" && strings.Contains(line, source) {
			own = i
		}
	}
	var kept []string
	for i, line := range lines {
		if i == 0 || i == own || i == own+1 || i >= len(lines)-lastLines {
			kept = append(kept, fmt.Sprintf("%.*s", lineRunes, line))
		} else if kept[len(kept)-1] != "…" {
			kept = append(kept, "…")
		}
	}
	return strings.Join(kept, "\n")
}
