package engine

import (
	"math/bits"
	"sync/atomic"
)

// A table is a transposition table, which searchers share with no lock. A slot
// holds its key mixed with its entry, so one that is half written matches no key.
type table []struct{ check, entry atomic.Uint64 }

// newTable returns room for about so many entries, in 32 MB at most.
func newTable(entries int) table { return make(table, 1<<min(bits.Len(uint(entries)), 21)) }

// An entry is what a search of a board found.
type entry struct {
	past   uint32 // of the history under which the score holds
	score  int    // counting moves from that board
	depth  int
	move   int
	bounds bounds
}

// bounds say how the true score stands to the one found. With both, it is that score.
type bounds uint8

const (
	atLeast bounds = 1 << iota
	atMost
)

func (t table) load(key uint64) (e entry, found bool) {
	slot := &t[key&uint64(len(t)-1)]
	packed := slot.entry.Load()
	if packed == 0 || slot.check.Load()^packed != key {
		return entry{}, false
	}
	return entry{uint32(packed >> 32), int(int16(packed >> 16)), int(packed >> 9 & 127), int(packed >> 2 & 127), bounds(packed & 3)}, true
}

func (t table) store(key uint64, e entry) {
	packed := uint64(e.past)<<32 | uint64(uint16(e.score))<<16 | uint64(e.depth)<<9 | uint64(e.move)<<2 | uint64(e.bounds)
	slot := &t[key&uint64(len(t)-1)]
	slot.entry.Store(packed)
	slot.check.Store(key ^ packed)
}

// settles reports whether an entry's score answers a search between alpha and beta.
func (e entry) settles(alpha, beta int) bool {
	return e.bounds&atLeast != 0 && e.score >= beta || e.bounds&atMost != 0 && e.score <= alpha
}

// later returns a score as seen from so many moves earlier, when its end is that much further off.
func later(score, moves int) int {
	switch {
	case score > MaxEstimate:
		return score - moves
	case score < -MaxEstimate:
		return score + moves
	}
	return score
}
