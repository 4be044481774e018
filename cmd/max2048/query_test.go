//go:build unix

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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
		{`{"board": [[2, 4], [0, 0]], "first_moves": true}`, `"first_moves":{"left":{"tile":4,"upper_bound":4,"exact":true,"changes":false},`},
		{`{` + small + `, "first_moves": true}`, `"down":{"tile":4,"upper_bound":4,"exact":true,"changes":true}}}`},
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

func TestTheManualsClientsWork(t *testing.T) {
	manual, err := os.ReadFile("../../docs/query.md")
	if err != nil {
		t.Fatal(err)
	}
	for language, run := range map[string][2]string{"python": {"python3", "solve.py"}, "js": {"node", "solve.mjs"}} {
		t.Run(language, func(t *testing.T) {
			if exec.Command(run[0], "--version").Run() != nil {
				t.Skip("needs", run[0])
			}
			_, code, _ := strings.Cut(string(manual), "```"+language+"\n")
			code, _, _ = strings.Cut(code, "```")
			path := filepath.Join(t.TempDir(), run[1])
			if err := os.WriteFile(path, []byte(code), 0o666); err != nil {
				t.Fatal(err)
			}
			if out, err := exec.Command(run[0], path).CombinedOutput(); string(out) != "16\n" || err != nil {
				t.Errorf("%s %v", out, err)
			}
		})
	}
}
