// Package splitmix is Steele, Lea and Flood's SplitMix64, spelled out so that a seed gives
// the same deals, games and sweeps on every machine and with every release of Go.
package splitmix

// Step is what the generator adds to its state before each output.
const Step = 0x9e3779b97f4a7c15

// Mix turns a state into an output.
func Mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
