package compile

import (
	"fmt"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

// The functions themselves are tested where they run, in internal/kernel/lanes.

// The words are what GNU as or llvm-mc makes of the same instructions.
func TestEncode(t *testing.T) {
	for _, c := range []struct {
		name      string
		size      int
		registers []int
		want      uint32
	}{
		{"BIC", 1, []int{1, 2, 31}, 0x4e7f1c41},
		{"CMGT", 1, []int{30, 0, 7}, 0x4e27341e},
		{"UQSUB", 1, []int{3, 17, 9}, 0x6e292e23},
		{"USHL", 4, []int{6, 19, 28}, 0x6ebc4666},
		{"UADDLP", 2, []int{4, 5}, 0x6e6028a4},
		{"SCVTF", 4, []int{8, 24}, 0x4e21db08},
	} {
		use, _ := encode(c.name, c.size, c.registers[0], c.registers[1:]...)
		name, operands, _ := strings.Cut(use, "(")
		_, definition, _ := strings.Cut(macros(), "#define "+name+"(d, n, m) WORD $")
		definition, _, _ = strings.Cut(definition, "\n")
		for i, register := range strings.Split(strings.TrimSuffix(operands, ")"), ",") {
			definition = strings.Replace(definition, "("+"dnm"[i:i+1]+")", register, 1)
		}
		if got, err := types.Eval(token.NewFileSet(), nil, 0, definition); err != nil || got.Value.String() != fmt.Sprint(c.want) {
			t.Errorf("%s is %s, %v; want %#x", use, definition, err, c.want)
		}
	}
	if _, ok := encode("AND", 1, 0, 1, 2); ok {
		t.Error("AND is left to the assembler")
	}
}
