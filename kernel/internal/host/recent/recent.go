// Package recent remembers which keys were seen lately, in bounded memory.
package recent

import "crypto/sha256"

type digest [16]byte

// A Set holds at least the last n keys that were added, and at most 2n.
// It is not safe for concurrent use.
type Set struct {
	n            int
	newer, older map[digest]bool
}

// NewSet returns an empty Set that holds at least n keys.
func NewSet(n int) *Set { return &Set{n: n, newer: map[digest]bool{}} }

// Add makes key the newest in the set.
func (s *Set) Add(key string) {
	s.newer[digestOf(key)] = true
	if len(s.newer) >= s.n {
		s.older, s.newer = s.newer, map[digest]bool{}
	}
}

// Has reports whether key is in the set.
func (s *Set) Has(key string) bool {
	d := digestOf(key)
	return s.newer[d] || s.older[d]
}

func digestOf(key string) digest {
	sum := sha256.Sum256([]byte(key))
	return digest(sum[:])
}
