// Package splitmix is Steele, Lea and Flood's SplitMix64, spelled out so that a seed gives
// the same deals, games and sweeps on every machine and with every release of Go.
package splitmix

import "math/bits"

// Step is what the generator adds to its state before each output.
const Step = 0x9e3779b97f4a7c15

// Mix turns a state into an output.
func Mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// A Source is the generator's state.
type Source uint64

// Next returns the next output.
func (s *Source) Next() uint64 {
	*s += Step
	return Mix(uint64(*s))
}

// Below returns one of 0..n-1.
func (s *Source) Below(n int) int {
	high, _ := bits.Mul64(s.Next(), uint64(n))
	return int(high)
}

// Stir makes what follows depend on the numbers.
func (s *Source) Stir(numbers ...int) {
	for _, number := range numbers {
		*s = Source(s.Next() ^ uint64(number))
	}
}
