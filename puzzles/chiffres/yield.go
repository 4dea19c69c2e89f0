package chiffres

import (
	"math"
	"slices"
	"sync"
)

const (
	// dense is where small values end. A standard target times a small tile is still small.
	dense = 10_240
	// sortedByBits is where it becomes cheaper to sort values than to mark them in a bitset.
	sortedByBits = 1 << 17
	// largestSifted is the most tiles for which it pays to tell terms from factors.
	largestSifted = 3
)

// A yield is what some tiles can make. It never changes.
type yield struct {
	small bitset // the values below dense that some or all of the tiles make

	// fresh holds, in ascending order, the values that take all the tiles, less
	// the small ones that fewer of them make: no shortest answer uses those. To
	// save memory, a narrow survey lists no small value for all its tiles but one.
	fresh []int

	// terms and factors are fresh, less the values known to be a sum or a
	// difference, and less those known to be a product.
	terms, factors []int

	lessOne []*yield // without the first tile, the second, and so on
}

// scratch holds cleared bitsets with room for the values below sortedByBits.
var scratch = sync.Pool{New: func() any { return new([sortedByBits / 64]uint64) }}

// bytes is rough: the constant stands for the headers and the map entry.
func (y *yield) bytes() int { return 8*(len(y.small)+cap(y.fresh)) + 300 }

// strike removes the yield's values from a set.
func (y *yield) strike(missed bitset) {
	missed.removeAll(y.small)
	if len(missed) > len(y.small) {
		for _, value := range (span{dense, 64*len(missed) - 1}).of(y.fresh) {
			missed[value/64] &^= 1 << (value % 64)
		}
	}
}

func (v *survey) newYield(part subset) *yield {
	y := &yield{small: newBitset(dense - 1), lessOne: make([]*yield, part.size())}
	for i, smaller := range v.lessOne(part) {
		y.lessOne[i] = v.yieldOf(smaller)
		y.small.addAll(y.lessOne[i].small)
	}
	if part.size() == 1 {
		y.fresh = []int{v.tile(part)}
		y.terms, y.factors = y.fresh, y.fresh
		y.small.add(v.tile(part))
		return y
	}
	limit := v.limitFor(part)
	room := scratch.Get().(*[sortedByBits / 64]uint64)
	defer scratch.Put(room)
	made := harvest{marked: room[:min(len(room), max(limit, dense)/64+1)], limit: limit}
	defer clear(made.marked)
	splits := v.appendSplits(make([]split, 0, 32), part)
	for _, parts := range splits {
		made.combine(v.arithmetic, v.yieldOf(parts.small).fresh, v.yieldOf(parts.large).fresh)
	}
	made.marked.removeAll(y.small)
	y.small.addAll(made.marked)

	first := 0
	if limit != math.MaxInt && v.narrow {
		first = dense
	}
	slices.Sort(made.listed)
	listed := slices.Compact(made.listed)
	y.fresh = make([]int, 0, made.marked[first/64:].count()+len(listed))
	y.fresh = append(made.marked.appendTo(y.fresh, first), listed...)
	y.terms, y.factors = y.fresh, y.fresh
	if part.size() <= largestSifted {
		y.terms, y.factors = v.without(y.fresh, splits, Add, Subtract), v.without(y.fresh, splits, Multiply)
	}
	return y
}

// without returns the values that none of the operators makes across a split.
func (v *survey) without(values []int, splits []split, ops ...Op) []int {
	values = slices.Clone(values)
	for _, parts := range splits {
		for _, a := range v.yieldOf(parts.small).fresh {
			for _, b := range v.yieldOf(parts.large).fresh {
				for _, op := range ops {
					if i, found := slices.BinarySearch(values, v.apply(max(a, b), op, min(a, b))); found {
						values = slices.Delete(values, i, i+1)
					}
				}
			}
		}
	}
	return values
}

// A harvest collects values: in a bitset while there is room, and then in a list, up to a limit.
type harvest struct {
	marked bitset
	listed []int
	limit  int
}

func (h *harvest) add(value int) {
	if i := uint(value) / 64; i < uint(len(h.marked)) {
		h.marked[i] |= 1 << (uint(value) % 64)
	} else if value <= h.limit {
		h.listed = append(h.listed, value)
	}
}

// combine adds the result of every legal step between two lists.
func (h *harvest) combine(m arithmetic, as, bs []int) {
	for _, a := range as {
		largestFactor := m.maxProduct / a
		for _, b := range bs {
			high, low := max(a, b), min(a, b)
			h.add(max(high+low, 0))
			h.add(high - low)
			if b <= largestFactor {
				h.add(a * b)
			}
			if high%low == 0 {
				h.add(high / low)
			}
		}
	}
	h.marked[0] &^= 1 // 0 stood for an illegal step
}
