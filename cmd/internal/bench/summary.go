package bench

import (
	"fmt"
	"slices"
	"strings"
)

// noiseLimit is the most by which the odd and the even repeats may differ on a verdict.
const noiseLimit = 0.1

// Summary is what the bench prints between its header and its verdict.
func (r *Results) Summary() string { return r.grid() + r.familyLegend() + r.stepTable() }

// grid gives the fastest kernel's gain on each family and size, or its time in a deep run.
func (r *Results) grid() string {
	name := r.steps[r.fastest()].name
	caption := fmt.Sprintf("The time that %s takes for one N×N board at depth %d:\n", name, r.plan.Depth)
	entry := func(row row) string { return duration(row.cells[r.fastest()].time()) }
	if len(r.baselines()) > 0 {
		caption = fmt.Sprintf("How many times faster %s is than naive (and than pruned), on N×N boards at depth %d:\n", name, r.plan.Depth)
		entry = func(row row) string {
			overNaive := row.speedUp(r.fastest(), r.stepNamed("naive"))
			overPruned := row.speedUp(r.fastest(), r.stepNamed("pruned"))
			return fmt.Sprintf("%s (%s)", twoDigits(overNaive), twoDigits(overPruned))
		}
	}

	families, sizes := r.axes()
	lines := [][]string{{"boards"}}
	for _, size := range sizes {
		lines[0] = append(lines[0], fmt.Sprint("N = ", size))
	}
	for _, name := range families {
		lines = append(lines, append([]string{name}, make([]string, len(sizes))...))
	}
	for _, row := range r.rows {
		lines[1+slices.Index(families, row.family)][1+slices.Index(sizes, row.size)] = entry(row)
	}
	return caption + table(1, lines)
}

// axes returns the families, or files, in their order, and the sizes from the smallest up.
func (r *Results) axes() (families []string, sizes []int) {
	for _, row := range r.rows {
		if !slices.Contains(families, row.family) {
			families = append(families, row.family)
		}
		sizes = append(sizes, row.size)
	}
	slices.Sort(sizes)
	return families, slices.Compact(sizes)
}

func (r *Results) familyLegend() (text string) {
	if len(r.plan.Files) > 0 {
		return ""
	}
	for _, f := range r.plan.Families {
		text += fmt.Sprintf("- %s: %s\n", f.Name, f.About)
	}
	return text + "\n"
}

// stepTable says what each idea buys.
func (r *Results) stepTable() string {
	lines := [][]string{{"step", "what it is"}}
	for _, than := range r.baselines() {
		lines[0] = append(lines[0], "× "+r.steps[than].name)
	}
	lines[0] = append(lines[0], "its idea buys", "nodes")
	for i, s := range r.steps {
		line := []string{s.name, s.about}
		for _, than := range r.baselines() {
			line = append(line, twoDigits(r.meanSpeedUp(i, than, everyRepeat)))
		}
		lines = append(lines, append(line, r.gainOfIdea(i), fmt.Sprint(r.nodeSignature(i))))
	}
	return "What each idea buys, in times faster, as the geometric mean over those boards:\n" + table(2, lines) +
		"A node is a board that a step built or probed. The count is the step's node signature: it covers\n" +
		"all boards of the run, is the same on every CPU, and changes only when the search does.\n\n"
}

func (r *Results) gainOfIdea(step int) string {
	without := r.stepNamed(r.steps[step].buildsOn)
	switch {
	case without < 0:
		return ""
	case r.plan.Repeats < minRepeats:
		return "?"
	}
	return twoDigits(r.meanSpeedUp(step, without, everyRepeat)) + " × " + r.steps[without].name
}

func (r *Results) nodeSignature(step int) (nodes int64) {
	for _, row := range r.rows {
		nodes += row.cells[step].nodes
	}
	return nodes
}

// Verdict sums the run up in one sentence, unless the samples cannot bear one.
func (r *Results) Verdict() string {
	if r.plan.Repeats < minRepeats {
		return tooFewRepeats(r.plan.Repeats)
	}
	if noise := r.noise(); noise > noiseLimit {
		return fmt.Sprintf("No verdict: the two halves of this run differ by %.0f%%, so run it again with more -repeats.\n", 100*noise)
	}
	kernel, rivals := r.fastest(), r.rivals()
	if len(rivals) == 0 {
		return fmt.Sprintf("Verdict: at depth %d, %s takes %s for a typical board here.\n",
			r.plan.Depth, r.steps[kernel].name, duration(r.meanTime(kernel, everyRepeat)))
	}
	var gains []string
	for _, than := range rivals {
		gains = append(gains, twoDigits(r.meanSpeedUp(kernel, than, everyRepeat))+" times as fast as "+r.steps[than].name)
	}
	return fmt.Sprintf("Verdict: at depth %d, %s is %s here.\n", r.plan.Depth, r.steps[kernel].name, strings.Join(gains, ", and "))
}

func tooFewRepeats(repeats int) string {
	return fmt.Sprintf("No verdict: -repeats %d gives too few samples; a verdict needs %d.\n", repeats, minRepeats)
}

// rivals lists the steps that the verdict compares the fastest kernel with: the baselines,
// or in a deep run the other kernels.
func (r *Results) rivals() []int {
	rivals := r.baselines()
	if len(rivals) > 0 {
		return rivals
	}
	for i, s := range r.steps[:r.fastest()] {
		if s.role == kernel {
			rivals = append(rivals, i)
		}
	}
	return rivals
}

// noise is the largest gap between the odd and the even repeats on a figure of the verdict.
func (r *Results) noise() float64 {
	kernel := r.fastest()
	if len(r.rivals()) == 0 {
		return gap(r.meanTime(kernel, oddRepeats), r.meanTime(kernel, evenRepeats))
	}
	noise := 0.0
	for _, than := range r.rivals() {
		noise = max(noise, gap(r.meanSpeedUp(kernel, than, oddRepeats), r.meanSpeedUp(kernel, than, evenRepeats)))
	}
	return noise
}
