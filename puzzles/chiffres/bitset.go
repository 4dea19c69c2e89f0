package chiffres

import "math/bits"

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

// addShifted adds n+by and n-by for each n in other, which must have room for by more than b has.
func (b bitset) addShifted(other bitset, by int) {
	words, offset := by/64, uint(by)%64
	// The shifts are split in two so that none is by 64, which costs a test.
	rest := (63 - offset) % 64
	above, below := other[words:][:len(b)+1], uint64(0)
	for i := range b {
		b[i] |= above[i]>>offset | above[i+1]<<1<<rest
	}
	for i := words; i < len(b); i++ {
		word := other[i-words]
		b[i] |= word<<offset | below>>1>>rest
		below = word
	}
}

func (b bitset) count() int {
	total := 0
	for _, word := range b {
		total += bits.OnesCount64(word)
	}
	return total
}

// appendTo appends the numbers in ascending order, from the word that holds first.
func (b bitset) appendTo(numbers []int, first int) []int {
	for i := first / 64; i < len(b); i++ {
		for word := b[i]; word != 0; word &= word - 1 {
			numbers = append(numbers, i*64+bits.TrailingZeros64(word))
		}
	}
	return numbers
}
