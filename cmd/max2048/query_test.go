//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"go/build"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestAConversationOnAKeptPipe(t *testing.T) {
	hard, _ := json.Marshal(hardGrid)
	const small = `"board": [[2, 2], [4, 0]]`
	p := start(t, "max2048", "query", "--depth", "2")
	for _, c := range [][2]string{
		{`x`, `{"error":"the line is no JSON object; `},
		{`{` + small + `}`, `{"tile":8,"moves":["left","up"],"exact":true,"shortest":true,"upper_bound":8}`},
		{"\uFEFF{" + small + `, "depth": 1, "id": {"a": [1, 2.50]}}` + "\r", `{"id":{"a":[1,2.50]},"tile":4,"moves":[],`},
		{`{` + small + `, "moves": false, "depth": null, "id": null}`, `{"id":null,"tile":8,"exact":true,"shortest":false,`},
		{`{"board": [[2, 4], [0, 0]], "first_moves": true}`, `"first_moves":{"left":{"tile":4,"upper_bound":4,"exact":true,"changes":false,"moves":["left"]},`},
		{`{` + small + `, "first_moves": true}`, `"down":{"tile":4,"upper_bound":4,"exact":true,"changes":true,"moves":["down"]}}}`},
		{`{` + small + `, "first_moves": true}`, `"right":{"tile":8,"upper_bound":8,"exact":true,"changes":true,"moves":["right","up"]}`},
		{`{` + small + `, "first_moves": true, "moves": false}`, `"down":{"tile":4,"upper_bound":4,"exact":true,"changes":true}}}`},
		{`{"play": ["right"], ` + small + `, "depth": 1}`, `{"tile":8,"moves":["up"],"exact":true,"shortest":true,"upper_bound":8,"board":[[0,4],[0,4]]}`},
		{`{` + small + `, "play": []}`, `"board":[[2,2],[4,0]]}`},
		{`{` + small + `, "play": null}`, `"upper_bound":8}`},
		{`{` + small + `, "play": ["left", null]}`, `{"error":"play: `},
		{`{` + small + `, "play": ["back"]}`, `{"error":"play: word 1, character 1: `},
		{`{"board": [[2.0, 2e0], [4.00, 0.0]], "depth": 1.0}`, `{"tile":4,`},
		{`{` + small + `, "depth": 1.5}`, `{"error":"depth: 1.5 is not a whole number`},
		{`{` + small + `, "timeout": "-1s"}`, `{"error":"timeout: \"-1s\" is not a time`},
		{`{"board": [[4194304, 4194304], [1, 0]]}`, `{"tile":8388608,`},
		{`{"id": 1, "board": ` + string(hard) + `, "depth": ` + hardDepth + `, "timeout": "50ms"}`, `"exact":false,"shortest":false,"upper_bound":65536}`},
		{``, `{"error":"the line is no JSON object; `},
		{`{"Depth": 3, ` + small + `, "id": 2}`, `{"id":2,"error":"\"Depth\" is no field; `},
		{`{"id": 3, "board": [[2, 2], [4`, `{"id":3,"error":"the line ends inside its object; `},
		{`{"id": 4, "board": [[3]]}`, `{"id":4,"error":"board: bad tile: row 1, column 1: 3 `},
		{`{"id": 5, "board": [[1073741824]]}`, `{"id":5,"error":"bad tile: the tiles add up to `},
		{`{"id": 6}`, `{"id":6,"error":"there is no board; `},
		{`{` + small + `, "depth": 65}`, `{"error":"depth: 65 is not a whole number from 0 to 64"}`},
		{`{` + small + `, "timeout": 5}`, `{"error":"timeout: 5 is not a time such as \"500ms\""}`},
		{`{` + small + `, "depth": 1, "depth": 2}`, `{"error":"\"depth\" is there twice"}`},
		{`{` + small + `, "depth": 0, "first_moves": true}`, `{"error":"first_moves: the depth is 0`},
		{`{` + small + `}{` + small + `}`, `{"error":"the line goes on after its object; `},
		{`{"id": 7, "board": [` + strings.Repeat("[2],", 5<<20) + `]}`, `{"id":7,"error":"the line is longer than 16 MiB"}`},
		{`{` + small + `, "id": "last"}`, `{"id":"last","tile":8,`},
	} {
		p.send(c[0] + "\n")
		if got, err := p.stdout.ReadString('\n'); !strings.Contains(got, c[1]) {
			t.Fatalf("%.80s gets %s %v, want %s", c[0], got, err, c[1])
		}
	}
	p.must(p.stdin.Close())
	p.ends(0, "")
}

func TestAnOutputWithNoReaderEndsASearch(t *testing.T) {
	hard, _ := json.Marshal(hardGrid)
	for command, input := range map[string]string{"query": `{"board": ` + string(hard) + "}\n", "-": hardBoard, "explain": hardBoard} {
		p := start(t, "max2048", command, "--depth", hardDepth)
		p.send(input)
		p.must(p.closeStdout())
		var exit *exec.ExitError
		if errors.As(p.Wait(), &exit) && exit.Sys().(syscall.WaitStatus).Signal() != syscall.SIGPIPE {
			t.Errorf("%s: %v", command, exit)
		}
	}
}

func TestAClientThatClosesItsInputStillGetsItsAnswers(t *testing.T) {
	hard, _ := json.Marshal(hardGrid)
	p := start(t, "max2048", "query", "--depth", hardDepth, "--timeout", "300ms", "--jobs", "1")
	p.send(`{"board": ` + string(hard) + "}\n" + `{"board": [[2]], "id": 2}` + "\n")
	p.must(p.stdin.Close())
	p.ends(0, `{"id":2,"tile":2,`)
}

func TestTheDefaultJobsHeedAContainersLimit(t *testing.T) {
	if !slices.Contains(build.Default.ReleaseTags, "go1.25") {
		t.Skip("needs Go 1.25")
	}
	settings, err := exec.Command("go", "list", "-f", "{{.DefaultGODEBUG}}", ".").Output()
	if err != nil || strings.Contains(string(settings), "containermaxprocs=0") {
		t.Errorf("%s %v", settings, err)
	}
}
