package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// A routine is one of the four things that the assembly does.
type routine struct {
	name      string
	arguments []string // pointers first
	body      func(l lanes, s shape)
}

var (
	load   = routine{"Load", []string{"node", "in", "grid"}, lanes.loadGrid}
	survey = routine{"Survey", []string{"node", "in", "keep", "floor"}, lanes.survey}
	expand = routine{"Expand", []string{"node", "slot", "floor", "best"}, lanes.expand}
	probe  = routine{"Probe", []string{"node", "slot", "floor"}, lanes.probe}
)

// argumentTypes gives each argument's type in package lanes, and its size.
var argumentTypes = map[string]struct {
	name string
	size int
}{
	"node": {"*kernel.Node", pointerBytes}, "in": {"*intake", pointerBytes}, "grid": {"*[]int", pointerBytes},
	"keep": {"uint32", 4}, "slot": {"kernel.Slot", 1}, "floor": {"kernel.Rank", 1}, "best": {"kernel.Rank", 1},
}

const pointerBytes, intBytes, sliceBytes = 8, 8, 24

// A function is a routine written out for one shape.
type function struct {
	routine
	shape shape
}

// paddedShapes lists the shapes that expand and probe are written for.
func paddedShapes() []shape {
	var shapes []shape
	for rows := range maxSize + 1 {
		for columns := range maxSize + 1 {
			if s := (shape{rows, columns}).padded(); !slices.Contains(shapes, s) {
				shapes = append(shapes, s)
			}
		}
	}
	return shapes
}

func functions() []function {
	var all []function
	for n := 1; n <= maxSize; n++ {
		all = append(all, function{load, shape{n, n}}, function{survey, shape{n, n}})
	}
	for _, s := range paddedShapes() {
		all = append(all, function{expand, s}, function{probe, s})
	}
	return all
}

func (f function) symbol(kernel string) string {
	return fmt.Sprintf("%s%s%dx%d", kernel, f.name, f.shape.rows, f.shape.columns)
}

// signature gives the Go parameter list, with each argument's type from typeOf.
func (r routine) signature(typeOf func(argument string) string) string {
	var parameters []string
	for _, name := range r.arguments {
		parameters = append(parameters, name+" "+typeOf(name))
	}
	return "(" + strings.Join(parameters, ", ") + ")"
}

// stubSource declares a kernel's functions to Go, and lists them.
func stubSource(kernel string) ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s//go:build !purego\n\npackage lanes\n\n", banner)
	out.WriteString("import \"github.com/max2048/max2048/internal/kernel\"\n\n")
	fmt.Fprintf(&out, "var %s = routines{\nbySize: [...]starts{\n", kernel)
	for n := 1; n <= maxSize; n++ {
		s := shape{n, n}
		fmt.Fprintf(&out, "%d: {%s, %s},\n", n, function{load, s}.symbol(kernel), function{survey, s}.symbol(kernel))
	}
	out.WriteString("},\nbyShape: []moves{\n")
	for _, s := range paddedShapes() {
		fmt.Fprintf(&out, "{%s, %s},\n", function{expand, s}.symbol(kernel), function{probe, s}.symbol(kernel))
	}
	out.WriteString("},\n}\n\n// The types starts and moves state what these functions require.\n\n")
	for _, f := range functions() {
		fmt.Fprintf(&out, "func %s%s\n", f.symbol(kernel), f.signature(func(a string) string { return argumentTypes[a].name }))
	}
	return out.Bytes(), nil
}

// shapeSource returns the table that finds a board's routines.
func shapeSource() ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%spackage lanes\n\n// shapeOf gives, for so many rows and columns, the index into routines.byShape.\n", banner)
	fmt.Fprintf(&out, "var shapeOf = [%d][%[1]d]uint8{\n", maxSize+1)
	shapes := paddedShapes()
	for rows := range maxSize + 1 {
		out.WriteByte('{')
		for columns := range maxSize + 1 {
			fmt.Fprintf(&out, "%d,", slices.Index(shapes, shape{rows, columns}.padded()))
		}
		out.WriteString("},\n")
	}
	out.WriteString("}\n")
	return out.Bytes(), nil
}
