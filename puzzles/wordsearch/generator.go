package wordsearch

// Seeds is the number of different seeds: only the low 31 bits of a seed reach the letters.
const Seeds = 1 << 31

// The sample rand of the C standard, which the handout's board comes from.
const (
	multiplier = 1103515245
	increment  = 12345
)

// generate fills letters with the seed's letters, 0 for a to 25 for z, and returns the next seed.
func generate(state uint32, letters []byte) uint32 {
	for i := range letters {
		state = state*multiplier + increment
		letters[i] = byte(state >> 16 & 0x7fff % 26)
	}
	return state
}

// Advance returns the seed whose letters are those of seed without the first
// few. All seeds lie on one cycle of [Seeds] steps, and steps may be negative.
func Advance(seed, steps int) int {
	state, times, plus := uint32(seed), uint32(multiplier), uint32(increment)
	for left := uint32(steps); left > 0; left >>= 1 {
		if left&1 == 1 {
			state = state*times + plus
		}
		times, plus = times*times, plus*times+plus
	}
	return int(state % Seeds)
}
