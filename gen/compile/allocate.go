package compile

import (
	"math"
	"slices"
)

// An operand is a vector register, or the memory at an address.
type operand struct {
	register int
	memory   *address
}

// A registerFile is a machine's vector registers, and its moves to and from memory.
type registerFile struct {
	count, bytes int
	read, write  func(v *value, register int) // from and to its home
}

// allocator gives registers to values. When it runs out, it evicts the value
// whose next use is furthest off; avo's own allocator cannot spill.
type allocator struct {
	registerFile
	holders []*value         // by register
	uses    map[*value][]int // the steps that have yet to read a value
	spills  []*value         // by slot of the spill area
}

// assemble emits the block, with a comment wherever the stage changes, and returns
// the size of the spill area it needs.
func (b *block) assemble(file registerFile, comment func(string)) (spillBytes int) {
	a := allocator{registerFile: file, holders: make([]*value, file.count), uses: map[*value][]int{}}
	order := b.schedule()
	for step, v := range order {
		for _, arg := range v.args {
			a.uses[arg] = append(a.uses[arg], step)
		}
	}
	stage := ""
	for _, v := range order {
		if v.stage != stage && v.kind != lazy { // a lazy step is part of the one that needs it
			stage = v.stage
			comment(stage)
		}
		if v.emit != nil {
			a.run(v)
		}
	}
	return len(a.spills) * file.bytes
}

func (a *allocator) run(v *value) {
	operands := make([]operand, len(v.args))
	mayUseMemory := true
	for i, arg := range v.args {
		// A value that is needed again is worth a register, if one is free.
		worthLoading := len(a.uses[arg]) > 1 && slices.Contains(a.holders, nil)
		switch register := slices.Index(a.holders, arg); {
		case register >= 0:
			operands[i].register = register
		case mayUseMemory && slices.Contains(v.inMemory, i) && !worthLoading:
			operands[i].memory, mayUseMemory = arg.home, false
		default:
			operands[i].register = a.claim(arg, v.args)
			a.read(arg, operands[i].register)
		}
	}

	dst := -1
	for _, arg := range v.args {
		a.uses[arg] = a.uses[arg][1:]
		if register := slices.Index(a.holders, arg); register >= 0 && len(a.uses[arg]) == 0 {
			a.holders[register], dst = nil, register
		}
	}
	switch {
	case v.kind == storing:
		if v.home != nil && v.wide == v.args[0].wide {
			v.args[0].home = v.home
		}
	case dst >= 0: // machines that overwrite an argument then need no copy
		a.holders[dst] = v
	default:
		dst = a.claim(v, v.args)
	}
	v.emit(dst, operands)
}

// claim finds v a register, but not that of a pinned value.
func (a *allocator) claim(v *value, pinned []*value) int {
	register, furthest := 0, -1
	for r, holder := range a.holders {
		next := math.MaxInt
		if holder != nil {
			next = a.uses[holder][0]
		}
		if next > furthest && !slices.Contains(pinned, holder) {
			register, furthest = r, next
		}
	}
	if evicted := a.holders[register]; evicted != nil && evicted.home == nil {
		a.spill(evicted, register, pinned)
	}
	a.holders[register] = v
	return register
}

func (a *allocator) spill(v *value, register int, pinned []*value) {
	slot := slices.IndexFunc(a.spills, func(old *value) bool {
		return len(a.uses[old]) == 0 && !slices.Contains(pinned, old)
	})
	if slot < 0 {
		slot, a.spills = len(a.spills), append(a.spills, nil)
	}
	a.spills[slot], v.home = v, &address{Base: spillArea, Offset: slot * a.bytes}
	a.write(v, register)
}
