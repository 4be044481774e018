package compile

import (
	"fmt"
	"maps"
	"slices"
)

// opcodes holds the NEON instructions that Go's assembler lacks, on full
// registers, by the size of their source lanes. The register fields are zero.
var opcodes = map[string]map[int]uint32{
	"BIC":    {1: 0x4E601C00},
	"CMGT":   {1: 0x4E203400},
	"UQSUB":  {1: 0x6E202C00},
	"USHL":   {4: 0x6EA04400},
	"UADDLP": {1: 0x6E202800, 2: 0x6E602800, 4: 0x6EA02800},
	"SCVTF":  {4: 0x4E21D800},
}

// macroName returns that of such an instruction.
func macroName(name string, size int) string {
	if len(opcodes[name]) > 1 {
		return fmt.Sprint(name, size)
	}
	return name
}

// macros defines each as a WORD. Its operands are register numbers in Arm's order,
// and the last is 0 where there is only one source.
func macros() (text string) {
	for _, name := range slices.Sorted(maps.Keys(opcodes)) {
		for _, size := range slices.Sorted(maps.Keys(opcodes[name])) {
			text += fmt.Sprintf("#define %s(d, n, m) WORD $(%#08x | (d) | (n)<<5 | (m)<<16)\n", macroName(name, size), opcodes[name][size])
		}
	}
	return text
}

// encode returns the use of such a macro. It reports false for any other instruction.
func encode(name string, size, dst int, sources ...int) (string, bool) {
	_, ok := opcodes[name][size]
	sources = append(slices.Clip(sources), 0)
	return fmt.Sprintf("%s(%d,%d,%d)", macroName(name, size), dst, sources[0], sources[1]), ok
}
