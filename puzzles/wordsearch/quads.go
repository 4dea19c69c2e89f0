package wordsearch

// This file finds the words of seeded boards for a Counter: filter, then verify, with a q-gram
// index for q = 4. A "quad" is such a 4-gram: four letters in line.
//
// Seeded boards hold only a to z, so a letter is coded in five bits, 1 to 26, with 0 for a square
// off the board. A quad is then a number of 20 bits, which indexes a table of flags directly. The
// flags say whether its first three letters are a word, whether all four are, and whether they start
// a longer word, each read forwards and backwards. So four passes over the board cover eight directions.
//
// Why that is right: every placement starts with some quad, or ends with one if it runs backwards.
// The table has an entry for every quad, so for words of three and four letters it is exact. For
// longer words it is only a filter, as are two hashed sets of the letters that can come fifth and
// sixth. Like Bloom filters they may pass a place that holds no word, but never drop one that does.
// The few places that pass are verified by binary search in the dictionary.
//
// An example, with the words den, dent, dents and ned, and the row d-e-n-t-s-x:
//
//	quad  flags                                                      found
//	dent  threeForwards, threeBackwards, fourForwards, longForwards  den, ned, dent
//	ents  none
//	ntsx  none
//
// For longForwards, s is among the letters that follow "dent", and a word ends after "dents". So
// "dentsx" is searched for among the keys that start with "den", which gives dents.

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// flags are what is known of the quad abcd.
type flags uint8

const (
	threeForwards  flags = 1 << iota // abc is a word
	threeBackwards                   // cba is a word
	fourForwards                     // abcd is a word
	fourBackwards                    // dcba is a word
	longForwards                     // abcd starts a longer word
	longBackwards                    // dcba starts a longer word
)

func (f flags) threes() int32 { return int32(f&1 + f>>1&1) }
func (f flags) fours() int32  { return int32(f>>2&1 + f>>3&1) }

const (
	codeBits   = 5
	quadLength = 4
	slotBits   = 15
)

// A quadIndex finds a dictionary's words of three letters or more in coded text.
type quadIndex struct {
	dictionary   *Dictionary
	flags        [1 << (4 * codeBits)]flags
	fifthLetters [1 << slotBits]uint32 // by a hash of a quad, the letters that can follow it
	sixthLetters [1 << slotBits]uint32 // the same for five letters; bit 0 is the end of a word
	buckets      [1 << (3 * codeBits)]bucket
	fours        map[uint32]int32 // the keys of four letters, by their quad
	longest      int
}

// A bucket is the range of keys that share their first three letters.
type bucket struct{ first, end int32 }

// include extends the range to a key that sorts after those in it.
func (b *bucket) include(key int) {
	if b.end == 0 {
		b.first = int32(key)
	}
	b.end = int32(key + 1)
}

func quad(a, b, c, d byte) uint32 {
	return (uint32(a)<<15 | uint32(b)<<10 | uint32(c)<<5 | uint32(d)) % (1 << 20)
}

// slot is a multiplicative (Fibonacci) hash of some letters' codes.
func slot(letters uint32) uint32 { return letters * 0x9e3779b1 >> (32 - slotBits) }

