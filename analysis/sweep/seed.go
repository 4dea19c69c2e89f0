package sweep

import "math/rand/v2"

// Seed gives each item of a seeded sweep a seed of its own, which is never
// negative. Neighbouring seeds and items give unrelated values, on any machine.
func Seed(seed, item int) int {
	return int(scramble(scramble(uint64(seed))+uint64(item)) >> 1)
}

// Rand returns a random generator for one item of a seeded sweep.
func Rand(seed, item int) *rand.Rand {
	own := uint64(Seed(seed, item))
	return rand.New(rand.NewPCG(own, scramble(own)))
}

// scramble is one step of Steele, Lea and Flood's SplitMix64.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
