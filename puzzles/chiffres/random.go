package chiffres

import (
	"math/bits"

	"puzzlebook/internal/splitmix"
)

// A generator is the state of SplitMix64.
type generator uint64

func (g *generator) next() uint64 {
	*g += splitmix.Step
	return splitmix.Mix(uint64(*g))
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
