package compile

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/max2048/max2048/gen/vector"
)

// neon is the machine for one function on arm64. A register holds one half, so
// most operations are done twice, and Swap costs nothing.
type neon struct {
	block
	code        strings.Builder
	pool        *constantPool
	bases       map[string]string // general registers
	places      map[string]string // of the arguments and results
	rowInUse    int               // the grid row that R4 points to
	afterReturn string            // what a routine seldom runs
}

// halves is the vec of neon.
type halves [2]*value

const (
	neonRegisters = 32
	// frameHeader is the room below the spills for the return address.
	frameHeader = 16
)

// NEON returns the functions as Go assembly for arm64, with names that start with neon.
func NEON(functions []vector.Function) ([]byte, error) {
	var out bytes.Buffer
	out.WriteString(Banner + "//go:build !purego\n\n#include \"textflag.h\"\n\n")
	for register := range neonRegisters {
		fmt.Fprintf(&out, "#define %s V%d.B16\n", lanesOf(register, 1), register)
	}
	out.WriteString(macros() + "\n")
	pool := &constantPool{}
	for _, f := range functions {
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

func (m *neon) function(f vector.Function) string {
	argumentBytes := 0
	for _, p := range f.Parameters() {
		argumentBytes += -argumentBytes & (min(p.Size, vector.PointerBytes) - 1)
		m.places[p.Name] = fmt.Sprintf("%s+%d(FP)", p.Name, argumentBytes)
		argumentBytes += p.Size
	}
	for i, p := range f.Arguments {
		if p.Points {
			m.bases[p.Name] = fmt.Sprint("R", i)
			m.line("MOVD %s, %s", m.places[p.Name], m.bases[p.Name])
		}
	}
	m.line("MOVD $%s<>(SB), %s", constantArea, m.bases[constantArea])
	f.Body(m)
	spillBytes := m.assemble(registerFile{
		count: neonRegisters, bytes: halfBytes,
		read:  func(v *value, dst int) { m.read(dst, *v.home, halfBytes) },
		write: func(v *value, src int) { m.write(*v.home, src, halfBytes) },
	}, func(stage string) { m.line("// %s", stage) })
	m.line("RET")
	m.code.WriteString(m.afterReturn)

	frame := "NOSPLIT, $0"
	if spillBytes > 0 {
		frame = fmt.Sprint("$", spillBytes+frameHeader)
	}
	return fmt.Sprintf("TEXT ·%s(SB), %s-%d\n%s", "neon"+f.Name, frame, argumentBytes, &m.code)
}

func (m *neon) line(format string, args ...any) { fmt.Fprintf(&m.code, "\t"+format+"\n", args...) }

func (m *neon) memory(a address) string {
	if _, inRegister := m.bases[a.Base]; !inRegister {
		return m.places[a.Base]
	}
	if a.Base == spillArea {
		a = a.Plus(frameHeader)
	}
	return fmt.Sprintf("%d(%s)", a.Offset, m.bases[a.Base])
}

// transfers names the moves to and from memory by their size in bytes.
var transfers = map[int]string{4: "FMOVS", wordBytes: "FMOVD", halfBytes: "FMOVQ"}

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
func (m *neon) eachHalf(k kind, args []vec, emit func(half, dst int, sources []int)) (result halves) {
	for half := range result {
		v := &value{kind: k}
		for _, arg := range args {
			v.args = append(v.args, arg.(halves)[half])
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

func (m *neon) Constant(low, high vector.Half) vec {
	return halves{m.at(m.pool.find(low)), m.at(m.pool.find(high))}
}

func (m *neon) RequireRows(n int, result address) {
	for row := range n {
		m.line("MOVD %s,R5\n\tCMP $%d,R5\n\tBNE misfit", m.memory(rowLength(row)), n)
	}
	m.afterReturn = fmt.Sprintf("misfit:\n\tMOVD $-1,R5\n\tMOVD R5,%s\n\tRET\n", m.memory(result))
}

func (m *neon) Pick(set address, second bool, table address) vector.Picked {
	registers := [3]string{"R7", "R8", "R9"}
	m.line("MOVWU %s,R5", m.memory(set))
	if second {
		registers = [3]string{"R10", "R11", "R12"}
		m.line("SUB $1,R5,R6\n\tANDS R5,R6\n\tCSEL EQ,R5,R6,R5")
	}
	m.line("RBIT R5,R5\n\tCLZ R5,R5") // eight times the number
	m.line("MOVWU %s,R6\n\tLSR R5,R6", m.memory(table))
	picked := newPicked(second)
	for i, at := range []address{picked.By4, picked.By8, picked.ByTable} {
		m.line("ADD %s,%s,%s", [3]string{"R5>>1", "R5", "R6.UXTB"}[i], m.bases[table.Base], registers[i])
		m.bases[at.Base] = registers[i]
	}
	return picked
}

func (m *neon) Splat(from address, size int) vec {
	v := m.eachHalf(lazy, nil, func(_, dst int, _ []int) {
		m.line("%s %s,R6", map[int]string{1: "MOVBU", 4: "MOVWU"}[size], m.memory(from))
		m.line("VDUP R6,%s", lanesOf(dst, size))
	})
	return halves{v[0], v[0]}
}

func (m *neon) Load(low, high address) vec {
	return m.eachHalf(input, nil, func(half, dst int, _ []int) { m.read(dst, [2]address{low, high}[half], halfBytes) })
}

func (m *neon) LoadWords(low, high address) vec {
	words := m.eachHalf(input, nil, func(half, dst int, _ []int) { m.read(dst, [2]address{low, high}[half], wordBytes) })
	return m.Zip(words, m.Swap(words), wordBytes, 0)
}

func (m *neon) LoadInts(row, column, count int) vec {
	v := m.eachHalf(input, nil, func(half, dst int, _ []int) {
		if m.rowInUse != row {
			m.rowInUse = row
			m.line("MOVD %s,R4", m.memory(rowHeader(row)))
		}
		m.line("%s %d(R4),F%d", transfers[min(count*vector.IntBytes, halfBytes)], column*vector.IntBytes+half*halfBytes, dst)
	})
	if count*vector.IntBytes < vector.Bytes {
		v[1] = m.at(m.pool.find(vector.Half{}))
	}
	return v
}

func (m *neon) Store(to address, v vec, size int) {
	for half := range (size + halfBytes - 1) / halfBytes {
		to := to.Plus(half * halfBytes)
		step := m.add(&value{kind: storing, args: []*value{v.(halves)[half]}})
		step.emit = func(_ int, src []operand) { m.write(to, src[0].register, min(size, halfBytes)) }
		if size > wordBytes {
			step.home = &to
		}
	}
}

func (m *neon) Combine(op vector.Op, a, b vec) vec {
	switch op {
	case vector.Add32:
		return m.simple(eager, "ADD", 4, a, b)
	case vector.Sub32:
		return m.simple(eager, "SUB", 4, a, b)
	case vector.Equal64:
		return m.simple(eager, "CMEQ", 8, a, b)
	case vector.Lookup:
		return m.eachHalf(eager, []vec{a, b}, func(_, dst int, src []int) {
			m.line("VTBL v%d,[v%d],v%d", src[1], src[0], dst)
		})
	}
	return m.simple(eager, map[vector.Op]string{
		vector.And: "AND", vector.Or: "ORR", vector.Xor: "EOR", vector.AndNot: "BIC", vector.Add: "ADD", vector.Sub: "SUB", vector.SubFloor: "UQSUB",
		vector.Min: "UMIN", vector.Max: "UMAX", vector.Equal: "CMEQ", vector.Greater: "CMGT",
	}[op], 1, a, b)
}

// Choose has an instruction for overwriting each of its arguments.
func (m *neon) Choose(mask, a, b vec) vec {
	return m.eachHalf(eager, []vec{mask, a, b}, func(_, dst int, src []int) {
		mask, a, b := src[0], src[1], src[2]
		switch dst {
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

func (m *neon) SubWhere(tiles, a, b vec) vec {
	return m.Combine(vector.And, m.Combine(vector.Sub, a, b), tiles)
}

func (m *neon) HasBit(v vec, bit int) vec {
	return m.simple(lazy, "CMTST", 1, v, vector.NewBuilder(m).Bytes(1<<bit))
}

func (m *neon) Swap(v vec) vec { return halves{v.(halves)[1], v.(halves)[0]} }

func (m *neon) LowHalves(a, b vec) vec { return halves{a.(halves)[0], b.(halves)[0]} }

func (m *neon) Zip(a, b vec, size, part int) vec {
	return m.simple(eager, fmt.Sprint("ZIP", 1+part), size, a, b)
}

func (m *neon) Narrow(a, b vec, size int) vec { return m.simple(eager, "UZP1", size/2, a, b) }

func (m *neon) Sum8(v vec) vec {
	for size := 1; size < 8; size *= 2 {
		v = m.simple(eager, "UADDLP", size, v)
	}
	return v
}

func (m *neon) SlideIn(v, below vec, count int) vec {
	return m.eachHalf(eager, []vec{v, below}, func(_, dst int, src []int) {
		m.line("VEXT $%d,v%d,v%d,v%d", halfBytes-count, src[0], src[1], dst)
	})
}

func (m *neon) ShiftLeft32(v, counts vec) vec { return m.simple(eager, "USHL", 4, v, counts) }

func (m *neon) ShiftRight32(v vec, bits int) vec {
	return m.eachHalf(eager, []vec{v}, func(_, dst int, src []int) { m.line("VUSHR $%d,V%d.S4,V%d.S4", bits, src[0], dst) })
}

func (m *neon) ToFloat32(v vec) vec { return m.simple(eager, "SCVTF", 4, v) }
