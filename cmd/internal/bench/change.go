package bench

import (
	"fmt"
	"math"
)

const (
	// standardErrors is the width of a ratio's uncertainty, to each side.
	standardErrors = 3
	// leastChange is the smallest change of a kernel's mean that counts. Where the linker puts
	// unchanged code can make a smaller one.
	leastChange = 0.02
	// leastRowChange is the same for one row, of which there are many to be unlucky.
	leastRowChange = 0.04
)

// A change is the logarithm of how many times faster the working tree is, with its uncertainty.
type change struct{ mean, uncertainty float64 }

// changeOf takes a logarithm from each of at least two sessions.
func changeOf(logRatios []float64) change {
	count := float64(len(logRatios))
	var mean, squares float64
	for _, value := range logRatios {
		mean += value / count
	}
	for _, value := range logRatios {
		squares += (value - mean) * (value - mean)
	}
	variance := squares / (count - 1)
	return change{mean, standardErrors * math.Sqrt(variance/count)}
}

const noChange = "no change"

func (c change) word(least float64) string {
	switch {
	case math.Abs(c.mean) <= max(c.uncertainty, least):
		return noChange
	case c.mean > 0:
		return "faster"
	}
	return "slower"
}

func (c change) String() string {
	ratio := math.Exp(c.mean)
	return fmt.Sprintf("%.3f ± %.3f times as fast", ratio, ratio*c.uncertainty)
}

// overAllRows is the change of the geometric mean over the rows.
func (d *duel) overAllRows() change {
	bySession := make([]float64, len(d.logRatios[0]))
	for _, row := range d.logRatios {
		for session, value := range row {
			bySession[session] += value / float64(len(d.logRatios))
		}
	}
	return changeOf(bySession)
}

func (d *duel) nodesText() string {
	if d.workNodes == d.baseNodes {
		return "the node count is the same"
	}
	return fmt.Sprintf("the node count changed from %d to %d", d.baseNodes, d.workNodes)
}

// text has a line for each kernel, and then the rows that moved against their kernel's mean.
func (c *comparison) text() string {
	text := fmt.Sprintf("The working tree against %s, at depth %d, as the mean over %d rows of boards:\n\n",
		c.base.name, c.plan.Depth, len(c.groups))
	hasVerdict := c.plan.Repeats >= minRepeats
	exceptions := ""
	for _, d := range c.duels {
		switch {
		case len(d.chunks) == 0:
			text += fmt.Sprintf("- %s: only one of the two versions has this kernel\n", d.kernel)
		case !hasVerdict:
			text += fmt.Sprintf("- %s: %s\n", d.kernel, d.nodesText())
		default:
			overall := d.overAllRows()
			text += fmt.Sprintf("- %s: %s, %v; %s\n", d.kernel, overall.word(leastChange), overall, d.nodesText())
			exceptions += c.rowsAgainst(d, overall.word(leastChange))
		}
	}
	if !hasVerdict {
		return text + "\n" + tooFewRepeats(c.plan.Repeats)
	}
	if exceptions != "" {
		text += "\nRows that moved against the mean:\n\n" + exceptions
	}
	return text + fmt.Sprintf("\nA change counts if it is over %.0f%%, and over its uncertainty: %d standard errors of %d repeats.\n",
		100*leastChange, standardErrors, c.plan.Repeats)
}

func (c *comparison) rowsAgainst(d *duel, overall string) (text string) {
	if len(c.groups) == 1 {
		return ""
	}
	for row, g := range c.groups {
		moved := changeOf(d.logRatios[row])
		if word := moved.word(leastRowChange); word != noChange && word != overall {
			text += fmt.Sprintf("- %s on %v: %s, %v\n", d.kernel, g, word, moved)
		}
	}
	return text
}
