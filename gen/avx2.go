package main

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 is the machine for one routine on x86-64.
type avx2 struct {
	block
	asm         *build.Context
	pool        *constantPool
	bases       map[string]op.Mem
	rowInUse    int    // the grid row that rowPointer points to
	afterReturn func() // writes what a routine seldom runs
}

var (
	ymm = []reg.VecPhysical{
		reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
		reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
	}
	baseRegisters = []reg.Register{reg.RDI, reg.RSI}
	rowPointer    = reg.RAX
	spillPointer  = reg.RCX
)

func avx2Assembly() ([]byte, error) {
	asm, pool := build.NewContext(), &constantPool{}
	asm.ConstraintExpr("!purego")
	constants := asm.StaticGlobal(constantArea)
	asm.DataAttributes(attr.RODATA | attr.NOPTR)
	for _, f := range functions() {
		m := &avx2{asm: asm, pool: pool, rowInUse: -1, afterReturn: func() {}}
		m.bases = map[string]op.Mem{constantArea: constants, spillArea: {Base: spillPointer}}
		m.function(f)
	}
	for _, word := range pool.words() {
		asm.AppendDatum(op.U64(word))
	}

	file, err := asm.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	source, err := printer.NewGoAsm(printer.Config{Name: "gen"}).Print(file)
	return squeezeSpaces(source), err
}

// squeezeSpaces undoes avo's alignment of operands, which costs a tenth of the file.
func squeezeSpaces(source []byte) []byte {
	for bytes.Contains(source, []byte("  ")) {
		source = bytes.ReplaceAll(source, []byte("  "), []byte(" "))
	}
	return source
}

func (m *avx2) function(f function) {
	m.asm.Function(f.symbol("avx2"))
	m.asm.SignatureExpr("func" + f.signature(func(name string) string {
		if name == "grid" {
			return "[][]int"
		}
		return fmt.Sprint("uint", 8*parameterTypes[name].size)
	}))
	for _, name := range f.results {
		m.bases[name] = resolve(m.asm.Return(name))
	}
	for i, name := range f.arguments {
		switch argument := m.asm.Param(name); {
		case name == "grid":
			m.bases[name] = op.Mem{Base: m.asm.Load(argument.Base(), baseRegisters[i])}
		case isBase(name):
			m.bases[name] = op.Mem{Base: m.asm.Load(argument, baseRegisters[i])}
		default:
			m.bases[name] = resolve(argument)
		}
	}
	f.body(newLanes(m), f.shape)

	// The frame is aligned by hand, so that no spill straddles a cache line.
	spillsBegun := false
	spillBytes := m.assemble(registerFile{
		count: len(ymm), bytes: vectorBytes,
		read: func(v *value, dst int) { m.asm.VMOVDQU(m.memory(*v.home), registerFor(v, dst)) },
		write: func(v *value, src int) {
			if !spillsBegun {
				spillsBegun = true
				m.asm.LEAQ(op.NewStackAddr(vectorBytes-1), spillPointer)
				m.asm.ANDQ(op.I8(-vectorBytes), spillPointer)
			}
			m.asm.VMOVDQU(registerFor(v, src), m.memory(*v.home))
		},
	})
	if spillsBegun {
		m.asm.AllocLocal(spillBytes + vectorBytes)
	}
	if spillBytes <= 8*vectorBytes { // a frame this small needs no check of the stack
		m.asm.Attributes(attr.NOSPLIT)
	}
	if slices.ContainsFunc(m.steps, func(v *value) bool { return v.wide }) {
		m.asm.VZEROUPPER()
	}
	m.asm.RET()
	m.afterReturn()
}

// resolve finds an argument or a result on the stack.
func resolve(c gotypes.Component) op.Mem {
	place, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return place.Addr
}

func (m *avx2) memory(a address) op.Mem { return m.bases[a.base].Offset(a.offset) }

func registerFor(v *value, number int) reg.VecPhysical {
	if v.wide {
		return ymm[number]
	}
	return ymm[number].AsX().(reg.VecPhysical)
}

// step adds a step whose instructions see their operands as avo's.
func (m *avx2) step(k kind, args []vec, inMemory []int, emit func(dst reg.VecPhysical, args []op.Op)) vec {
	v := &value{kind: k, inMemory: inMemory}
	for _, arg := range args {
		v.args = append(v.args, arg[0])
	}
	v.emit = func(dst int, operands []operand) {
		var ops []op.Op
		for _, o := range operands {
			if o.memory != nil {
				ops = append(ops, m.memory(*o.memory))
			} else {
				ops = append(ops, registerFor(v, o.register))
			}
		}
		emit(registerFor(v, max(dst, 0)), ops)
	}
	return vec{m.add(v)}
}

