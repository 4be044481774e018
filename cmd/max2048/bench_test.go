package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/internal/family"
)

// BenchmarkBatch gives the CPU time of the whole command, on all its cores, for a uniform board.
func BenchmarkBatch(b *testing.B) {
	for _, n := range []int{4, 8, 20} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			var text []byte
			count := 8_000_000 / (n * n)
			for _, grid := range family.Random[0].Take(n, count, 1) {
				text = append(text, boardtext.Format(grid)...)
			}
			path := filepath.Join(b.TempDir(), "boards")
			if err := os.WriteFile(path, text, 0o666); err != nil {
				b.Fatal(err)
			}
			var cpu time.Duration
			b.ResetTimer()
			for range b.N {
				cmd := exec.Command("max2048", path)
				if err := cmd.Run(); err != nil {
					b.Fatal(err)
				}
				cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			}
			b.ReportMetric(float64(cpu)/float64(b.N*count), "cpu-ns/board")
		})
	}
}

// BenchmarkRoundTrip asks about one 4×4 board on a kept pipe, and waits for the answer.
func BenchmarkRoundTrip(b *testing.B) {
	for word, question := range map[string]string{
		"--json": "4\n2 0 2 8\n0 4 0 16\n32 0 0 0\n0 0 0 4\n",
		"query":  `{"board": [[2, 0, 2, 8], [0, 4, 0, 16], [32, 0, 0, 0], [0, 0, 0, 4]]}` + "\n",
	} {
		b.Run(word, func(b *testing.B) {
			cmd := exec.Command("max2048", word)
			stdin, _ := cmd.StdinPipe()
			stdout, _ := cmd.StdoutPipe()
			answers, err := bufio.NewReader(stdout), cmd.Start()
			for i := 0; i < b.N && err == nil; i++ {
				_, err = io.WriteString(stdin, question)
				if err == nil {
					_, err = answers.ReadString('\n')
				}
			}
			if err := errors.Join(err, stdin.Close(), cmd.Wait()); err != nil {
				b.Fatal(err)
			}
		})
	}
}