func isLatin(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

func newQuadIndex(dictionary *Dictionary) *quadIndex {
	x := &quadIndex{dictionary: dictionary, fours: map[uint32]int32{}}
	for i, key := range dictionary.keys {
		if len(key) < max(dictionary.shortest(), openingLength) || !isLatin(key) {
			continue
		}
		x.longest = max(x.longest, len(key))
		x.buckets[opening(key)].include(i)
		x.add(i, key)
	}
	return x
}

func (x *quadIndex) add(i int, key string) {
	a, b, c := key[0]&31, key[1]&31, key[2]&31
	if len(key) == 3 {
		for d := range byte(len(latin) + 1) {
			x.flags[quad(a, b, c, d)] |= threeForwards
			x.flags[quad(c, b, a, d)] |= threeBackwards
		}
		return
	}
	d := key[3] & 31
	if len(key) == quadLength {
		x.flags[quad(a, b, c, d)] |= fourForwards
		x.flags[quad(d, c, b, a)] |= fourBackwards
		x.fours[quad(a, b, c, d)] = int32(i)
		return
	}
	x.flags[quad(a, b, c, d)] |= longForwards
	x.flags[quad(d, c, b, a)] |= longBackwards
	fifth, sixth := key[4]&31, byte(0)
	if len(key) > 5 {
		sixth = key[5] & 31
	}
	x.fifthLetters[slot(quad(a, b, c, d))] |= 1 << fifth
	x.sixthLetters[slot(quad(a, b, c, d)<<codeBits|uint32(fifth))] |= 1 << sixth
}

// A hit is a quad that has a flag set: its place, shifted left by 8, and its flags.
type hit uint32

func (h hit) at() int      { return int(h >> 8) }
func (h hit) flags() flags { return flags(h) }

// scan returns the hits among the quads that start from first up to end, with
// their letters a stride apart. Looking up and collecting are separate loops, so that
// no look-up waits for the one before.
func (x *quadIndex) scan(s *scratch, first, end, stride int) []hit {
	if end <= first {
		return nil
	}
	found := s.flags[:(end-first+63)/64*64]
	x.lookUp(found[:end-first], s.codes[first:], stride)
	clear(found[end-first:])
	hits := s.hits[:0]
	for at := first; len(found) > 0; at, found = at+64, found[64:] {
		block := (*[64]byte)(found)
		for flagged := nonZero(block); flagged != 0; flagged &= flagged - 1 {
			i := bits.TrailingZeros64(flagged) % 64
			hits = append(hits, hit(at+i)<<8|hit(block[i]))
		}
	}
	return hits
}

// nonZero returns a bit for each byte that is not zero: a "movemask", done eight bytes at a time in an
// integer (SWAR). The bytes are below 128, so adding 127 sets the top bit of just those, with no carry.
func nonZero(block *[64]byte) (set uint64) {
	const ones, gather = 0x0101010101010101, 0x0102040810204080
	for i := 0; i < len(block); i += 8 {
		lowBits := (binary.LittleEndian.Uint64(block[i:]) + 127*ones) >> 7 & ones
		set |= lowBits * gather >> 56 << i
	}
	return set
}

func (x *quadIndex) lookUp(found []byte, codes []byte, stride int) {
	table, n := &x.flags, len(found)
	a, b, c, d := codes[:n], codes[stride:][:n], codes[2*stride:][:n], codes[3*stride:][:n]
	for i := range found {
		found[i] = byte(table[quad(a[i], b[i], c[i], d[i])])
	}
}

// A ray is a place in coded text, and the step to the next letter.
type ray struct{ at, step int32 }

func (r ray) quad(codes []byte) uint32 {
	return quad(codes[r.at], codes[r.at+r.step], codes[r.at+2*r.step], codes[r.at+3*r.step])
}

// raysOf returns a ray for each hit that has the given forward flag, and one back
// from the last of length letters for each that has the matching backward flag.
func raysOf(hits []hit, forwards flags, length, stride int, rays []ray) []ray {
	n, shift := 0, bits.TrailingZeros8(uint8(forwards))
	for _, h := range hits {
		pair := int(h.flags()) >> shift
		rays[n] = ray{int32(h.at()), int32(stride)}
		n += pair & 1
		rays[n] = ray{int32(h.at() + (length-1)*stride), int32(-stride)}
		n += pair >> 1 & 1
	}
	return rays[:n]
}

// keyOfThree returns the key of three letters along a ray flagged as holding one. It sorts first in its bucket.
func (x *quadIndex) keyOfThree(codes []byte, r ray) int {
	return int(x.buckets[quad(0, codes[r.at], codes[r.at+r.step], codes[r.at+2*r.step])].first)
}

// longCandidates is the filter for long words: it returns the rays whose first six letters leave one possible.
func (x *quadIndex) longCandidates(codes []byte, hits []hit, stride int, rays []ray) []ray {
	kept := 0
	for _, r := range raysOf(hits, longForwards, quadLength, stride, rays) {
		four, fifth := r.quad(codes), codes[r.at+4*r.step]&31
		if x.fifthLetters[slot(four)]>>fifth&1 == 0 {
			continue
		}
		sixth := codes[r.at+5*r.step] & 31
		if x.sixthLetters[slot(four<<codeBits|uint32(fifth))]&(1<<sixth|1) != 0 {
			rays[kept] = r
			kept++
		}
	}
	return rays[:kept]
}

// verifyLong is the verification: it visits the keys of five letters or more along a ray from longCandidates.
func (x *quadIndex) verifyLong(codes []byte, r ray, visit func(key, length int)) {
	var buffer [32]byte
	letters := buffer[:0]
	for at := r.at; codes[at] != 0 && len(letters) < x.longest; at += r.step {
		letters = append(letters, codes[at]+'a'-1)
	}
	d, text := x.dictionary, string(letters)
	keys := x.buckets[opening(text)]
	for i := d.longestPrefixAmong(int(keys.first), int(keys.end), text); i >= 0; i = int(d.shorter[i]) {
		if length := len(d.keys[i]); length > quadLength && length >= d.shortest() {
			visit(i, length)
		}
	}
}
