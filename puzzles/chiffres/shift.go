package chiffres

// removeShifted removes n+by and n-by for each n in other, which must have room for by more than b has, and a word to spare.
func (b bitset) removeShifted(other bitset, by int) {
	words, offset := by/64, uint(by)%64
	b.removeLowered(other[words:], offset)
	if words < len(b) {
		b[words] &^= other[0] << offset
		b[words+1:].removeLowered(other, 64-offset)
	}
}

// removeLoweredPlainly removes n-by for each n in other, which must be a word longer than b. by is 64 at most.
// It is removeLowered where there are no vector instructions, and the test of those.
func (b bitset) removeLoweredPlainly(other bitset, by uint) {
	other = other[:len(b)+1]
	for i := range b {
		b[i] &^= other[i]>>by | other[i+1]<<(64-by)
	}
}
