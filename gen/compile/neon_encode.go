package compile

import "fmt"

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

// encode returns such an instruction as a WORD, with its mnemonic and its
// operands, in Arm's order, in a comment. It reports false for any other.
func encode(name string, size, dst int, sources ...int) (string, bool) {
	word, ok := opcodes[name][size]
	word |= uint32(dst)
	comment := fmt.Sprintf("%s V%d", name, dst)
	for i, source := range sources {
		word |= uint32(source) << [...]int{5, 16}[i]
		comment += fmt.Sprintf(",V%d", source)
	}
	return fmt.Sprintf("WORD $%#08x // %s", word, comment), ok
}
