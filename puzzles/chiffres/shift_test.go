package chiffres

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomBitset(words int, random *rand.Rand) bitset {
	b := make(bitset, words)
	for i := range b {
		b[i] = random.Uint64()
	}
	return b
}

func TestVectorShiftsEqualPlainOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for words := range 20 {
		for by := range uint(65) {
			// The word after the bitset must be left alone.
			got, other := randomBitset(words+1, random), randomBitset(words+1, random)
			want := slices.Clone(got)
			got[:words].removeLowered(other, by)
			want[:words].removeLoweredPlainly(other, by)
			if !slices.Equal(got, want) {
				t.Fatalf("%d words by %d: got %x, want %x", words, by, got, want)
			}
		}
	}
}

func TestRemoveShiftedTakesSumsAndDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for by := 1; by < 500; by++ {
		before, other := randomBitset(1+by%7, random), randomBitset(16, random)
		after := slices.Clone(before)
		after.removeShifted(other, by)
		for n := range 64 * len(before) {
			if want := before.has(n) && !other.has(n+by) && !other.has(n-by); after.has(n) != want {
				t.Fatalf("by %d: %d is there: got %v", by, n, !want)
			}
		}
	}
}

func TestDivisorsAgreeWithDivision(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))
	number := func() int { return 1 + random.IntN(math.MaxInt>>random.IntN(63)) }
	for range 100_000 {
		n, value := number(), number()
		for _, value := range []int{value, value - value%n} {
			if q, whole := divisorOf(n).into(value); whole != (value%n == 0) || whole && q != value/n {
				t.Fatalf("%d ÷ %d: got %d, %v", value, n, q, whole)
			}
		}
	}
}
