package pousse

import (
	"math/bits"

	"puzzlebook/internal/splitmix"
)

// dice is the state of SplitMix64.
type dice uint64

// newDice returns unrelated dice for each list of numbers.
func newDice(seeds ...uint64) dice {
	var state uint64
	for _, seed := range seeds {
		state = splitmix.Mix(state + splitmix.Step + seed)
	}
	return dice(state)
}

// roll returns one of 0 to n-1.
func (d *dice) roll(n int) int {
	*d += splitmix.Step
	high, _ := bits.Mul64(splitmix.Mix(uint64(*d)), uint64(n))
	return int(high)
}
