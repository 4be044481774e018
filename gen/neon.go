package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// neon is the machine for one routine on arm64. A register holds one half, so
// most operations are done twice, and swap costs nothing.
type neon struct {
	block
	code        strings.Builder
	pool        *constantPool
	bases       map[string]string // general registers
	places      map[string]string // of the arguments and results
	rowInUse    int               // the grid row that R4 points to
	afterReturn string            // what a routine seldom runs
}

const (
	neonRegisters = 32
	// frameHeader is the room below the spills for the return address.
	frameHeader = 16
)

func neonAssembly() ([]byte, error) {
	var out bytes.Buffer
	out.WriteString(banner + "//go:build !purego\n\n#include \"textflag.h\"\n\n")
	for register := range neonRegisters {
		fmt.Fprintf(&out, "#define %s V%d.B16\n", lanesOf(register, 1), register)
	}
	out.WriteString("\n")
	pool := &constantPool{}
	for _, f := range functions() {
		m := &neon{pool: pool, rowInUse: -1, places: map[string]string{}}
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
	for _, name := range slices.Concat(f.arguments, f.results) {
		size := parameterTypes[name].size
		argumentBytes += -argumentBytes & (min(size, pointerBytes) - 1)
		m.places[name] = fmt.Sprintf("%s+%d(FP)", name, argumentBytes)
		argumentBytes += size
	}
	for i, name := range f.arguments {
		if isBase(name) {
			m.bases[name] = fmt.Sprint("R", i)
			m.line("MOVD %s, %s", m.places[name], m.bases[name])
		}
	}
	m.line("MOVD $%s<>(SB), %s", constantArea, m.bases[constantArea])
	f.body(newLanes(m), f.shape)
	spillBytes := m.assemble(registerFile{
		count: neonRegisters, bytes: halfBytes,
		read:  func(v *value, dst int) { m.read(dst, *v.home, halfBytes) },
		write: func(v *value, src int) { m.write(*v.home, src, halfBytes) },
	})
	m.line("RET")
	m.code.WriteString(m.afterReturn)

	frame := "NOSPLIT, $0"
	if spillBytes > 0 {
		frame = fmt.Sprint("$", spillBytes+frameHeader)
	}
	return fmt.Sprintf("TEXT ·%s(SB), %s-%d\n%s", f.symbol("neon"), frame, argumentBytes, &m.code)
}

func (m *neon) line(format string, args ...any) { fmt.Fprintf(&m.code, "\t"+format+"\n", args...) }

func (m *neon) memory(a address) string {
	if _, inRegister := m.bases[a.base]; !inRegister {
		return m.places[a.base]
	}
	if a.base == spillArea {
		a = a.plus(frameHeader)
	}
	return fmt.Sprintf("%d(%s)", a.offset, m.bases[a.base])
}

// transfers names the moves to and from memory by their size in bytes.
var transfers = map[int]string{wordBytes: "FMOVD", halfBytes: "FMOVQ"}

func (m *neon) read(dst int, from address, size int) {
	m.line("%s %s,F%d", transfers[size], m.memory(from), dst)
}

func (m *neon) write(to address, src, size int) {
	m.line("%s F%d,%s", transfers[size], src, m.memory(to))
}

// lanesOf names a register as lanes of size bytes. Those of one byte go by a
// macro, which saves a quarter of the file.
func lanesOf(register, size int) string {
	return fmt.Sprintf(map[int]string{1: "v%d", 2: "V%d.H8", 4: "V%d.S4", 8: "V%d.D2"}[size], register)
}

// instruction emits "dst = sources…" on lanes of one size. Go writes the operands backwards.
func (m *neon) instruction(name string, size, dst int, sources ...int) {
	if word, ok := encode(name, size, dst, sources...); ok {
		m.line("%s", word)
		return
	}
	operands := lanesOf(dst, size)
	for _, source := range sources {
		operands = lanesOf(source, size) + "," + operands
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

func (m *neon) requireRowsOf(grid shape, result address) {
	for row := range grid.rows {
		m.line("MOVD %s,R5\n\tCMP $%d,R5\n\tBNE misfit", m.memory(rowLength(row)), grid.columns)
	}
	m.afterReturn = fmt.Sprintf("misfit:\n\tMOVD $-1,R5\n\tMOVD R5,%s\n\tRET\n", m.memory(result))
}

func (m *neon) find(slot openSlot) {
	registers := [3]string{"R7", "R8", "R9"}
	m.line("MOVWU %s,R5", m.memory(node.plus(nodeOpen)))
	if slot.isSecond {
		registers = [3]string{"R10", "R11", "R12"}
		m.line("SUB $1,R5,R6\n\tANDS R5,R6\n\tCSEL EQ,R5,R6,R5")
	}
	m.line("RBIT R5,R5\n\tCLZ R5,R5") // eight times the slot's number
	m.line("MOVWU %s,R6\n\tLSR R5,R6", m.memory(node.plus(nodeOpen+atPlaces)))
	for i, at := range []address{slot.firstStrip, slot.secondStrip, slot.spare} {
		m.line("ADD %s,%s,%s", [3]string{"R6.UXTB", "R5", "R5>>1"}[i], m.bases[node.base], registers[i])
		m.bases[at.base] = registers[i]
	}
}

func (m *neon) splat(from address, size int) vec {
	v := m.eachHalf(lazy, nil, func(_, dst int, _ []int) {
		m.line("%s %s,R6", map[int]string{1: "MOVBU", 4: "MOVWU"}[size], m.memory(from))
		m.line("VDUP R6,%s", lanesOf(dst, size))
	})
	return vec{v[0], v[0]}
}

func (m *neon) load(low, high address) vec {
	return m.eachHalf(input, nil, func(half, dst int, _ []int) { m.read(dst, [2]address{low, high}[half], halfBytes) })
}

func (m *neon) loadWords(low, high address) vec {
	words := m.eachHalf(input, nil, func(half, dst int, _ []int) { m.read(dst, [2]address{low, high}[half], wordBytes) })
	return m.zip(words, m.swap(words), wordBytes, 0)
}

func (m *neon) loadInts(row, column, count int) vec {
	v := m.eachHalf(input, nil, func(half, dst int, _ []int) {
		if m.rowInUse != row {
			m.rowInUse = row
			m.line("MOVD %s,R4", m.memory(rowHeader(row)))
		}
		m.line("%s %d(R4),F%d", transfers[min(count*intBytes, halfBytes)], column*intBytes+half*halfBytes, dst)
	})
	if count*intBytes < vectorBytes {
		v[1] = m.at(m.pool.find(half{}))
	}
	return v
}

func (m *neon) store(to address, v vec, size int) {
	for half := range (size + wordBytes) / halfBytes {
		to := to.plus(half * halfBytes)
		step := m.add(&value{kind: storing, args: []*value{v[half]}})
		step.emit = func(_ int, src []operand) { m.write(to, src[0].register, min(size, halfBytes)) }
		if size > wordBytes {
			step.home = &to
		}
	}
}

func (m *neon) combine(op operation, a, b vec) vec {
	switch op {
	case opAdd32:
		return m.simple(eager, "ADD", 4, a, b)
	case opSub32:
		return m.simple(eager, "SUB", 4, a, b)
	case opEqual64:
		return m.simple(eager, "CMEQ", 8, a, b)
	case opLookup:
		return m.eachHalf(eager, []vec{a, b}, func(_, dst int, src []int) {
			m.line("VTBL v%d,[v%d],v%d", src[1], src[0], dst)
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

func (m *neon) subWhere(tiles, a, b vec) vec { return m.combine(opAnd, m.combine(opSub, a, b), tiles) }

func (m *neon) hasBit(v vec, bit int) vec {
	return m.simple(lazy, "CMTST", 1, v, newLanes(m).bytes(1<<bit))
}

func (m *neon) swap(v vec) vec { return vec{v[1], v[0]} }

func (m *neon) lowHalves(a, b vec) vec { return vec{a[0], b[0]} }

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
		m.line("VEXT $%d,v%d,v%d,v%d", halfBytes-count, src[0], src[1], dst)
	})
}

func (m *neon) shiftLeft32(v, counts vec) vec { return m.simple(eager, "USHL", 4, v, counts) }

func (m *neon) shiftRight32(v vec, bits int) vec {
	return m.eachHalf(eager, []vec{v}, func(_, dst int, src []int) { m.line("VUSHR $%d,V%d.S4,V%d.S4", bits, src[0], dst) })
}

func (m *neon) toFloat32(v vec) vec { return m.simple(eager, "SCVTF", 4, v) }
