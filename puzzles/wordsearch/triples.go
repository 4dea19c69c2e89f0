package wordsearch

// This file is the search behind Board.Solve: filter, then verify, with a q-gram index for q = 3.
//
// A word can only start along a ray (a square and a direction) whose first letters start some word. Three
// filters ask that of ever more letters, each of the rays that the one before has passed:
//
//  1. a bit set of the triples that start a key;
//  2. for each triple, the set of letters that follow it in some key;
//  3. a hashed bit set of the first five letters of the keys (a Bloom filter with one hash).
//
// A ray that passes is read, and searched for in the range of the sorted keys that start with its triple.
//
// Why that is right: letters of any alphabet are hashed to five bits, and what collides shares a set, or a
// range that covers both. So a filter may pass a ray that holds no word, but never drops one that does.
// The verification compares real letters.
//
// With the keys den, dent and desk, "den" is followed by {end, t} and has keys 0 to 1, and "des" by {k}.
// The ray d-o-g fails the first filter, and d-e-s-x the second. The ray d-e-n-x passes, since a word ends
// after "den". No longer one can start there, so only those three letters are compared.

import (
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A tripleIndex covers the keys of three code points or more.
type tripleIndex struct {
	used    [1 << (3 * codeBits) / 64]uint64 // a bit for each triple's hash: small enough to stay in the fastest cache
	entries []tripleEntry
	fives   []byte // a bit for each hash of five codes, the last of which is 0 for a key of four letters
	shift   int    // from a hash to an entry
	longest int    // no key has more letters
}

type tripleEntry struct {
	follow uint32 // bit 0 is the end of a key, and bit n the letter of code n
	keys   bucket
}

// code hashes a letter to 1..31, without collisions among a to z.
func code(letter rune) byte {
	if 'a' <= letter && letter <= 'z' {
		return byte(letter & 31)
	}
	return byte(letter%31 + 1)
}

// tripleHash is a multiplicative hash of 15 bits. The factor is odd, so no two triples of codes collide.
func tripleHash(a, b, c byte) uint32 {
	const spare = 32 - 3*codeBits
	return (uint32(a)<<(2*codeBits) | uint32(b)<<codeBits | uint32(c)) * (0x4f1b << spare) >> spare
}

// fiveBit returns where the bit for a triple's hash and two more codes is.
func (x *tripleIndex) fiveBit(triple uint32, d, e byte) (at uint32, bit byte) {
	hash := (triple<<(2*codeBits) | uint32(d)<<codeBits | uint32(e)) * 0x9e3779b1
	return hash >> (32 - 3*codeBits) >> x.shift, 1 << (hash >> 8 % 8)
}

func (x *tripleIndex) hasFive(triple uint32, d, e byte) bool {
	at, bit := x.fiveBit(triple, d, e)
	return x.fives[at]&bit != 0
}

func newTripleIndex(keys []string) *tripleIndex {
	size := min(bits.Len(uint(32*len(keys))), 3*codeBits)
	x := &tripleIndex{entries: make([]tripleEntry, 1<<size), fives: make([]byte, 1<<size), shift: 3*codeBits - size}
	for i, key := range keys {
		var codes [5]byte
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
		hash := tripleHash(codes[0], codes[1], codes[2])
		x.used[hash/64] |= 1 << (hash % 64)
		entry := &x.entries[hash>>x.shift]
		entry.follow |= 1 << codes[3]
		entry.keys.include(i)
		if n > openingLength {
			at, bit := x.fiveBit(hash, codes[3], codes[4])
			x.fives[at] |= bit
		}
		x.longest = max(x.longest, len(key))
	}
	return x
}

// filter returns the places of coded text, counted from first, from which a word may run with the given step.
// Both loops write every place and advance past the good ones only, which leaves no branch to mispredict.
func (x *tripleIndex) filter(s *scratch, first, end, step int) []hit {
	passed := s.hits[:end-first]
	ahead := func(letters int) []byte { return s.codes[first+letters*step:][:len(passed)] }
	a, b, c, d := ahead(0), ahead(1), ahead(2), ahead(3)
	used := 0
	for i := range a {
		hash := tripleHash(a[i], b[i], c[i])
		passed[used] = hit(i)
		used += int(x.used[hash/64] >> (hash % 64) & 1)
	}
	kept := 0
	for _, i := range passed[:used] {
		follow := x.entries[tripleHash(a[i], b[i], c[i])>>x.shift].follow
		passed[kept] = i
		kept += int((follow | follow>>(d[i]&31)) & 1)
	}
	return passed[:kept]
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
	x, at, step := d.triples, coded.at, coded.step
	triple, fourth, fifth := tripleHash(codes[at], codes[at+step], codes[at+2*step]), codes[at+3*step], codes[at+4*step]
	entry := x.entries[triple>>x.shift]
	mayGoOn := fourth != 0 && entry.follow>>fourth&1 != 0 && (x.hasFive(triple, fourth, 0) || x.hasFive(triple, fourth, fifth))
	letters := openingLength
	switch {
	case mayGoOn:
		letters = x.longest
	case entry.follow&1 == 0:
		return matches
	}
	text := make([]byte, 0, 32)
	for square := plain.at; letters > 0 && codes[at] != 0; letters-- {
		text = appendLetter(text, squares[square])
		at, square = at+step, square+plain.step
	}
	keys := entry.keys
	if !mayGoOn && d.keys[keys.first] == string(text) { // as most words found do, which come first in their range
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
