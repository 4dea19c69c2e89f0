package pousse

import "math/bits"

// dice is the SplitMix64 generator, spelled out so that a seed gives the same
// games on every machine and with every release of Go.
type dice uint64

const golden = 0x9e3779b97f4a7c15

// newDice returns unrelated dice for each list of numbers.
func newDice(seeds ...uint64) dice {
	var state uint64
	for _, seed := range seeds {
		state = mix(state + golden + seed)
	}
	return dice(state)
}

// roll returns one of 0 to n-1.
func (d *dice) roll(n int) int {
	*d += golden
	high, _ := bits.Mul64(mix(uint64(*d)), uint64(n))
	return int(high)
}

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