// binary adds the instruction "dst = a ∘ b", which Go writes as "b, a, dst".
func (m *avx2) binary(instruction func(...op.Op), a, b vec, commutes bool) vec {
	inMemory := []int{1}
	if commutes {
		inMemory = []int{0, 1}
	}
	return m.step(eager, []vec{a, b}, inMemory, func(dst reg.VecPhysical, args []op.Op) {
		if op.IsMem(args[0]) {
			slices.Reverse(args)
		}
		instruction(args[1], args[0], dst)
	})
}

// variadic fits the instructions that have no AVX-512 forms to binary.
func variadic(instruction func(a, b, c op.Op)) func(...op.Op) {
	return func(ops ...op.Op) { instruction(ops[0], ops[1], ops[2]) }
}

func (m *avx2) constant(low, high half) vec { return vec{m.at(m.pool.find(low, high))} }

func (m *avx2) requireRowsOf(grid shape, result address) {
	for row := range grid.rows {
		m.asm.CMPQ(m.memory(rowLength(row)), op.U8(grid.columns))
		m.asm.JNE(op.LabelRef("misfit"))
	}
	m.afterReturn = func() {
		m.asm.Label("misfit")
		m.asm.MOVQ(op.I32(-1), m.memory(result))
		m.asm.RET()
	}
}

// A CPU without TZCNT runs it as BSF, which gives the same for a set that is not empty.
func (m *avx2) find(slot openSlot) {
	open, nodeBase := m.memory(node.plus(nodeOpen)), m.bases[node.base].Base
	board, number, bit := reg.RSI, reg.RDX, reg.ECX
	if slot.isSecond {
		board, number = reg.RBX, reg.RAX
		m.asm.MOVL(open, board.As32())
		m.asm.LEAL(op.Mem{Base: board, Disp: -1}, bit)
		m.asm.ANDL(board.As32(), bit)
		m.asm.CMOVLEQ(board.As32(), bit)
		m.asm.TZCNTL(bit, bit)
	} else {
		m.asm.TZCNTL(open, bit)
	}
	m.asm.MOVL(open.Offset(atPlaces), number.As32())
	m.asm.SHRL(reg.CL, number.As32())
	m.asm.MOVBLZX(number.As8L(), board.As32())
	m.asm.ADDQ(nodeBase, board)
	m.asm.MOVL(bit, number.As32())
	m.asm.SHRL(op.U8(3), number.As32())
	m.bases[slot.firstStrip.base] = op.Mem{Base: board}
	m.bases[slot.secondStrip.base] = op.Mem{Base: nodeBase, Index: number, Scale: wordBytes}
	m.bases[slot.spare.base] = op.Mem{Base: nodeBase, Index: number, Scale: 4}
}

func (m *avx2) splat(from address, size int) vec {
	return m.step(lazy, nil, nil, func(dst reg.VecPhysical, _ []op.Op) {
		if size == 1 {
			m.asm.VPBROADCASTB(m.memory(from), dst)
		} else {
			m.asm.VBROADCASTSS(m.memory(from), dst)
		}
	})
}

func (m *avx2) load(low, high address) vec {
	return m.step(input, nil, nil, func(dst reg.VecPhysical, _ []op.Op) {
		m.asm.VMOVDQU(m.memory(low), dst.AsX())
		m.asm.VINSERTI128(op.U8(1), m.memory(high), dst, dst)
	})
}

func (m *avx2) loadWords(low, high address) vec {
	return m.step(input, nil, nil, func(dst reg.VecPhysical, _ []op.Op) {
		m.asm.VMOVQ(m.memory(low), dst)
		m.asm.VMOVHPS(m.memory(high), dst, dst)
	})
}

func (m *avx2) loadInts(row, column, count int) vec {
	return m.step(input, nil, nil, func(dst reg.VecPhysical, _ []op.Op) {
		if m.rowInUse != row {
			m.rowInUse = row
			m.asm.MOVQ(m.memory(rowHeader(row)), rowPointer)
		}
		switch cells := (op.Mem{Base: rowPointer, Disp: column * intBytes}); count * intBytes {
		case wordBytes:
			m.asm.VMOVQ(cells, dst.AsX())
		case halfBytes:
			m.asm.VMOVDQU(cells, dst.AsX())
		default:
			m.asm.VMOVDQU(cells, dst)
		}
	})
}

func (m *avx2) store(to address, v vec, size int) {
	if size == wordBytes {
		m.step(storing, []vec{v}, nil, func(_ reg.VecPhysical, args []op.Op) { m.asm.VMOVQ(args[0], m.memory(to)) })
		return
	}
	step := m.step(storing, []vec{v}, nil, func(_ reg.VecPhysical, args []op.Op) { m.asm.VMOVDQU(args[0], m.memory(to)) })[0]
	step.home, step.wide = &to, size == vectorBytes
}

