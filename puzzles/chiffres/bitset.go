package chiffres

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A bitset holds small numbers: n is bit n%64 of word n/64.
type bitset []uint64

// newBitset returns an empty set with room for 0..highest.
func newBitset(highest int) bitset { return make(bitset, highest/64+1) }

// fullBitset returns the set of a span's numbers.
func fullBitset(s span) bitset {
	b := newBitset(s.high)
	for i := s.low / 64; i < len(b); i++ {
		b[i] = ^uint64(0)
	}
	b[s.low/64] <<= s.low % 64
	b[s.high/64] &= ^uint64(0) >> (63 - s.high%64)
	return b
}

// add ignores a number for which there is no room.
func (b bitset) add(n int) {
	if i := uint(n) / 64; i < uint(len(b)) {
		b[i] |= 1 << (uint(n) % 64)
	}
}

// remove ignores a number for which there is no room.
func (b bitset) remove(n int) {
	if i := uint(n) / 64; i < uint(len(b)) {
		b[i] &^= 1 << (uint(n) % 64)
	}
}

func (b bitset) has(n int) bool {
	i := uint(n) / 64
	return i < uint(len(b)) && b[i]>>(uint(n)%64)&1 != 0
}

func (b bitset) addAll(other bitset) {
	for i := range min(len(b), len(other)) {
		b[i] |= other[i]
	}
}

func (b bitset) removeAll(other bitset) {
	for i := range min(len(b), len(other)) {
		b[i] &^= other[i]
	}
}

func (b bitset) keepOnly(other bitset) {
	for i := range b {
		b[i] &= other[i]
	}
}

// removeFlagged removes each n for which flags[n] is 1, and not 0.
func (b bitset) removeFlagged(flags []byte) {
	const gather = 0x0102040810204080 // a product with this has the low bit of each byte in its top byte
	for i := range b {
		if b[i] == 0 {
			continue
		}
		var word uint64
		for eighth, group := uint(0), flags[64*i:][:64]; eighth < 64; eighth += 8 {
			word |= binary.LittleEndian.Uint64(group[eighth:]) * gather >> 56 << eighth
		}
		b[i] &^= word
	}
}

// bounds returns the span from the least number to the greatest.
func (b bitset) bounds() span {
	first := slices.IndexFunc(b, func(word uint64) bool { return word != 0 })
	if first < 0 {
		return span{1, 0}
	}
	last := len(b) - 1
	for b[last] == 0 {
		last--
	}
	return span{64*first + bits.TrailingZeros64(b[first]), 64*last + bits.Len64(b[last]) - 1}
}

func (b bitset) isEmpty() bool {
	return !slices.ContainsFunc(b, func(word uint64) bool { return word != 0 })
}

func (b bitset) count() int {
	total := 0
	for _, word := range b {
		total += bits.OnesCount64(word)
	}
	return total
}

// appendTo appends the numbers in ascending order.
func (b bitset) appendTo(numbers []int) []int {
	for i, word := range b {
		for ; word != 0; word &= word - 1 {
			numbers = append(numbers, i*64+bits.TrailingZeros64(word))
		}
	}
	return numbers
}
