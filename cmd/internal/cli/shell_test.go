package cli

import "testing"

func TestEachShellGetsItsOwnQuotes(t *testing.T) {
	words := []string{"a.exe", `C:\x\a.py`, `my dir\`, `it's "so"`, ""}
	for system, want := range map[string]string{
		"linux":   `a.exe 'C:\x\a.py' 'my dir\' 'it'\''s "so"' ''`,
		"windows": `a.exe C:\x\a.py "my dir\\" "it's ""so""" ""`,
	} {
		if got := shellWords(words, system); got != want {
			t.Errorf("%s: got %s, want %s", system, got, want)
		}
	}
}
