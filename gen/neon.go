package main

import (
	"bytes"
	"fmt"
	"strings"
)

// neon is the machine for one routine on arm64. A register holds one half, so
// most operations are done twice, and swap costs nothing.
type neon struct {
	block
	code      strings.Builder
	pool      *constantPool
	bases     map[string]string // general registers
	arguments map[string]string // places on the stack
	rowsInUse [2]int            // the grid rows in R4 and R5
}

const (
	neonRegisters = 32
	// frameHeader is the room below the spills for the return address.
	frameHeader = 16
)

func neonAssembly() ([]byte, error) {
	var out bytes.Buffer
	out.WriteString(banner + "//go:build !purego\n\n#include \"textflag.h\"\n\n")
	pool := &constantPool{}
	for _, f := range functions() {
		m := &neon{pool: pool, rowsInUse: [2]int{-1, -1}, arguments: map[string]string{}}
		m.bases = map[string]string{constantArea: "R3", spillArea: "RSP"}
		out.WriteString(m.function(f) + "\n")
	}
	words := pool.words()
	for i, word := range words {
		fmt.Fprintf(&out, "DATA %s<>+%d(SB)/8, $%#016x\n", constantArea, 8*i, word)
	}
	fmt.Fprintf(&out, "GLOBL %s<>(SB), RODATA|NOPTR, $%d\n", constantArea, 8*len(words))
	return out.Bytes(), nil
}

func (m *neon) function(f function) string {
	argumentBytes := 0
	for i, name := range f.arguments {
		size := argumentTypes[name].size
		m.arguments[name] = fmt.Sprintf("%s+%d(FP)", name, argumentBytes)
		if argumentBytes += size; size == pointerBytes || name == slotOfNode {
			m.bases[name] = fmt.Sprint("R", i)
			m.loadArgument(name, m.bases[name])
		}
		if name == slotOfNode {
			m.line("ADD %s<<4, %s, %[1]s", m.bases[name], m.bases[node.base])
		}
	}
	m.line("MOVD $%s<>(SB), %s", constantArea, m.bases[constantArea])
	f.body(newLanes(m), f.shape)
	spillBytes := m.assemble(registerFile{count: neonRegisters, bytes: halfBytes, read: m.read, write: m.write})
	m.line("RET")

	frame := "NOSPLIT, $0"
	if spillBytes > 0 {
		frame = fmt.Sprint("$", spillBytes+frameHeader)
	}
	return fmt.Sprintf("TEXT ·%s(SB), %s-%d\n%s", f.symbol("neon"), frame, argumentBytes, &m.code)
}

func (m *neon) line(format string, args ...any) { fmt.Fprintf(&m.code, "\t"+format+"\n", args...) }

func (m *neon) loadArgument(name, register string) {
	move := map[int]string{1: "MOVBU", 4: "MOVWU", 8: "MOVD"}[argumentTypes[name].size]
	m.line("%s %s, %s", move, m.arguments[name], register)
}

func (m *neon) memory(a address) string {
	if a.base == spillArea {
		a = a.plus(frameHeader)
	}
	return fmt.Sprintf("%d(%s)", a.offset, m.bases[a.base])
}

func (m *neon) read(dst int, from address) { m.line("FMOVQ %s,F%d", m.memory(from), dst) }
func (m *neon) write(to address, src int)  { m.line("FMOVQ F%d,%s", src, m.memory(to)) }

// arrangements names a register's lanes by their size in bytes.
var arrangements = map[int]string{1: "B16", 2: "H8", 4: "S4", 8: "D2"}

// instruction emits "dst = sources…" on lanes of one size. Go writes the operands backwards.
func (m *neon) instruction(name string, size, dst int, sources ...int) {
	if word, ok := encode(name, size, dst, sources...); ok {
		m.line("%s", word)
		return
	}
	operands := fmt.Sprintf("V%d.%s", dst, arrangements[size])
	for _, source := range sources {
		operands = fmt.Sprintf("V%d.%s,%s", source, arrangements[size], operands)
	}
	m.line("V%s %s", name, operands)
}

// eachHalf adds a step for each half of the arguments.
func (m *neon) eachHalf(k kind, args []vec, emit func(half, dst int, sources []int)) (result vec) {
	for half := range result {
		v := &value{kind: k}
		for _, arg := range args {
			v.args = append(v.args, arg[half])
		}
		v.emit = func(dst int, operands []operand) {
			var sources []int
			for _, o := range operands {
				sources = append(sources, o.register)
			}
			emit(half, dst, sources)
		}
		result[half] = m.add(v)
	}
	return result
}

