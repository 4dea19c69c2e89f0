package sweep

import (
	"math/rand/v2"

	"puzzlebook/internal/splitmix"
)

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

func scramble(x uint64) uint64 { return splitmix.Mix(x + splitmix.Step) }
