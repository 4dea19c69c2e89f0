// This file counts the distinct solutions of every target at once, by dynamic
// programming over the subsets of the tiles.
//
// An expression's last step joins two expressions, on two parts of its tiles. So
// the expressions of a subset follow from those of smaller ones, and are all found.
// Those that only reorder or regroup a sum or a product have one fingerprint, and
// are kept once. For example, 2 and 3 give 2+3, 3−2 and 2×3. With a 4, both
// (2+3)+4 and (2+4)+3 come up, and count as one of the ways to make 9.

package chiffres

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"sync"

	"puzzlebook/internal/splitmix"
)

// maxCountedTiles is the most tiles whose expressions are all listed. Six have about a million, and seven fifty times as many.
const maxCountedTiles = 6

// Ways asks for a target with from least to most distinct solutions, as [Puzzle.Solutions] lists them.
// Ways(1, 3) is hard, and Ways(500, 1_000_000) is easy. It takes rules of at most six tiles.
func Ways(least, most int) Condition { return Condition{kind: withWays, count: least, most: most} }

// CountWays returns how many distinct solutions each of the rules' targets has with these tiles, from
// the lowest target on. It takes at most six tiles, which need not be from the pool.
func (r Rules) CountWays(ctx context.Context, tiles ...int) ([]int, error) {
	r, err := r.Resolve()
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(checkTiles(tiles), checkCountable(len(tiles)), orBackground(ctx).Err()); err != nil {
		return nil, err
	}
	return r.countWays(tiles), nil
}

func checkCountable(tiles int) error {
	if tiles > maxCountedTiles {
		return illegal("the solutions of every target are counted for at most %d tiles, not %d", maxCountedTiles, tiles)
	}
	return nil
}

// An operand is an expression, with its part in the fingerprint of either kind of step.
type operand struct {
	value            int
	inSum, inProduct fingerprint
}

// An outcome is the value and the fingerprint of a step.
type outcome struct {
	value int
	fingerprint
}

func (r Rules) countWays(tiles []int) []int {
	t := newTables(tiles, r.arithmetic())
	counts := make([]int, r.MaxTarget-r.MinTarget+1)
	operands := make([][]operand, t.whole()+1)
	found := outcomeSets.Get().(*outcomeSet)
	defer outcomeSets.Put(found)
	for size := 1; size <= len(tiles); size++ {
		wanted := span{1, math.MaxInt}
		if size == len(tiles) { // nothing is built on these
			wanted = span{r.MinTarget, r.MaxTarget}
		}
		for _, s := range t.ofSize[size] {
			found.list = found.list[:0]
			if size == 1 {
				found.list = append(found.list, outcome{value: t.tile(s)})
			}
			for _, parts := range t.splits[s] {
				found.join(t.arithmetic, operands[parts.small], operands[parts.large], wanted)
			}
			for _, o := range found.distinct() {
				if o.value >= r.MinTarget && o.value <= r.MaxTarget {
					counts[o.value-r.MinTarget]++
				}
				if size < len(tiles) {
					operands[s] = append(operands[s], operand{o.value, o.within(Add, o.value), o.within(Multiply, o.value)})
				}
			}
		}
	}
	return counts
}

// An outcomeSet gathers outcomes, and then drops the repeats with a hash table. A map takes three times as long.
type outcomeSet struct {
	list  []outcome
	slots []int32 // 1 + a place in list, or 0
}

var outcomeSets = sync.Pool{New: func() any { return new(outcomeSet) }}

func (set *outcomeSet) join(m arithmetic, some, others []operand, wanted span) {
	add := func(value int, isSum bool, plus, less uint64) {
		if value >= wanted.low && value <= wanted.high {
			set.list = append(set.list, outcome{value, fingerprint{isSum, plus, less}})
		}
	}
	for i := range some {
		for j := range others {
			a, b := &some[i], &others[j]
			if a.value < b.value {
				a, b = b, a
			}
			x, y := a.inSum, b.inSum
			add(m.apply(a.value, Add, b.value), true, x.plus+y.plus, x.less+y.less)
			add(a.value-b.value, true, x.plus+y.less, x.less+y.plus)
			x, y = a.inProduct, b.inProduct
			add(m.apply(a.value, Multiply, b.value), false, x.plus+y.plus, x.less+y.less)
			add(m.apply(a.value, Divide, b.value), false, x.plus+y.less, x.less+y.plus)
			if a.value == b.value {
				add(1, false, y.plus+x.less, y.less+x.plus)
			}
		}
	}
}

func (set *outcomeSet) distinct() []outcome {
	size := 2 << bits.Len(uint(len(set.list)))
	set.slots = slices.Grow(set.slots[:0], size)[:size]
	clear(set.slots)
	kept := set.list[:0]
	for _, o := range set.list {
		slot := int(splitmix.Mix(o.plus+3*o.less+uint64(o.value)) & uint64(size-1))
		for set.slots[slot] != 0 && kept[set.slots[slot]-1] != o {
			slot = (slot + 1) & (size - 1)
		}
		if set.slots[slot] == 0 {
			kept = append(kept, o)
			set.slots[slot] = int32(len(kept))
		}
	}
	return kept
}

// withoutOtherWays takes out of fitting the targets with too few or too many solutions.
func (d *dealer) withoutOtherWays(fitting bitset, tiles []int) bitset {
	unfit := newBitset(d.rules.MaxTarget)
	for i, ways := range d.rules.countWays(tiles) {
		if ways < d.ways.low || ways > d.ways.high {
			unfit.add(d.rules.MinTarget + i)
		}
	}
	fitting = slices.Clone(fitting)
	fitting.removeAll(unfit)
	return fitting
}
