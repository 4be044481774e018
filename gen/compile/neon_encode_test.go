package compile

import "testing"

// The functions themselves are tested where they run, in internal/kernel/lanes.

// The words are what GNU as or llvm-mc makes of the same instructions.
func TestEncode(t *testing.T) {
	for _, c := range []struct {
		name      string
		size      int
		registers []int
		want      string
	}{
		{"BIC", 1, []int{1, 2, 31}, "WORD $0x4e7f1c41 // BIC V1,V2,V31"},
		{"CMGT", 1, []int{30, 0, 7}, "WORD $0x4e27341e // CMGT V30,V0,V7"},
		{"UQSUB", 1, []int{3, 17, 9}, "WORD $0x6e292e23 // UQSUB V3,V17,V9"},
		{"USHL", 4, []int{6, 19, 28}, "WORD $0x6ebc4666 // USHL V6,V19,V28"},
		{"UADDLP", 2, []int{4, 5}, "WORD $0x6e6028a4 // UADDLP V4,V5"},
		{"SCVTF", 4, []int{8, 24}, "WORD $0x4e21db08 // SCVTF V8,V24"},
	} {
		if got, ok := encode(c.name, c.size, c.registers[0], c.registers[1:]...); got != c.want || !ok {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	if _, ok := encode("AND", 1, 0, 1, 2); ok {
		t.Error("AND is left to the assembler")
	}
}
