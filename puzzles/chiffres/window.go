package chiffres

// A window notes which steps across a split make a value in the span of the missed targets.
type window struct {
	arithmetic
	span
	missed bitset
	made   []byte // a flag for each value up to high: setting a bit would have to wait for the one before
}

// canShift reports whether every value up to high, plus a, is a small value with a word to spare.
func canShift(high, a int) bool { return a/64+high/64+1 < dense/64 }

func (w *window) addSums(p *pairing) {
	for _, a := range p.few.terms {
		switch {
		case p.isTile(a):
		case len(p.terms) > len(w.missed)/8 && canShift(64*len(w.missed)-1, a): // a very short list is quicker as it is
			w.missed.removeShifted(p.rest.small(), a)
			if a > w.low {
				flagSums(w.made, a, span{1, a - w.low}.of(p.terms)) // only a − b is left
			}
		default:
			flagSums(w.made, a, span{a - w.high, plus(a, w.high)}.of(p.terms))
		}
	}
}

func (w *window) addProducts(p *pairing) {
	largest := min(w.high, w.maxProduct)
	for _, a := range p.few.factors {
		if a > largest/2 {
			break
		}
		if a > 1 && !p.isTile(a) {
			flagProducts(w.made[:largest+1], a, p.factors)
		}
	}
}

// divide notes the quotients between two lists, but for the divisors that have a bit in skipped.
func (w *window) divide(dividends, divisors []int, skipped uint64) {
	for _, b := range divisors {
		smallest := times(b, w.low)
		if len(dividends) == 0 || smallest > dividends[len(dividends)-1] {
			break
		}
		if b > 1 && skipped>>uint(b)&1 == 0 {
			flagQuotients(w.made, divisorOf(b), dividends, smallest)
		}
	}
}

// These are the innermost loops. Kept apart, they have the registers to themselves.
// A value that is out of range flags 0, which is cheaper than a test that is often guessed wrong.

//go:noinline
func flagSums(made []byte, a int, values []int) {
	for _, b := range values {
		sum, difference := uint(a+b), uint(distance(a, b))
		if sum >= uint(len(made)) {
			sum = 0
		}
		if difference >= uint(len(made)) {
			difference = 0
		}
		made[sum], made[difference] = 1, 1
	}
}

//go:noinline
func flagProducts(made []byte, a int, values []int) {
	for _, b := range values {
		if uint(b) >= uint(len(made)) || uint(a*b) >= uint(len(made)) {
			return
		}
		made[a*b] = 1
	}
}

//go:noinline
func flagQuotients(made []byte, d divisor, values []int, smallest int) {
	largest := min(uint(d.largest), uint(len(made)-1))
	for i := len(values) - 1; i >= 0 && values[i] >= smallest; i-- {
		q, _ := d.into(values[i])
		if uint(q) > largest {
			q = 0
		}
		made[q] = 1
	}
}