func (m *neon) simple(k kind, name string, size int, args ...vec) vec {
	return m.eachHalf(k, args, func(_, dst int, sources []int) { m.instruction(name, size, dst, sources...) })
}

func (m *neon) constant(low, high half) vec {
	return vec{m.at(m.pool.find(low)), m.at(m.pool.find(high))}
}

func (m *neon) splat(argument string) vec {
	v := m.eachHalf(lazy, nil, func(_, dst int, _ []int) {
		m.loadArgument(argument, "R6")
		m.line("VDUP R6,V%d.%s", dst, arrangements[argumentTypes[argument].size])
	})
	return vec{v[0], v[0]}
}

func (m *neon) load(low, high address) vec {
	return m.eachHalf(input, nil, func(half, dst int, _ []int) { m.read(dst, [2]address{low, high}[half]) })
}

func (m *neon) loadInts(rows [2]int, column, count int) vec {
	v := m.eachHalf(input, nil, func(half, dst int, _ []int) {
		if m.rowsInUse[half] != rows[half] {
			m.rowsInUse[half] = rows[half]
			m.line("MOVD %s,R%d", m.memory(address{"grid", rows[half] * sliceBytes}), 4+half)
		}
		m.line("%s %d(R%d),F%d", [...]string{1: "FMOVD", 2: "FMOVQ"}[count], column*intBytes, 4+half, dst)
	})
	if rows[1] < 0 {
		v[1] = m.at(m.pool.find(half{}))
	}
	return v
}

func (m *neon) store(to address, v vec) {
	homes := [2]address{to, to.plus(halfBytes)}
	for half, step := range m.eachHalf(storing, []vec{v}, func(half, _ int, src []int) { m.write(homes[half], src[0]) }) {
		step.home = &homes[half]
	}
}

func (m *neon) combine(op operation, a, b vec) vec {
	switch op {
	case opAdd32:
		return m.simple(eager, "ADD", 4, a, b)
	case opLookup:
		return m.eachHalf(eager, []vec{a, b}, func(_, dst int, src []int) {
			m.line("VTBL V%d.B16,[V%d.B16],V%d.B16", src[1], src[0], dst)
		})
	}
	return m.simple(eager, map[operation]string{
		opAnd: "AND", opOr: "ORR", opXor: "EOR", opAndNot: "BIC", opAdd: "ADD", opSub: "SUB", opSubFloor: "UQSUB",
		opMin: "UMIN", opMax: "UMAX", opEqual: "CMEQ", opGreater: "CMGT",
	}[op], 1, a, b)
}

// choose has an instruction for overwriting each of its arguments.
func (m *neon) choose(mask, a, b vec) vec {
	return m.eachHalf(eager, []vec{mask, a, b}, func(_, dst int, src []int) {
		switch mask, a, b := src[0], src[1], src[2]; dst {
		case a:
			m.instruction("BIF", 1, dst, b, mask)
		case b:
			m.instruction("BIT", 1, dst, a, mask)
		default:
			if dst != mask {
				m.instruction("MOV", 1, dst, mask)
			}
			m.instruction("BSL", 1, dst, a, b)
		}
	})
}

func (m *neon) hasBit(v vec, bit int) vec {
	return m.simple(lazy, "CMTST", 1, v, newLanes(m).bytes(1<<bit))
}

func (m *neon) swap(v vec) vec { return vec{v[1], v[0]} }

func (m *neon) zip(a, b vec, size, part int) vec {
	return m.simple(eager, fmt.Sprint("ZIP", 1+part), size, a, b)
}

func (m *neon) narrow(a, b vec, size int) vec { return m.simple(eager, "UZP1", size/2, a, b) }

func (m *neon) sum8(v vec) vec {
	for size := 1; size < 8; size *= 2 {
		v = m.simple(eager, "UADDLP", size, v)
	}
	return v
}

func (m *neon) slideIn(v, below vec, count int) vec {
	return m.eachHalf(eager, []vec{v, below}, func(_, dst int, src []int) {
		m.line("VEXT $%d,V%d.B16,V%d.B16,V%d.B16", halfBytes-count, src[0], src[1], dst)
	})
}

func (m *neon) shiftRight32(v vec, bits int) vec {
	return m.eachHalf(eager, []vec{v}, func(_, dst int, src []int) { m.line("VUSHR $%d,V%d.S4,V%d.S4", bits, src[0], dst) })
}

func (m *neon) toFloat32(v vec) vec { return m.simple(eager, "SCVTF", 4, v) }
