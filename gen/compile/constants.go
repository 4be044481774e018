package compile

import (
	"encoding/binary"
	"slices"

	"github.com/max2048/max2048/gen/vector"
)

// constantPool is the read-only data that all of a kernel's routines share.
type constantPool struct{ halves []vector.Half }

// find returns the address of one register's worth of data, which it adds if it is new.
func (p *constantPool) find(data ...vector.Half) *address {
	at := 0
	for at < len(p.halves) && !slices.Equal(p.halves[at:at+len(data)], data) {
		at += len(data)
	}
	if at == len(p.halves) {
		p.halves = append(p.halves, data...)
	}
	return &address{Base: constantArea, Offset: at * halfBytes}
}

// words returns the pool as 64-bit words.
func (p *constantPool) words() []uint64 {
	var words []uint64
	for _, h := range p.halves {
		words = append(words, binary.LittleEndian.Uint64(h[:]), binary.LittleEndian.Uint64(h[8:]))
	}
	return words
}

// at returns the value that lies at an address; asking twice gives the same one.
func (b *block) at(home *address) *value {
	for _, v := range b.steps {
		if v.emit == nil && *v.home == *home {
			return v
		}
	}
	return b.add(&value{kind: lazy, home: home})
}
