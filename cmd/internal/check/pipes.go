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

// A capture keeps the start and the end of what is written to it.
type capture struct {
	headLimit int
	head      []byte
	tail      []byte // at least the last maxOutput bytes
	total     int64
	overflow  func() // if set, is called once there is more than maxOutput
}

func (c *capture) Write(p []byte) (int, error) {
	c.total += int64(len(p))
	c.head = append(c.head, p[:min(len(p), c.headLimit-len(c.head))]...)
	c.tail = append(c.tail, p...)
	if len(c.tail) > 2*maxOutput { // To trim at every write would slow a program that prints much.
		c.tail = slices.Delete(c.tail, 0, len(c.tail)-maxOutput)
	}
	if c.total > maxOutput && c.overflow != nil {
		c.overflow()
	}
	return len(p), nil
}

// startAndEnd returns all that was written. Of a long text, it leaves out the middle.
func (c *capture) startAndEnd() string {
	if c.total == int64(len(c.tail)) {
		return string(c.tail)
	}
	return string(c.head[:min(len(c.head), maxOutput)]) + "\n" + string(c.tail)
}

// leftOut stands for the lines that an excerpt lacks.
const leftOut = "…"

// excerpt keeps the lines that tell most of a crash: the first, where Java names the exception;
// the last few, where Python does; and the last frame that is in the program's own file.
func (c *capture) excerpt(source string) string {
	const lastLines, lineRunes = 10, 200
	text := strings.ReplaceAll(c.startAndEnd(), "\r\n", "\n")
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	own := -2
	for i, line := range lines {
		if source != "" && strings.Contains(line, source) {
			own = i
		}
	}
	var kept []string
	for i, line := range lines {
		isOwnFrame := i == own || i == own+1 // A frame's second line shows the code.
		if i == 0 || isOwnFrame || i >= len(lines)-lastLines {
			kept = append(kept, fmt.Sprintf("%.*s", lineRunes, line))
		} else if kept[len(kept)-1] != leftOut {
			kept = append(kept, leftOut)
		}
	}
	return strings.Join(kept, "\n")
}
