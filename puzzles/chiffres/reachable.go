package chiffres

// This file finds the reachable values of some tiles, by dynamic programming over subsets.
//
// The last step of any expression joins a value of one part of the tiles to a
// value of the other. So the values of a set are those that each split gives,
// and the values of each part are found once and remembered.
//
// A value that fewer of the tiles can make is of no use to a shortest answer,
// as the shorter way could stand in its place. So a part lists only its fresh values:
//
//	{2}       2
//	{4}       4
//	{2 4}     6 8             4 − 2 and 4 ÷ 2 are 2, which {2} makes
//	{2 4 5}   11 12 13 ...    from {2} with {4 5}, {4} with {2 5}, and {5} with {2 4}
//
// A value that is listed although it is not fresh costs time, but does no harm.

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
	largestSifted = 4
)

// reachable holds what some tiles can make. It never changes.
type reachable struct {
	lessOne [MaxTiles - 1]*reachable // without the first tile, the second, and so on

	tiles uint64 // a bit for each below 64
	fresh []int  // ascending

	// terms and factors are fresh, less the values known to be a sum or a
	// difference, and less those known to be a product.
	terms, factors []int

	// In a narrow survey, all the tiles but one have no lists, and small holds
	// only what takes them all. Only a division can bring their large values down to a target.
	large []int32

	bits [dense / 64]uint64 // in place, which saves a miss of the processor's cache
}

// small returns the values below dense that some or all of the tiles make.
func (r *reachable) small() bitset { return r.bits[:] }

// scratch is room in which to collect values.
type scratch struct {
	marked [sortedByBits / 64]uint64 // clear between uses
	listed []int
	made   []byte // for a window
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// bytes is rough: the constant stands for the headers and the map entry.
func (r *reachable) bytes() int {
	words := len(r.bits) + cap(r.fresh)
	if len(r.terms) < len(r.fresh) { // so they are lists of their own
		words += cap(r.terms) + cap(r.factors)
	}
	return 8*words + 4*cap(r.large) + 300
}

// strike removes the values from a set.
func (r *reachable) strike(missed bitset) {
	if len(missed) < len(r.bits) {
		missed.removeLowered(r.small(), 0)
		return
	}
	missed.removeAll(r.small())
	for _, value := range (span{dense, 64*len(missed) - 1}).of(r.fresh) {
		missed.remove(value)
	}
}

func (v *survey) newReachable(part subset) *reachable {
	r := new(reachable)
	if part.size() == 1 {
		r.fresh = []int{v.tile(part)}
		r.terms, r.factors = r.fresh, r.fresh
		r.small().add(v.tile(part))
		r.tiles = r.bits[0]
		return r
	}
	for i, smaller := range v.lessOne(part) {
		r.lessOne[i] = v.reachable(smaller)
		r.tiles |= r.lessOne[i].tiles
	}
	room := scratches.Get().(*scratch)
	defer scratches.Put(room)
	limit := v.limitFor(part)
	if v.narrow && limit != math.MaxInt {
		r.large = multiples(v.collect(part, r.small(), limit, room), v.grain)
		return r
	}

	marked := bitset(room.marked[:dense/64])
	if part.size() > largestSifted { // fewer tiles make too few large values to be worth a scan of the whole bitset
		marked = room.marked[:min(len(room.marked), max(limit, dense)/64+1)]
	}
	listed := v.collect(part, marked, limit, room)
	for _, smaller := range r.lessOne[:part.size()] {
		r.small().addAll(smaller.small())
	}
	marked.removeAll(r.small())
	r.small().addAll(marked)
	slices.Sort(listed)
	listed = slices.Compact(listed)
	r.fresh = append(marked.appendTo(make([]int, 0, marked.count()+len(listed))), listed...)
	clear(marked)
	r.terms, r.factors = r.fresh, r.fresh
	if part.size() <= largestSifted {
		r.terms = v.sift(part, r.fresh, marked, room, (*collector).addSums)
		r.factors = v.sift(part, r.fresh, marked, room, (*collector).addProducts)
	}
	return r
}

// collect marks the values that take all of a part, and returns those for which there is no room, up to a limit.
func (v *survey) collect(part subset, marked bitset, limit int, room *scratch) []int {
	c := collector{v.arithmetic, marked, room.listed[:0], limit}
	for _, parts := range v.splits[part] {
		c.combine(v.pairingOf(parts))
	}
	marked.remove(0) // it stood for an illegal step
	room.listed = c.listed
	return c.listed
}

// sift returns the values less the small ones that a kind of step makes from one tile and the others.
func (v *survey) sift(part subset, values []int, marked bitset, room *scratch, steps func(*collector, int, []int)) []int {
	c := collector{arithmetic: v.arithmetic, marked: marked}
	for _, parts := range v.splits[part] {
		if parts.small.size() == 1 {
			steps(&c, v.tile(parts.small), v.reachable(parts.large).fresh)
		}
	}
	room.listed = slices.DeleteFunc(append(room.listed[:0], values...), marked.has)
	clear(marked)
	return slices.Clone(room.listed)
}

// multiples returns those of the values that a number divides. It spoils the list.
func multiples(values []int, of int) []int32 {
	d, n := divisorOf(of), 0
	for _, value := range values {
		values[n] = value
		if _, whole := d.into(value); whole {
			n++
		}
	}
	kept := make([]int32, n)
	for i := range kept {
		kept[i] = int32(values[i])
	}
	return kept
}
