package vector

import "slices"

// A Function is straight-line code for any Machine, with its Go signature.
type Function struct {
	Name               string
	Arguments, Results []Parameter
	Body               func(Machine)
}

// A Parameter is an argument or a result of a Function.
type Parameter struct {
	Name string
	Type string // in Go
	Size int
	// Points says that addresses start from where it points, and not from where it lies.
	Points bool
}

// The sizes of Go's types on the machines that have a vector kernel.
const (
	PointerBytes = 8
	IntBytes     = 8
	SliceBytes   = 3 * PointerBytes
)

// Grid is the parameter that RequireRows and LoadInts read.
var Grid = Parameter{Name: "grid", Type: "[][]int", Size: SliceBytes, Points: true}

// Address returns the first address of a parameter.
func (p Parameter) Address() Address { return Address{Base: p.Name} }

// Parameters returns the arguments, and then the results.
func (f Function) Parameters() []Parameter { return slices.Concat(f.Arguments, f.Results) }

// Signature writes the arguments and results as Go does, with each one's type from typeOf.
func (f Function) Signature(typeOf func(Parameter) string) string {
	list := func(parameters []Parameter) (text string) {
		for _, p := range parameters {
			text += p.Name + " " + typeOf(p) + ", "
		}
		return "(" + text + ")"
	}
	return list(f.Arguments) + " " + list(f.Results)
}