func (m *avx2) combine(o operation, a, b vec) vec {
	if o == opAndNot {
		a, b = b, a
	}
	instruction := map[operation]func(...op.Op){
		opAnd: variadic(m.asm.VPAND), opAndNot: variadic(m.asm.VPANDN),
		opOr: variadic(m.asm.VPOR), opXor: variadic(m.asm.VPXOR),
		opAdd: m.asm.VPADDB, opAdd32: m.asm.VPADDD, opSub: m.asm.VPSUBB, opSub32: m.asm.VPSUBD, opSubFloor: m.asm.VPSUBUSB,
		opMin: m.asm.VPMINUB, opMax: m.asm.VPMAXUB, opLookup: m.asm.VPSHUFB,
		opEqual: m.asm.VPCMPEQB, opEqual64: m.asm.VPCMPEQQ, opGreater: m.asm.VPCMPGTB,
	}[o]
	ordered := []operation{opAndNot, opSub, opSub32, opSubFloor, opGreater, opLookup}
	return m.binary(instruction, a, b, !slices.Contains(ordered, o))
}

func (m *avx2) choose(mask, a, b vec) vec {
	return m.step(eager, []vec{mask, a, b}, []int{1}, func(dst reg.VecPhysical, args []op.Op) {
		m.asm.VPBLENDVB(args[0], args[1], args[2], dst)
	})
}

// The mask is the cells themselves, 0 or negative, so VPSIGNB clears b-a or turns
// it round. It is cheaper than VPBLENDVB.
func (m *avx2) subWhere(tiles, a, b vec) vec {
	return m.binary(variadic(m.asm.VPSIGNB), m.combine(opSub, b, a), tiles, false)
}

// hasBit sets only the top bit of each byte rightly; VPBLENDVB reads no other.
func (m *avx2) hasBit(v vec, bit int) vec {
	if bit == 7 {
		return v
	}
	return m.step(lazy, []vec{v}, nil, func(dst reg.VecPhysical, args []op.Op) {
		m.asm.VPSLLW(op.U8(7-bit), args[0], dst)
	})
}

func (m *avx2) swap(v vec) vec {
	swapped := m.step(eager, []vec{v}, nil, func(dst reg.VecPhysical, args []op.Op) {
		if op.IsYMM(dst) {
			m.asm.VPERMQ(op.U8(0b01_00_11_10), args[0], dst)
		} else {
			m.asm.VEXTRACTI128(op.U8(1), args[0].(reg.VecPhysical).AsY(), dst)
		}
	})
	swapped[0].reads = bothHalves
	return swapped
}

func (m *avx2) lowHalves(a, b vec) vec {
	both := m.step(eager, []vec{a, b}, nil, func(dst reg.VecPhysical, args []op.Op) {
		m.asm.VINSERTI128(op.U8(1), args[1].(reg.VecPhysical).AsX(), args[0], dst)
	})
	both[0].reads, both[0].wide = firstHalves, true
	return both
}

func (m *avx2) zip(a, b vec, size, part int) vec {
	return m.binary(map[int][2]func(...op.Op){
		1: {m.asm.VPUNPCKLBW, m.asm.VPUNPCKHBW},
		2: {m.asm.VPUNPCKLWD, m.asm.VPUNPCKHWD},
		4: {m.asm.VPUNPCKLDQ, m.asm.VPUNPCKHDQ},
		8: {m.asm.VPUNPCKLQDQ, m.asm.VPUNPCKHQDQ},
	}[size][part], a, b, false)
}

func (m *avx2) narrow(a, b vec, size int) vec {
	evenLanes := func(ops ...op.Op) { m.asm.VSHUFPS(op.U8(0b10_00_10_00), ops[0], ops[1], ops[2]) }
	return m.binary(map[int]func(...op.Op){2: m.asm.VPACKUSWB, 4: m.asm.VPACKUSDW, 8: evenLanes}[size], a, b, false)
}

func (m *avx2) sum8(v vec) vec {
	return m.binary(variadic(m.asm.VPSADBW), v, m.constant(half{}, half{}), true)
}

func (m *avx2) slideIn(v, below vec, count int) vec {
	align := func(ops ...op.Op) { m.asm.VPALIGNR(op.U8(halfBytes-count), ops[0], ops[1], ops[2]) }
	return m.binary(align, v, below, false)
}

// VPSLLD takes its count from a whole word.
func (m *avx2) shiftLeft32(v, counts vec) vec {
	return m.binary(m.asm.VPSLLD, v, m.combine(opAnd, counts, m.constant(half{0xFF}, half{})), false)
}

func (m *avx2) shiftRight32(v vec, bits int) vec {
	return m.step(eager, []vec{v}, nil, func(dst reg.VecPhysical, args []op.Op) {
		m.asm.VPSRLD(op.U8(bits), args[0], dst)
	})
}

func (m *avx2) toFloat32(v vec) vec {
	return m.step(eager, []vec{v}, []int{0}, func(dst reg.VecPhysical, args []op.Op) {
		m.asm.VCVTDQ2PS(args[0], dst)
	})
}
