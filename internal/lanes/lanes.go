// Package lanes holds the vector kernels: one byte a cell and one vector a row.
// The algorithm is described in gen/, which writes it out for each board shape.
package lanes

import (
	"encoding/binary"

	"github.com/max2048/max2048/internal/kernel"
)

//go:generate go run -C ../../gen . internal/lanes

// Kernel implements kernel.Kernel in assembly.
type Kernel struct {
	intake *intake
	stack  kernel.Stack
	levels []level
	code   *routines
	// cropping serves boards that are not narrow.
	cropping moves
	size     int
}

// narrow is the size up to which one probe has room for two boards. Narrow
// boards are not cropped: a smaller routine would save less than it costs to choose.
const narrow = 8

// leastLevels makes the stack over 32 KiB. Go puts a header of 8 bytes before a
// smaller object that holds pointers, and every other vector would then straddle
// two cache lines.
const leastLevels = 16

// Names lists the vector kernels, fastest first.
var Names = []string{"avx2", "neon"}

// New returns the vector kernel of this name, or nil if this CPU or this build lacks it.
func New(name string) *Kernel {
	code := routinesFor(name)
	if code == nil {
		return nil
	}
	return &Kernel{code: code, intake: new(intake)}
}

// Runs reports whether New would return a kernel.
func Runs(name string) bool { return routinesFor(name) != nil }

// Stack implements kernel.Kernel.
func (k *Kernel) Stack() *kernel.Stack { return &k.stack }

// Load implements kernel.Kernel.
func (k *Kernel) Load(grid [][]int, depth int) kernel.Summary {
	if len(k.levels) <= depth {
		k.useLevels(make([]level, max(depth+1, leastLevels)))
	}
	if k.size != len(grid) {
		k.useSize(len(grid))
	}
	in := k.intake
	k.code.bySize[len(grid)].load(k.stack.Root, in, &grid[0])

	const mantissas = 0x007FFFFF_007FFFFF // zero just in 0 and in powers of two
	return kernel.Summary{
		Seen:  in.seen[0] | in.seen[1] | in.seen[2] | in.seen[3],
		Sum:   in.totalMass(),
		Stray: (in.floats[0]|in.floats[1]|in.floats[2]|in.floats[3])&mantissas != 0,
	}
}

func (k *Kernel) useLevels(levels []level) {
	for i := range levels[1:] {
		levels[i].Link(&levels[i+1].Node)
	}
	k.levels, k.stack.Root, k.size = levels, &levels[0].Node, 0
	k.cropping = cropping(k.code.byShape)
}

func (k *Kernel) useSize(size int) {
	k.size = size
	for i := range k.levels {
		k.levels[i].setExtent(uint8(size), uint8(size))
	}
	m, probed := &k.cropping, kernel.FirstSlot
	if size <= narrow {
		m, probed = &k.code.byShape[shapeOf[size][size]], probed|probed.MovedTo(1)
	}
	k.stack.Expand, k.stack.Probe, k.stack.Probed = m.expand, m.probe, probed
}

func (in *intake) totalMass() int {
	sums := in.mass[0] + in.mass[1] + in.mass[2] + in.mass[3]
	return int(uint32(sums + sums>>32))
}

// Survey implements kernel.Kernel.
func (k *Kernel) Survey(floor kernel.Rank) (mass int) {
	k.code.bySize[k.size].survey(k.stack.Root, k.intake, uint32(-floor.Tile()), floor)
	return k.intake.totalMass()
}

// cropping returns moves that drop the empty rows behind the tiles. Every move
// packs the tiles against a wall, so those make no difference to any later one.
// The compiler would not inline into the copies that inlining this would make.
//
//go:noinline
func cropping(byShape []moves) moves {
	return moves{
		expand: func(n *kernel.Node, slot kernel.Slot, floor, best kernel.Rank) {
			from, next := levelOf(n), levelOf(n.Next)
			byShape[from.shape[axisOf(slot)]].expand(n, slot, floor, best)
			_, columns := from.size(slot)
			next.setExtent(columns, uint8(max(next.Height, narrow)))
		},
		probe: func(n *kernel.Node, slot kernel.Slot, floor kernel.Rank) {
			byShape[levelOf(n).shape[axisOf(slot)]].probe(n, slot, floor)
		},
	}
}

// AppendKey implements kernel.Kernel: eight cells a word, and then the shape.
func (k *Kernel) AppendKey(key []uint64, n *kernel.Node, slot kernel.Slot) []uint64 {
	rows, columns := levelOf(n).size(slot)
	cells := &levelOf(n).cells
	for row := range rows {
		key = append(key, binary.LittleEndian.Uint64(cells[0][row][slot][:]))
		if columns > 8 {
			key = append(key, binary.LittleEndian.Uint64(cells[0][row][slot][8:]))
		}
	}
	for row := uint8(0); columns > 16 && row < rows; row += 2 { // such shapes are padded to even rows
		upper, lower := cells[1][row][slot][:], cells[1][row+1][slot][:]
		key = append(key, uint64(binary.LittleEndian.Uint32(upper))|uint64(binary.LittleEndian.Uint32(lower))<<32)
	}
	return append(key, uint64(rows)<<8|uint64(columns))
}

// Weigh implements kernel.Kernel.
func (k *Kernel) Weigh(n *kernel.Node, slot kernel.Slot, weights *kernel.Weights) uint64 {
	var buffer [kernel.MaxKeyWords]uint64
	var sum uint64
	key := k.AppendKey(buffer[:0], n, slot)
	for _, cells := range key[:len(key)-1] {
		if cells != 0 {
			w := func(cell int) uint64 { return uint64(weights[cells>>(8*cell)&31]) }
			sum += w(0) + w(1) + w(2) + w(3) + w(4) + w(5) + w(6) + w(7)
		}
	}
	return sum
}
