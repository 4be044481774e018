package source

import (
	"path/filepath"
	"strings"
)

var (
	printingInC = []string{
		`for (int y_ = 0; y_ < n; y_++) for (int x_ = 0; x_ < n; x_++) fprintf(stderr, x_ + 1 < n ? "%d " : "%d\n", (int)board[y_][x_]);`,
		`fputs("\n", stderr); // needs <stdio.h>`,
	}
	printingLines = map[string][]string{
		".c": printingInC, ".cpp": printingInC, ".cc": printingInC, ".cxx": printingInC,
		".go": {
			`for _, row := range board[:n] { fmt.Fprintln(os.Stderr, row[:n]) }`,
			`fmt.Fprintln(os.Stderr) // needs "fmt" and "os"`,
		},
		".java": {
			`for (int y_ = 0; y_ < n; y_++) System.err.println(java.util.Arrays.toString(java.util.Arrays.copyOf(board[y_], n)));`,
			`System.err.println();`,
		},
		".js": {`console.error(JSON.stringify(board));`},
		".py": {`import sys`, `print(board, file=sys.stderr)`},
	}
)

// PrintingLines returns the code that writes a board to standard error, in the language of a
// source file, or nil if that language is not known.
func PrintingLines(name string) []string { return printingLines[strings.ToLower(filepath.Ext(name))] }
