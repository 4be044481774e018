package bench

import (
	"fmt"
	"html"
	"maps"
	"math"
	"slices"
	"strings"
)

// A chart is time per board, on a logarithmic scale, with a line for each step.
type chart struct {
	title, xName string
	steps        []step
	times        map[string]map[int][]float64 // by name and x; a point is their geometric mean
}

func (c *chart) add(r *Results, x func(row) int) {
	if c.times == nil {
		c.times = map[string]map[int][]float64{}
	}
	for i, s := range r.steps {
		if c.times[s.name] == nil {
			c.steps, c.times[s.name] = append(c.steps, s), map[int][]float64{}
		}
		for _, row := range r.rows {
			c.times[s.name][x(row)] = append(c.times[s.name][x(row)], row.cells[i].time())
		}
	}
}

func (r *Results) sizeChart() *chart {
	c := &chart{title: fmt.Sprintf("Time per board at depth %d, mean over the families; lower is faster", r.plan.Depth), xName: "N, the side of the board"}
	c.add(r, func(row row) int { return row.size })
	return c
}

const depthChartBoards = 10

// depthChart measures the first family's largest boards again, at each depth. On a
// logarithmic scale a few short samples are enough, so its time goes with the size.
func (r *Results) depthChart() (*chart, error) {
	const deepest = 10
	g := r.rows[0].group
	for _, row := range r.rows {
		if row.family == g.family && row.size > g.size {
			g = row.group
		}
	}
	g.boards = g.boards[:min(len(g.boards), depthChartBoards)]
	c := &chart{title: fmt.Sprintf("Time per %d×%[1]d board of the family %s; lower is faster", g.size, g.family), xName: "depth, in moves"}
	p := r.plan
	p.Repeats = min(p.Repeats, minRepeats)
	for p.Depth = 1; p.Depth <= deepest; p.Depth++ {
		at, err := p.check([]group{g}, p.steps())
		if err != nil {
			return nil, err
		}
		if err := at.Measure(); err != nil {
			return nil, err
		}
		c.add(at, func(row) int { return p.Depth })
	}
	return c, nil
}

func logMean(times []float64) (sum float64) {
	for _, t := range times {
		sum += math.Log10(t)
	}
	return sum / float64(len(times))
}

// lineColours are from Okabe and Ito's palette for colour-blind readers.
var lineColours = []string{"#555555", "#d55e00", "#e69f00", "#cc79a7", "#56b4e9", "#0072b2", "#009e73", "#000000"}

func (c *chart) svg() string {
	const width, left, right, top, bottom, legend, lineHeight = 680, 70, 560, 44, 350, 416, 20
	height := legend + lineHeight*len(c.steps)
	low, high, ticks := math.Inf(1), math.Inf(-1), map[int]bool{}
	for _, byX := range c.times {
		for x, times := range byX {
			low, high, ticks[x] = min(low, math.Floor(logMean(times))), max(high, math.Floor(logMean(times))+1), true
		}
	}
	xs := slices.Sorted(maps.Keys(ticks))
	atX := func(x int) int { return left + 12 + (right-left-24)*(x-xs[0])/max(xs[len(xs)-1]-xs[0], 1) }
	atY := func(log float64) int { return bottom - int((bottom-top)*(log-low)/(high-low)) }

	var out strings.Builder
	text := func(x, y int, anchor, colour, words string) {
		fmt.Fprintf(&out, "<text x=\"%d\" y=\"%d\" text-anchor=%q fill=%q>%s</text>\n", x, y, anchor, colour, html.EscapeString(words))
	}
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		"font-family=\"Helvetica, Arial, sans-serif\" font-size=\"14\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n", width, height)
	text(left, 24, "start", "black", c.title)
	text((left+right)/2, bottom+40, "middle", "black", c.xName)
	for log := low; log <= high; log++ {
		fmt.Fprintf(&out, "<path d=\"M%d %dH%d\" stroke=\"#ddd\"/>\n", left, atY(log), right)
		text(left-8, atY(log)+5, "end", "black", strings.NewReplacer(".00", "", ".0", "").Replace(duration(math.Pow(10, log))))
	}
	for _, x := range xs {
		text(atX(x), bottom+20, "middle", "black", fmt.Sprint(x))
	}
	for i, s := range c.steps {
		colour, points, style := lineColours[i%len(lineColours)], "", ""
		if s.name == "packed" { // whose line lies on that of bounds
			style = ` stroke-dasharray="6 5"`
		}
		for _, at := range slices.Sorted(maps.Keys(c.times[s.name])) {
			x, y := atX(at), atY(logMean(c.times[s.name][at]))
			points += fmt.Sprintf("%d,%d ", x, y)
			fmt.Fprintf(&out, "<circle cx=\"%d\" cy=\"%d\" r=\"3\" fill=%q/>\n", x, y, colour)
		}
		fmt.Fprintf(&out, "<polyline points=%q fill=\"none\" stroke=%q stroke-width=\"2\"%s/>\n", points, colour, style)

		y := legend + lineHeight*i
		fmt.Fprintf(&out, "<path d=\"M%d %dh28\" stroke=%q stroke-width=\"3\"%s/>\n", left, y-5, colour, style)
		text(left+36, y, "start", "black", s.name)
		text(left+100, y, "start", "black", s.about)
	}
	if without := c.times["tables"]; without != nil { // mark the gap to bounds, at the last point of both
		at := slices.Max(slices.Collect(maps.Keys(without)))
		slow, fast := logMean(without[at]), logMean(c.times["bounds"][at])
		x, y := atX(at), atY(slow)-12
		fmt.Fprintf(&out, "<path d=\"M%d %dh6V%dh-6\" fill=\"none\" stroke=\"black\"/>\n", x+6, atY(slow), atY(fast))
		text(x+14, y, "start", "black", "the bounds buy")
		text(x+14, y+16, "start", "black", twoDigits(math.Pow(10, slow-fast))+" times")
	}
	return out.String() + "</svg>\n"
}
