//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/max2048/max2048/cmd/internal/boardtext"
	"github.com/max2048/max2048/internal/family"
)

func TestAnswersArriveAsBoardsDoAndCtrlCPrintsWhatIsKnown(t *testing.T) {
	cmd := exec.Command("max2048", "--depth", "24")
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	stderr, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = cmd.Process.Kill() }()
	send := func(text string) {
		if _, err := io.WriteString(stdin, text); err != nil {
			t.Fatal(err)
		}
	}
	answers := bufio.NewReader(stdout)
	send("2\n2 2\n0 4\n")
	if line, err := answers.ReadString('\n'); line != "8\n" {
		t.Fatalf("%q, %v", line, err)
	}

	// The note on the label comes at the end of the input, when the hard board has been handed on.
	send("hard:\n" + boardtext.Format(family.Random[0].Take(20, 1, 1)[0]))
	_ = stdin.Close()
	if note, err := bufio.NewReader(stderr).ReadString('\n'); !strings.Contains(note, "1 label") {
		t.Fatalf("%q, %v", note, err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	line, _ := answers.ReadString('\n')
	if status := exitStatus(cmd.Wait()); status != 3 || !strings.HasPrefix(line, "unproven: at least ") {
		t.Errorf("%q, and exit status %d", line, status)
	}
}
