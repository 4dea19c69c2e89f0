package wordsearch

import (
	"math/bits"
	"slices"
	"strings"
)

// Seeded boards hold only a to z, so their letters are coded in five bits: 1 to
// 26, with 0 for a square off the board. Four letters in line are a quad, and one
// look-up of a quad says all that can start there, forwards and backwards.

// marks are what is known of the quad abcd.
type marks uint8

const (
	threeForwards  marks = 1 << iota // abc is a word
	threeBackwards                   // cba is a word
	fourForwards                     // abcd is a word
	fourBackwards                    // dcba is a word
	longForwards                     // abcd starts a longer word
	longBackwards                    // dcba starts a longer word
)

func (m marks) threes() int32 { return int32(m&1 + m>>1&1) }
func (m marks) fours() int32  { return int32(m>>2&1 + m>>3&1) }

const (
	codeBits   = 5
	quadLength = 4
	fifthBits  = 15
)

// A quadIndex finds a dictionary's words of three letters or more in coded text.
type quadIndex struct {
	dictionary *Dictionary
	marks      [1 << (4 * codeBits)]marks
	fifths     [1 << fifthBits]uint32 // by a hash of a quad, the letters that can follow it
	buckets    [1 << (3 * codeBits)]bucket
	longest    int
}

// A bucket is the range of keys that share their first three letters.
type bucket struct{ first, end int32 }

func quad(a, b, c, d byte) uint32 {
	return (uint32(a)<<15 | uint32(b)<<10 | uint32(c)<<5 | uint32(d)) % (1 << 20)
}

func fifthSlot(quad uint32) uint32 { return quad * 0x9e3779b1 >> (32 - fifthBits) }

func isLatin(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

func newQuadIndex(dictionary *Dictionary) *quadIndex {
	x := &quadIndex{dictionary: dictionary}
	for i, key := range dictionary.keys {
		if len(key) < max(dictionary.shortest(), openingLength) || !isLatin(key) {
			continue
		}
		x.longest = max(x.longest, len(key))
		keys := &x.buckets[opening(key)]
		if keys.end == 0 {
			keys.first = int32(i)
		}
		keys.end = int32(i + 1)
		x.mark(key)
	}
	return x
}

func (x *quadIndex) mark(key string) {
	a, b, c := key[0]&31, key[1]&31, key[2]&31
	if len(key) == 3 {
		for d := range byte(len(latin) + 1) {
			x.marks[quad(a, b, c, d)] |= threeForwards
			x.marks[quad(c, b, a, d)] |= threeBackwards
		}
		return
	}
	d := key[3] & 31
	if len(key) == quadLength {
		x.marks[quad(a, b, c, d)] |= fourForwards
		x.marks[quad(d, c, b, a)] |= fourBackwards
		return
	}
	x.marks[quad(a, b, c, d)] |= longForwards
	x.marks[quad(d, c, b, a)] |= longBackwards
	x.fifths[fifthSlot(quad(a, b, c, d))] |= 1 << (key[4] & 31)
}

// A hit is a quad with a mark: its place, shifted left by 8, and its marks.
type hit uint32

func (h hit) at() int      { return int(h >> 8) }
func (h hit) marks() marks { return marks(h) }

// scan returns the hits among the quads that start from first up to end, with
// their letters a stride apart. No branch in it depends on a letter.
func (x *quadIndex) scan(codes []byte, first, end, stride int, hits []hit) []hit {
	if end <= first {
		return nil
	}
	a := codes[first:end]
	b, c, d := codes[first+stride:][:len(a)], codes[first+2*stride:][:len(a)], codes[first+3*stride:][:len(a)]
	table, place, n := &x.marks, hit(first<<8), 0
	for i := range a {
		m := table[quad(a[i], b[i], c[i], d[i])]
		hits[n] = place | hit(m)
		place += 1 << 8
		n += (int(m) + 255) >> 8 // 1 unless m is 0
	}
	return hits[:n]
}

// A ray is a place in coded text, and the step to the next letter.
type ray struct{ at, step int32 }

// raysOf returns a ray for each hit that has the given forward mark, and one back
// from the last of length letters for each that has the matching backward mark.
func raysOf(hits []hit, forwards marks, length, stride int, rays []ray) []ray {
	n, shift := 0, bits.TrailingZeros8(uint8(forwards))
	for _, h := range hits {
		pair := int(h.marks()) >> shift
		rays[n] = ray{int32(h.at()), int32(stride)}
		n += pair & 1
		rays[n] = ray{int32(h.at() + (length-1)*stride), int32(-stride)}
		n += pair >> 1 & 1
	}
	return rays[:n]
}

// threeKey returns the key of three letters along a ray marked as holding one. It sorts first in its bucket.
func (x *quadIndex) threeKey(codes []byte, r ray) int {
	return int(x.buckets[quad(0, codes[r.at], codes[r.at+r.step], codes[r.at+2*r.step])].first)
}

// longRays returns the rays whose first five letters may start a word. Few are left to be looked up.
func (x *quadIndex) longRays(codes []byte, hits []hit, stride int, rays []ray) []ray {
	kept := 0
	for _, r := range raysOf(hits, longForwards, quadLength, stride, rays) {
		at, step := int(r.at), int(r.step)
		fifths := x.fifths[fifthSlot(quad(codes[at], codes[at+step], codes[at+2*step], codes[at+3*step]))]
		rays[kept] = r
		kept += int(fifths >> (codes[at+4*step] & 31) & 1)
	}
	return rays[:kept]
}

// longestKey returns the longest key of at most limit letters along a ray that
// starts with a marked quad, or -1. Shorter keys follow in the dictionary's shorter.
func (x *quadIndex) longestKey(codes []byte, r ray, limit int) int {
	var buffer [32]byte
	letters := buffer[:0]
	for at := r.at; codes[at] != 0 && len(letters) < limit; at += r.step {
		letters = append(letters, codes[at]+'a'-1)
	}
	text := string(letters)
	keys := x.buckets[opening(text)]
	i, found := slices.BinarySearch(x.dictionary.keys[keys.first:keys.end], text)
	if i += int(keys.first); found {
		return i
	}
	return x.dictionary.shorten(i-1, text)
}

// longKeys visits the keys of five letters or more along a ray from longRays.
func (x *quadIndex) longKeys(codes []byte, r ray, visit func(key, length int)) {
	d := x.dictionary
	for i := x.longestKey(codes, r, x.longest); i >= 0 && len(d.keys[i]) >= max(d.shortest(), quadLength+1); i = int(d.shorter[i]) {
		visit(i, len(d.keys[i]))
	}
}
