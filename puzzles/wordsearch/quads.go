package wordsearch

import (
	"encoding/binary"
	"math/bits"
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
	slotBits   = 15
)

// A quadIndex finds a dictionary's words of three letters or more in coded text.
type quadIndex struct {
	dictionary *Dictionary
	marks      [1 << (4 * codeBits)]marks
	fifths     [1 << slotBits]uint32 // by a hash of a quad, the letters that can follow it
	sixths     [1 << slotBits]uint32 // the same for five letters; bit 0 is the end of a word
	buckets    [1 << (3 * codeBits)]bucket
	fours      map[uint32]int32 // the keys of four letters, by their quad
	longest    int
}

// A bucket is the range of keys that share their first three letters.
type bucket struct{ first, end int32 }

func quad(a, b, c, d byte) uint32 {
	return (uint32(a)<<15 | uint32(b)<<10 | uint32(c)<<5 | uint32(d)) % (1 << 20)
}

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
		keys := &x.buckets[opening(key)]
		if keys.end == 0 {
			keys.first = int32(i)
		}
		keys.end = int32(i + 1)
		x.mark(i, key)
	}
	return x
}

func (x *quadIndex) mark(i int, key string) {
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
		x.fours[quad(a, b, c, d)] = int32(i)
		return
	}
	x.marks[quad(a, b, c, d)] |= longForwards
	x.marks[quad(d, c, b, a)] |= longBackwards
	fifth, sixth := key[4]&31, byte(0)
	if len(key) > 5 {
		sixth = key[5] & 31
	}
	x.fifths[slot(quad(a, b, c, d))] |= 1 << fifth
	x.sixths[slot(quad(a, b, c, d)<<codeBits|uint32(fifth))] |= 1 << sixth
}

// A hit is a quad with a mark: its place, shifted left by 8, and its marks.
type hit uint32

func (h hit) at() int      { return int(h >> 8) }
func (h hit) marks() marks { return marks(h) }

// scan returns the hits among the quads that start from first up to end, with
// their letters a stride apart. Looking up and collecting are separate loops, so that
// no look-up waits for the one before.
func (x *quadIndex) scan(s *scratch, first, end, stride int) []hit {
	if end <= first {
		return nil
	}
	found := s.marks[:(end-first+63)/64*64]
	x.lookUp(found[:end-first], s.codes[first:], stride)
	clear(found[end-first:])
	hits := s.hits[:0]
	for at := first; len(found) > 0; at, found = at+64, found[64:] {
		block := (*[64]byte)(found)
		for marked := nonZero(block); marked != 0; marked &= marked - 1 {
			i := bits.TrailingZeros64(marked) % 64
			hits = append(hits, hit(at+i)<<8|hit(block[i]))
		}
	}
	return hits
}

// nonZero returns a bit for each byte that is not zero. The bytes are below 128.
func nonZero(block *[64]byte) (set uint64) {
	const ones, gather = 0x0101010101010101, 0x0102040810204080
	for i := 0; i < len(block); i += 8 {
		lowBits := (binary.LittleEndian.Uint64(block[i:]) + 127*ones) >> 7 & ones
		set |= lowBits * gather >> 56 << i
	}
	return set
}

func (x *quadIndex) lookUp(found []byte, codes []byte, stride int) {
	table, n := &x.marks, len(found)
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

// longRays returns the rays whose first six letters leave a long word possible. Few are left to be looked up.
func (x *quadIndex) longRays(codes []byte, hits []hit, stride int, rays []ray) []ray {
	kept := 0
	for _, r := range raysOf(hits, longForwards, quadLength, stride, rays) {
		four, fifth := r.quad(codes), codes[r.at+4*r.step]&31
		if x.fifths[slot(four)]>>fifth&1 == 0 {
			continue
		}
		if sixth := codes[r.at+5*r.step] & 31; x.sixths[slot(four<<codeBits|uint32(fifth))]&(1<<sixth|1) != 0 {
			rays[kept] = r
			kept++
		}
	}
	return rays[:kept]
}

// longKeys visits the keys of five letters or more along a ray from longRays.
func (x *quadIndex) longKeys(codes []byte, r ray, visit func(key, length int)) {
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
