package solver

import (
	"math/bits"
	"slices"
	"sync"
)

// A memo remembers slots that failed, and with how many moves left. It stores
// only failures, each after its search ran to the end, and visit's proof uses
// nothing outside the slot; so an entry holds wherever that slot comes up again,
// on any thread, until the target changes. Whole keys are compared, so a
// collision costs an entry and never an answer.
type memo struct {
	shards   []shard
	keyWords int // the longest key
	maxSlots int // of each shard
	stamp    uint32
	hash     func(key []uint64) uint64
}

// A shard is a direct-mapped table under its own lock.
type shard struct {
	sync.Mutex
	tags  []tag
	keys  []uint64 // keyWords for each tag
	added int
}

type tag struct {
	stamp       uint32 // the entry is empty unless this is the memo's
	check       uint16 // hash bits that spare most misses a look at the key
	words, left uint8
}

const (
	pooledMemoBytes = 32 << 10
	shardBytes      = 4 << 20 // small enough to grow without a noticeable pause
	growthFactor    = 4
)

func entryBytes(keyWords int) int { return 8 * (1 + keyWords) }

// reuse empties a memo that is kept between calls, and has one shard that never grows.
func (m *memo) reuse(keyWords, limit int) {
	if m.shards == nil {
		words := pooledMemoBytes / 8
		m.shards, m.hash = []shard{{tags: make([]tag, words/2), keys: make([]uint64, words)}}, hashKey
	}
	s := &m.shards[0]
	m.keyWords, m.maxSlots = keyWords, min(limit, pooledMemoBytes)/entryBytes(keyWords)
	s.tags = s.tags[:m.maxSlots]
	m.clear()
}

func (m *memo) clear() {
	if m.stamp++; m.stamp == 0 { // the stamp wrapped round, so old entries could pass for new
		for i := range m.shards {
			tags := m.shards[i].tags
			clear(tags[:cap(tags)])
		}
		m.stamp = 1
	}
}

// newGrowingMemo returns an empty memo for threads to share. All the tables that
// it ever allocates, outgrown ones included, add up to limit bytes at most.
func newGrowingMemo(keyWords, limit int) *memo {
	shards := min(1+limit/shardBytes, 1<<12)
	lastTable := limit / shards / growthFactor * (growthFactor - 1)
	return &memo{
		shards: make([]shard, shards), keyWords: keyWords,
		maxSlots: lastTable / entryBytes(keyWords), stamp: 1, hash: hashKey,
	}
}

func hashKey(key []uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15
	hash := uint64(golden)
	for _, word := range key {
		high, low := bits.Mul64(hash^word, golden)
		hash = high ^ low
	}
	return hash
}

func (m *memo) shardOf(hash uint64) *shard {
	return &m.shards[hash>>16&0xFFFF*uint64(len(m.shards))>>16]
}

func (m *memo) entry(s *shard, hash uint64) (*tag, []uint64) {
	index := int(hash >> 32 * uint64(len(s.tags)) >> 32)
	return &s.tags[index], s.keys[index*m.keyWords:][:m.keyWords]
}

// failed reports whether the key is known to fail with so many moves left.
func (m *memo) failed(key []uint64, left int) bool {
	hash := m.hash(key)
	s := m.shardOf(hash)
	s.Lock()
	defer s.Unlock()
	if len(s.tags) == 0 {
		return false
	}
	t, stored := m.entry(s, hash)
	return t.stamp == m.stamp && t.check == uint16(hash) && int(t.left) >= left && slices.Equal(stored[:t.words], key)
}

// remember stores a failure, in place of whichever one was in its entry.
func (m *memo) remember(key []uint64, left int) {
	hash := m.hash(key)
	s := m.shardOf(hash)
	s.Lock()
	defer s.Unlock()
	if s.added++; s.added > len(s.tags)/2 && len(s.tags) < m.maxSlots {
		m.grow(s)
	}
	if len(s.tags) > 0 {
		m.put(s, hash, key, uint8(left))
	}
}

func (m *memo) put(s *shard, hash uint64, key []uint64, left uint8) {
	t, stored := m.entry(s, hash)
	*t = tag{m.stamp, uint16(hash), uint8(copy(stored, key)), left}
}

// grow moves a shard to the next size in the series that ends with maxSlots.
func (m *memo) grow(s *shard) {
	slots := m.maxSlots
	for slots/growthFactor > max(len(s.tags), 16) {
		slots /= growthFactor
	}
	tags, keys := s.tags, s.keys
	s.tags, s.keys = make([]tag, slots), make([]uint64, slots*m.keyWords)
	for i, t := range tags {
		if key := keys[i*m.keyWords:][:t.words]; t.stamp == m.stamp {
			m.put(s, m.hash(key), key, t.left)
		}
	}
}
