package bench

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"

	"github.com/max2048/max2048/solver"
)

func TestAProfileHoldsOnlyTheChosenKernels(t *testing.T) {
	p := smallPlan()
	p.Depth, p.Kernels = 5, []solver.Kernel{solver.Planes}
	r := measured(t, p, "")
	var data []byte
	inPlanes := 0
	for attempt := 0; inPlanes < 10 && attempt < 10; attempt++ { // A busy machine takes longer to give samples.
		var err error
		if data, err = Profile(func() error { return r.RunKernels(200 * time.Millisecond << attempt) }); err != nil {
			t.Fatal(err)
		}
		parsed, err := profile.ParseData(data)
		if err != nil {
			t.Fatal(err)
		}
		for _, function := range parsed.Function {
			if regexp.MustCompile(`/naive|runed|/packed|/lanes`).MatchString(function.Name) {
				t.Errorf("the profile holds %s", function.Name)
			}
		}
		for _, sample := range parsed.Sample {
			if outermostKernelCall(sample) == "" {
				continue
			}
			inPlanes++
			if !sample.HasLabel("kernel", "planes") || len(sample.Label["row"]) != 1 {
				t.Errorf("a sample has the labels %v", sample.Label)
			}
		}
	}
	if shares, err := p.Shares(data); err != nil || !regexp.MustCompile(`\| planes (\| +\d+% ){5}\|`).MatchString(shares) {
		t.Errorf("%s%v", shares, err)
	}
}

func TestASampleBelongsToItsOutermostCallIntoAKernel(t *testing.T) {
	for stack, want := range map[string]string{
		"search.(*Engine).Summarize kernel/lanes.avx2Summarize4x4":                               "load",
		"search.(*worker).search kernel/lanes.(*avx2Kernel).Expand kernel/lanes.avx2Expand4x4":   "expand",
		"search.(*worker).search kernel/packed.(*nibbles).Probe kernel/packed.(*nibbles).Expand": "probe",
		"search.(*worker).search kernel/planes.(*wide).Outline":                                  "outline",
		"search.(*worker).search kernel.Slots.First":                                             "search",
		"search.(*worker).mayProbe":                                                              "search",
	} {
		var sample profile.Sample
		for _, name := range strings.Fields(stack) {
			line := profile.Line{Function: &profile.Function{Name: modulePath + "/internal/" + name}}
			sample.Location = append([]*profile.Location{{Line: []profile.Line{line}}}, sample.Location...)
		}
		if got := parts[partOf(&sample)].name; got != want {
			t.Errorf("%s counts as %s, want %s", stack, got, want)
		}
	}
}
