package wordsearch

// Seeds is the number of different seeds: only the low 31 bits of a seed reach the letters.
const Seeds = 1 << 31

// The sample rand of the C standard, which the handout's board comes from.
const (
	multiplier = 1103515245
	increment  = 12345
)

// generate fills codes with the seed's letters, 1 for a to 26 for z, and returns the next seed.
func generate(state uint32, codes []byte) uint32 {
	for i := range codes {
		state = state*multiplier + increment
		codes[i] = byte(state>>16&0x7fff%26) + 1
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
