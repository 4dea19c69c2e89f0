package chiffres

import "math/bits"

// A generator is SplitMix64, spelled out so that a seed deals the same puzzle on every Go version.
type generator uint64

func (g *generator) next() uint64 {
	*g += 0x9e3779b97f4a7c15
	z := uint64(*g)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns one of 0..n-1.
func (g *generator) below(n int) int {
	high, _ := bits.Mul64(g.next(), uint64(n))
	return int(high)
}

// stir makes what follows depend on the numbers.
func (g *generator) stir(numbers ...int) {
	for _, number := range numbers {
		*g = generator(g.next() ^ uint64(number))
	}
}

// draw moves count random items to the front, and returns those.
func (g *generator) draw(items []int, count int) []int {
	for i := range count {
		j := i + g.below(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
	return items[:count]
}
