package puzzle

import "testing"

func TestParseWhole(t *testing.T) {
	for text, want := range map[string]int{
		"0": 0, "-0.0": 0, "0e9": 0, "2": 2, "-4": -4, "2.0": 2, "2.": 2, "1048576.000": 1 << 20,
		"2.048000000000000000e+03": 2048, "1.048576E6": 1 << 20, "20e-1": 2,
	} {
		if got, ok := ParseWhole(text); got != want || !ok {
			t.Errorf("%s is %d, %v", text, got, ok)
		}
	}
	for _, text := range []string{
		"", ".", "2.5", "2.0000000000000000001", "1.99999999999999999999", "1e-999", "1e999", "2147483648",
		"0x1p1", "1_6", "Inf", "NaN", `"2"`, "null",
	} {
		if got, ok := ParseWhole(text); ok {
			t.Errorf("%s is read as %d", text, got)
		}
	}
}
