package search

import (
	"math/bits"
	"slices"
	"sync"
)

// A table is the transposition table, which the API calls the memo. It remembers
// slots that failed, and with how many moves left.
//
// Proof: a failure is stored only after its search ran to the end, and no prune uses
// anything outside the slot. So an entry holds wherever that slot comes up again, on
// any thread, until the target changes. Whole keys are compared, so a collision
// costs an entry and never an answer.
type table struct {
	shards     []shard
	keyWords   int // the longest key
	maxEntries int // of each shard
	stamp      uint32
	hash       func(key []uint64) uint64
}

// A shard is a direct-mapped array under its own lock.
type shard struct {
	sync.Mutex
	tags  []tag
	keys  []uint64 // keyWords for each tag
	added int
}

type tag struct {
	stamp       uint32 // the entry is empty unless this is the table's
	check       uint16 // hash bits that spare most misses a look at the key
	words, left uint8
}

const (
	smallTableBytes = 32 << 10
	shardBytes      = 4 << 20 // small enough to grow without a noticeable pause
	growthFactor    = 4
)

func entryBytes(keyWords int) int { return 8 * (1 + keyWords) }

// reuse empties a table that is kept between calls, and has one shard that never grows.
func (t *table) reuse(keyWords, limit int) {
	if t.shards == nil {
		words := smallTableBytes / 8
		t.shards, t.hash = []shard{{tags: make([]tag, words/2), keys: make([]uint64, words)}}, hashKey
	}
	s := &t.shards[0]
	t.keyWords, t.maxEntries = keyWords, min(limit, smallTableBytes)/entryBytes(keyWords)
	s.tags = s.tags[:t.maxEntries]
	t.clear()
}

func (t *table) clear() {
	if t.stamp++; t.stamp == 0 { // the stamp wrapped round, so old entries could pass for new
		for i := range t.shards {
			tags := t.shards[i].tags
			clear(tags[:cap(tags)])
		}
		t.stamp = 1
	}
}

// newSharedTable returns an empty table for threads to share. All the arrays that
// it ever allocates, outgrown ones included, add up to limit bytes at most.
func newSharedTable(keyWords, limit int) *table {
	shards := min(1+limit/shardBytes, 1<<12)
	lastArray := limit / shards / growthFactor * (growthFactor - 1)
	return &table{
		shards: make([]shard, shards), keyWords: keyWords,
		maxEntries: lastArray / entryBytes(keyWords), stamp: 1, hash: hashKey,
	}
}

// hashKey mixes each word apart from the others, so that no multiplication waits for the last.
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

func (t *table) shardOf(hash uint64) *shard {
	return &t.shards[hash>>16&0xFFFF*uint64(len(t.shards))>>16]
}

func (t *table) find(s *shard, hash uint64) (*tag, []uint64) {
	index := int(hash >> 32 * uint64(len(s.tags)) >> 32)
	return &s.tags[index], s.keys[index*t.keyWords:][:t.keyWords]
}

// failed reports whether the key is known to fail with so many moves left.
func (t *table) failed(key []uint64, left int) bool {
	hash := t.hash(key)
	s := t.shardOf(hash)
	s.Lock()
	defer s.Unlock()
	if len(s.tags) == 0 {
		return false
	}
	entry, stored := t.find(s, hash)
	return entry.stamp == t.stamp && entry.check == uint16(hash) && int(entry.left) >= left && slices.Equal(stored[:entry.words], key)
}

// remember stores a failure, in place of whichever one was in its entry.
func (t *table) remember(key []uint64, left int) {
	hash := t.hash(key)
	s := t.shardOf(hash)
	s.Lock()
	defer s.Unlock()
	if s.added++; s.added > len(s.tags)/2 && len(s.tags) < t.maxEntries {
		t.grow(s)
	}
	if len(s.tags) > 0 {
		t.put(s, hash, key, uint8(left))
	}
}

func (t *table) put(s *shard, hash uint64, key []uint64, left uint8) {
	entry, stored := t.find(s, hash)
	*entry = tag{t.stamp, uint16(hash), uint8(copy(stored, key)), left}
}

// grow moves a shard to the next size in the series that ends with maxEntries.
func (t *table) grow(s *shard) {
	entries := t.maxEntries
	for entries/growthFactor > max(len(s.tags), 16) {
		entries /= growthFactor
	}
	tags, keys := s.tags, s.keys
	s.tags, s.keys = make([]tag, entries), make([]uint64, entries*t.keyWords)
	for i, entry := range tags {
		if key := keys[i*t.keyWords:][:entry.words]; entry.stamp == t.stamp {
			t.put(s, t.hash(key), key, entry.left)
		}
	}
}
