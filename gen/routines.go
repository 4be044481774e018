package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// A routine is one of the things that the assembly does.
type routine struct {
	name      string
	arguments []string // those that give addresses come first
	results   []string
	body      func(l lanes, s shape)
	// fit gives the shape for which the routine that serves a board is written.
	fit func(shape) shape
}

var (
	summarize = routine{"Summarize", []string{"grid"}, []string{"seen", "sum"}, lanes.summarize, shape.exact}
	mass      = routine{"Mass", []string{"node", "from"}, []string{"sum"}, lanes.mass, shape.padded}
	load      = routine{"Load", []string{"node", "grid"}, nil, lanes.loadGrid, shape.exact}
	survey    = routine{"Survey", []string{"node"}, nil, lanes.survey, shape.padded}
	expand    = routine{"Expand", []string{"node"}, nil, lanes.expand, shape.padded}
	probe     = routine{"Probe", []string{"node"}, nil, lanes.probe, shape.widened}
)

// parameterTypes gives the type of each argument and result in package lanes, and its size.
var parameterTypes = map[string]struct {
	name string
	size int
}{
	"node": {"*kernel.Node", pointerBytes}, "grid": {"[][]int", sliceBytes},
	"from": {"kernel.Rank", 1}, "seen": {"uint64", 8}, "sum": {"int", intBytes},
}

// isBase reports whether addresses start from an argument.
func isBase(argument string) bool { return parameterTypes[argument].size >= pointerBytes }

const pointerBytes, intBytes, sliceBytes = 8, 8, 24

// A function is a routine written out for one shape.
type function struct {
	routine
	shape shape
}

func (r routine) serving(board shape) function { return function{r, r.fit(board)} }

func functions() []function {
	var all []function
	need := func(board shape, routines ...routine) {
		for _, r := range routines {
			if f := r.serving(board); !slices.ContainsFunc(all, func(g function) bool { return g.symbol("") == f.symbol("") }) {
				all = append(all, f)
			}
		}
	}
	for n := 1; n <= maxSize; n++ {
		need(shape{n, n}, summarize, mass, load, survey)
	}
	for _, s := range shapes {
		need(s, expand, probe)
	}
	return all
}

func (f function) symbol(kernel string) string {
	return fmt.Sprintf("%s%s%dx%d", kernel, f.name, f.shape.rows, f.shape.columns)
}

// signature gives the Go parameters and results, with each one's type from typeOf.
func (r routine) signature(typeOf func(name string) string) string {
	list := func(names []string) string {
		var typed []string
		for _, name := range names {
			typed = append(typed, name+" "+typeOf(name))
		}
		return "(" + strings.Join(typed, ", ") + ")"
	}
	return list(r.arguments) + " " + list(r.results)
}

// stubSource declares a kernel's functions to Go, and lists them.
func stubSource(kernel string) ([]byte, error) {
	var out bytes.Buffer
	fields := func(board shape, routines ...routine) (text string) {
		for _, r := range routines {
			text += fmt.Sprintf("%s: %s, ", r.name, r.serving(board).symbol(kernel))
		}
		return text
	}
	fmt.Fprintf(&out, "%s//go:build !purego\n\npackage lanes\n\n", banner)
	out.WriteString("import \"github.com/max2048/max2048/internal/kernel\"\n\n")
	fmt.Fprintf(&out, "var %s = routines{\nbySize: [...]starts{\n", kernel)
	for n := 1; n <= maxSize; n++ {
		s := shape{n, n}
		fmt.Fprintf(&out, "%d: {%sBounds: kernel.Bounds{%s}},\n", n, fields(s, summarize, load), fields(s, mass, survey))
	}
	out.WriteString("},\nbyShape: [kernel.MaxShapes]kernel.Moves{\n")
	for _, s := range shapes {
		second := map[bool]string{true: "Second: 1"}[s.twoAtOnce()]
		fmt.Fprintf(&out, "{%s%s},\n", fields(s, expand, probe), second)
	}
	out.WriteString("},\n}\n\n// The fields that hold these functions state what they require.\n\n")
	for _, f := range functions() {
		fmt.Fprintf(&out, "func %s%s\n", f.symbol(kernel), f.signature(func(name string) string { return parameterTypes[name].name }))
	}
	return out.Bytes(), nil
}

// shapeSource lists the shapes, which all kernels share.
func shapeSource() ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%spackage lanes\n\n// extents gives the rows and columns of each shape.\nvar extents = [...][2]uint8{\n", banner)
	for _, s := range shapes {
		fmt.Fprintf(&out, "{%d, %d},\n", s.rows, s.columns)
	}
	out.WriteString("}\n")
	return out.Bytes(), nil
}
