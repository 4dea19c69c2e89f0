package chiffres

import (
	"math"
	"math/bits"
)

// A divisor does exact division by one multiplication, as compilers do for constants (Granlund and Montgomery).
//
// An odd number has an inverse modulo 2⁶⁴, and multiplying by that takes each of its multiples to
// its quotient. No two numbers go to the same place, so all the others land above the largest
// quotient. A rotation deals with the factors of 2, and sends any bit left over to the top.
type divisor struct {
	inverse uint64 // of its odd part
	twos    int
	largest uint64 // quotient
}

// smallDivisors saves working out the commonest again and again.
var smallDivisors = func() (all [256]divisor) {
	for n := 1; n < len(all); n++ {
		all[n] = newDivisor(uint64(n))
	}
	return all
}()

func divisorOf(n int) divisor {
	if n < len(smallDivisors) {
		return smallDivisors[n]
	}
	return newDivisor(uint64(n))
}

func newDivisor(n uint64) divisor {
	twos := bits.TrailingZeros64(n)
	odd := n >> twos
	inverse := odd // right in its last 3 bits, and each round of Newton's method doubles that
	for range 5 {
		inverse *= 2 - odd*inverse
	}
	return divisor{inverse, twos, math.MaxUint64 / n}
}

// into returns value ÷ the divisor, and whether that is whole. If it is not, the number means nothing.
func (d divisor) into(value int) (quotient int, whole bool) {
	q := bits.RotateLeft64(uint64(value)*d.inverse, -d.twos)
	return int(q), q <= d.largest
}
