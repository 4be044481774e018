package search

import (
	"math/bits"
	"slices"
	"sync"
)

// A memo remembers slots that failed, and with how many moves left.
//
// Proof: a failure is stored only after the slot's search ran to the end, and no prune uses
// anything outside the slot. So an entry holds wherever that slot comes up again, on
// any thread, until the target changes. Whole keys are compared, so a collision
// costs an entry and never an answer.
type memo struct {
	shards     []*shard
	shardBytes int // A shard's arrays may grow to this size.
	keyWords   int // This is the length of the longest key.
	hash       func(key []uint64) uint64
}

// A shard is a direct-mapped array under its own lock.
type shard struct {
	sync.Mutex
	tags  []tag
	keys  []uint64 // keyWords for each tag
	stamp uint32
	added int
}

type tag struct {
	stamp            uint32 // The entry is empty unless its stamp equals its shard's stamp.
	check            uint16 // These bits of the hash spare most misses a look at the key.
	words, movesLeft uint8
}

const (
	smallMemoBytes = 32 << 10
	largestShard   = 4 << 20 // This is small enough to grow without a noticeable pause.
	growthFactor   = 4
	leastEntries   = 16
)

// idleShards keeps the arrays of large memos until the next collection. Without the pool,
// a deep search would fill its memory limit beside the garbage of the search before.
var idleShards = sync.Pool{New: func() any { return new(shard) }}

func (m *memo) maxEntries() int { return m.shardBytes / (8 * (1 + m.keyWords)) }

// reuse empties a memo that is kept between calls, and has one shard that never grows.
func (m *memo) reuse(keyWords, limit int) {
	if m.shards == nil {
		words := smallMemoBytes / 8
		m.shards = []*shard{{tags: make([]tag, words/2), keys: make([]uint64, words)}}
		m.hash = hashKey
	}
	m.keyWords, m.shardBytes = keyWords, min(limit, smallMemoBytes)
	m.shards[0].resize(m.maxEntries(), keyWords)
}

// newLargeMemo returns a memo for threads to share. All the arrays that the memo allocates for
// one length of key, outgrown ones included, add up to limit bytes at most.
func newLargeMemo(limit int) *memo {
	m := &memo{shards: make([]*shard, min(1+limit/largestShard, 1<<12)), hash: hashKey}
	m.shardBytes = limit / len(m.shards) / growthFactor * (growthFactor - 1)
	for i := range m.shards {
		m.shards[i] = idleShards.Get().(*shard)
	}
	return m
}

// empty gets a large memo ready for a goal.
func (m *memo) empty(keyWords int) {
	m.keyWords = keyWords
	for _, s := range m.shards {
		s.resize(0, keyWords)
	}
}

// release ends the use of a large memo.
func (m *memo) release() {
	for _, s := range m.shards {
		idleShards.Put(s)
	}
}

// resize empties a shard, and gives the shard room for a number of entries.
func (s *shard) resize(entries, keyWords int) {
	if cap(s.tags) < entries {
		s.tags = make([]tag, entries)
	}
	if len(s.keys) < entries*keyWords {
		s.keys = make([]uint64, entries*keyWords)
	}
	s.tags, s.added = s.tags[:entries], 0
	s.stamp++
	if s.stamp == 0 { // The stamp has wrapped round, so old entries could pass for new.
		clear(s.tags[:cap(s.tags)])
		s.stamp = 1
	}
}

// hashKey mixes each word apart from the others, so that no multiplication has to wait for
// the multiplication before.
func hashKey(key []uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15
	mix := func(word uint64) uint64 {
		high, low := bits.Mul64(word, golden)
		return high ^ low
	}
	var sum, salt uint64
	for _, word := range key {
		salt += golden
		sum += mix(word ^ salt)
	}
	return mix(sum)
}

// shardOf scales 16 bits of a hash to the number of shards.
func (m *memo) shardOf(hash uint64) *shard {
	return m.shards[(uint64(uint16(hash>>16))*uint64(len(m.shards)))>>16]
}

// find returns the entry for a hash: its top 32 bits, scaled to the number of entries.
func (m *memo) find(s *shard, hash uint64) (*tag, []uint64) {
	index := int(((hash >> 32) * uint64(len(s.tags))) >> 32)
	return &s.tags[index], s.keys[index*m.keyWords:][:m.keyWords]
}

// failed reports whether the key is known to fail with at least movesLeft moves left.
func (m *memo) failed(key []uint64, movesLeft int) bool {
	hash := m.hash(key)
	s := m.shardOf(hash)
	s.Lock()
	defer s.Unlock()
	if len(s.tags) == 0 {
		return false
	}
	entry, stored := m.find(s, hash)
	isFilled := entry.stamp == s.stamp
	mayMatch := isFilled && entry.check == uint16(hash) && int(entry.movesLeft) >= movesLeft
	return mayMatch && slices.Equal(stored[:entry.words], key)
}

// remember stores a failure, in place of whichever failure had the same entry.
func (m *memo) remember(key []uint64, movesLeft int) {
	hash := m.hash(key)
	s := m.shardOf(hash)
	s.Lock()
	defer s.Unlock()
	if s.added >= len(s.tags) && len(s.tags) < m.maxEntries() {
		m.grow(s)
	}
	if len(s.tags) > 0 {
		entry, stored := m.find(s, hash)
		words := copy(stored, key)
		*entry = tag{stamp: s.stamp, check: uint16(hash), words: uint8(words), movesLeft: uint8(movesLeft)}
		s.added++
	}
}

// grow moves a shard to the next size in the series that ends with maxEntries. The shard's
// entries are lost, but they are few beside the entries that the shard will now hold.
func (m *memo) grow(s *shard) {
	entries := m.maxEntries()
	for entries/growthFactor > max(len(s.tags), leastEntries) {
		entries /= growthFactor
	}
	s.resize(entries, m.keyWords)
}
