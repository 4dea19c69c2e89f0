package wordsearch

// This file is the search behind Board.Solve: filter, then verify, with a q-gram index for q = 3.
//
// A word can only start along a ray (a square and a direction) whose first letters start some word. So a
// table holds, for each three letters, the set of letters that follow them in the dictionary, and the range
// of the sorted keys that start with them. One look-up rules out about 19 rays in 20. Each ray that is left
// is read, and searched for in its range.
//
// Letters of any alphabet are hashed to five bits, and a small dictionary gets a small table. Triples that
// collide share a set and a range that covers both. So the filter may pass a ray that holds no word, but
// never drops one that does, and the verification compares real letters.
//
// With the keys den, dent and desk, the entry of "den" is {end, t} and keys 0 to 1, and that of "des" is {k}
// and key 2. The ray d-e-s-x is dropped. The ray d-e-n-x passes, since a word ends at "den", and is found to hold den.

import (
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A tripleIndex covers the keys of three code points or more.
type tripleIndex struct {
	follow  []uint32 // bit 0 is the end of a key, and bit n the letter of code n
	buckets []bucket
	shift   int // from a hash to a place in the tables
	longest int // no key has more letters
}

// code hashes a letter to 1..31, without collisions among a to z.
func code(letter rune) byte {
	if 'a' <= letter && letter <= 'z' {
		return byte(letter & 31)
	}
	return byte(letter%31 + 1)
}

// tripleHash is a multiplicative hash in the top 15 bits. The factor is odd, so no two triples share all 15.
func tripleHash(a, b, c byte) uint32 {
	const factor = 0x4f1b << (32 - 3*codeBits)
	return (uint32(a)<<(2*codeBits) | uint32(b)<<codeBits | uint32(c)) * factor
}

func newTripleIndex(keys []string) tripleIndex {
	size := min(bits.Len(uint(32*len(keys))), 3*codeBits)
	x := tripleIndex{follow: make([]uint32, 1<<size), buckets: make([]bucket, 1<<size), shift: 32 - size}
	for i, key := range keys {
		var codes [quadLength]byte
		n := 0
		for _, letter := range key {
			if n == len(codes) {
				break
			}
			codes[n] = code(letter)
			n++
		}
		if n < openingLength {
			continue
		}
		at := tripleHash(codes[0], codes[1], codes[2]) >> x.shift
		x.follow[at] |= 1 << codes[3]
		x.buckets[at].include(i)
		x.longest = max(x.longest, len(key))
	}
	return x
}

// filter returns the places of coded text, counted from first, from which a word may run with the given step.
// It collects them in a second loop, so that no look-up waits for the one before, and no branch is mispredicted.
func (x *tripleIndex) filter(s *scratch, first, end, step int) []hit {
	follow, shift, possible := x.follow, x.shift&31, s.hits[:end-first]
	ahead := func(letters int) []byte { return s.codes[first+letters*step:][:len(possible)] }
	a, b, c, d := ahead(0), ahead(1), ahead(2), ahead(3)
	for i := range possible {
		possible[i] = hit(follow[tripleHash(a[i], b[i], c[i])>>shift] & (1<<(d[i]&31) | 1))
	}
	kept := 0
	for i, letters := range possible {
		possible[kept] = hit(i)
		kept += int((letters | -letters) >> 31)
	}
	return possible[:kept]
}

// A match is a key's number, a square and a direction in one integer, which sorts as a [Placement] does.
type match uint64

// indexedSearch returns the words on a board, sorted by key, given its squares as they are compared.
// It declines if a square compares as several code points, as ß does, or if words of one or two squares count.
func (b *Board) indexedSearch(d *Dictionary, squares []string) (found []Placement, ok bool) {
	if d.shortest() < openingLength {
		return nil, false
	}
	width := b.columns + 1 // a zero after each row ends any line that would wrap
	s, first, end := newScratch(b.rows*width, width)
	defer scratches.Put(s)
	for row := range b.rows {
		codes := s.codes[first+row*width:]
		for column, square := range squares[row*b.columns:][:b.columns] {
			letter, size := utf8.DecodeRuneInString(square)
			if size != len(square) {
				return nil, false
			}
			codes[column] = code(letter)
		}
	}
	matches := make([]match, 0, 128)
	for direction := N; direction <= NW; direction++ {
		step := direction.stride(width)
		for _, h := range d.triples.filter(s, first, end, step) {
			start := int(uint32(h) - uint32(h)/uint32(width))
			coded, plain := ray{int32(first) + int32(h), int32(step)}, ray{int32(start), int32(direction.stride(b.columns))}
			matches = d.verify(matches, match(start)<<3|match(direction), s.codes, coded, squares, plain)
		}
	}
	sortMatches(matches)
	return b.placements(d, matches), true
}

// verify appends a match at place for each key along a ray, which is given in the coded text and in the squares.
func (d *Dictionary) verify(matches []match, place match, codes []byte, coded ray, squares []string, plain ray) []match {
	x, at, step := &d.triples, coded.at, coded.step
	entry := tripleHash(codes[at], codes[at+step], codes[at+2*step]) >> x.shift
	letters, endsAtThree := x.longest, x.follow[entry]>>codes[at+3*step]&1 == 0
	if endsAtThree {
		letters = openingLength
	}
	text := make([]byte, 0, 32)
	for square := plain.at; letters > 0 && codes[at] != 0; letters-- {
		text = appendLetter(text, squares[square])
		at, square = at+step, square+plain.step
	}
	keys := x.buckets[entry]
	if endsAtThree && d.keys[keys.first] == string(text) { // as most words found do, which come first in their range
		return append(matches, match(keys.first)<<32|place)
	}
	key := d.longestPrefixAmong(int(keys.first), int(keys.end), string(text))
	for ; key >= 0 && len(d.keys[key]) >= openingLength; key = int(d.shorter[key]) {
		matches = append(matches, match(key)<<32|place)
	}
	return matches
}

// sortMatches sorts a few by counting those below each (an enumeration sort), which has no branch to mispredict.
func sortMatches(matches []match) {
	var sorted [64]match
	if len(matches) > len(sorted) {
		slices.Sort(matches)
		return
	}
	for _, m := range matches {
		var below match
		for _, other := range matches {
			below += (other - m) >> 63
		}
		sorted[below] = m
	}
	copy(matches, sorted[:])
}

// appendLetter is append, without a call to copy a single byte.
func appendLetter(text []byte, letter string) []byte {
	if len(letter) == 1 {
		return append(text, letter[0])
	}
	return append(text, letter...)
}

// placements unpacks the matches that are long enough to count.
func (b *Board) placements(d *Dictionary, matches []match) []Placement {
	found, columns := make([]Placement, 0, len(matches)), uint32(b.columns)
	for _, m := range matches {
		key, square := int(m>>32), uint32(m)>>3
		if length := utf8.RuneCountInString(d.keys[key]); length >= d.shortest() {
			found = append(found, Placement{d.word(key), int(square / columns), int(square % columns), Direction(m & 7), length})
		}
	}
	if len(found) == 0 {
		return nil
	}
	return found
}
