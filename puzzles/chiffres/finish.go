package chiffres

import (
	"math/bits"
	"slices"
)

// finish removes from missed the targets that take all the tiles. A sweep
// spends most of its time here, as this is the one level that sets cannot share.
func (v *survey) finish(missed bitset) {
	made := newBitset(v.rules.MaxTarget)
	splits := v.appendSplits(make([]split, 0, 32), v.whole())
	for _, parts := range splits {
		few, rest := v.yieldOf(parts.small), v.yieldOf(parts.large)
		if !v.narrow {
			(&harvest{marked: made}).combine(v.arithmetic, few.fresh, rest.fresh)
			continue
		}
		// (p + q) + b is p + (q + b), which another split makes, and so on.
		for _, a := range few.terms {
			v.addSums(made, a, rest)
		}
		for _, a := range few.factors {
			v.addProducts(made, a, rest.fresh)
		}
		for _, a := range few.fresh {
			addQuotients(made, a, rest.fresh, v.rules.MinTarget)
		}
	}
	missed.removeAll(made)
	for _, parts := range splits {
		if v.narrow && parts.small.size() == 1 {
			v.strikeByTile(missed, v.tile(parts.small), v.yieldOf(parts.large).small)
		}
	}
}

// canShift reports whether every target, plus a, is a small value with a word to spare.
func canShift(r Rules, a int) bool { return a/64+r.MaxTarget/64+1 < dense/64 }

// addSums adds the sums and differences of a and a value of rest that could be targets.
func (v *survey) addSums(made bitset, a int, rest *yield) {
	partners := span{max(a-v.rules.MaxTarget, 1), plus(a, v.rules.MaxTarget)}
	if canShift(v.rules, a) {
		made.addShifted(rest.small, a)
		partners.high = a - v.rules.MinTarget // only a − b is left
	}
	for _, b := range partners.of(rest.fresh) {
		made.add(distance(a, b))
		made.add(a + b)
	}
}

// addProducts adds the values of b × a and b ÷ a that could be targets, for each b of the others.
func (v *survey) addProducts(made bitset, a int, others []int) {
	low, high := v.rules.MinTarget, v.rules.MaxTarget
	largestFactor := min(high, v.maxProduct) / a
	for _, b := range others {
		if b > largestFactor {
			break
		}
		made.add(a * b)
	}
	smallest, largest := times(a, low), times(a, high)
	if len(others) == 0 || others[0] > largest {
		return
	}
	for _, b := range slices.Backward(others) {
		if b < smallest {
			break
		}
		if b <= largest && b%a == 0 {
			made.add(b / a)
		}
	}
}

// addQuotients adds each a ÷ b from low up, for b among the others.
func addQuotients(made bitset, a int, others []int, low int) {
	for _, b := range others {
		if times(b, low) > a {
			break
		}
		if a%b == 0 {
			made.add(a / b)
		}
	}
}

// strikeByTile tries the steps between a tile and a small value that shifts
// cannot make. Few targets are still missed, so it works back from those.
func (v *survey) strikeByTile(missed bitset, tile int, rest bitset) {
	for i, word := range missed {
		for ; word != 0; word &= word - 1 {
			target := i*64 + bits.TrailingZeros64(word)
			if rest.has(target*tile) ||
				target%tile == 0 && target <= v.maxProduct && rest.has(target/tile) ||
				target < tile && (rest.has(tile-target) || tile%target == 0 && rest.has(tile/target)) {
				missed[i] &^= word & -word
			}
		}
	}
}
