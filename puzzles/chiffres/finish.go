package chiffres

// This file takes the last step, which joins two parts into a whole set. It is
// the one level that sets cannot share, so it makes no list of values: it only
// strikes targets from a bitset of those that fewer tiles miss.
//
// Sums are bit-parallel, as in the usual solution of subset sum: shifting a
// part's bitset by a adds a to all its values, 64 at a time. A single tile's
// products and quotients are sought backwards, from the few targets that are
// left. Each answer ends in one step across one split, and each of those is
// tried, or is shown in combine.go to be made elsewhere. So no target is lost.
//
// For example, with the tile 7 and a part that makes {100 130 714}, shifts
// strike 107, 123, 137, 707 and 721. If 102 and 910 are still missed, the part
// is asked for 102 × 7 and 910 ÷ 7. It has both.

import (
	"math/bits"
	"slices"
)

// finish removes from missed the targets that take all the tiles.
func (v *survey) finish(missed bitset) {
	room := scratches.Get().(*scratch)
	defer scratches.Put(room)
	splits, singles := v.splits[v.whole()], 0
	for v.narrow && singles < len(splits) && splits[singles].small.size() == 1 {
		singles++
	}
	// A single tile's steps strike the most, and so narrow the rest of the work.
	// But with many tiles its partners cost the most to find, and are seldom needed.
	if len(v.tiles) <= largestShared {
		v.strikeByTiles(missed, splits[:singles], room)
		v.strikeBySplits(missed, splits[singles:], room)
		return
	}
	for i := len(splits) - 1; i >= singles; i-- {
		v.strikeBySplits(missed, splits[i:i+1], room)
	}
	for i := range singles {
		v.strikeByTiles(missed, splits[i:i+1], room)
	}
}

// strikeByTiles tries the splits that set a single tile apart, in a narrow survey.
func (v *survey) strikeByTiles(missed bitset, splits []split, room *scratch) {
	if len(splits) == 0 || missed.isEmpty() {
		return
	}
	for _, parts := range splits {
		missed.removeShifted(v.reachable(parts.large).small(), v.tile(parts.small))
	}
	for _, parts := range splits {
		if tile := v.tile(parts.small); tile > 1 {
			strikeProducts(missed, tile, v.reachable(parts.large).small(), v.maxProduct)
		}
	}
	room.listed = missed.appendTo(room.listed[:0])
	for _, parts := range splits {
		if tile := v.tile(parts.small); tile > 1 {
			v.strikeInverses(missed, room.listed, tile, v.reachable(parts.large))
		}
	}
}

// strikeProducts tries b × tile. A mask with a bit for each multiple of the tile picks out the targets to try.
func strikeProducts(missed bitset, tile int, rest bitset, maxProduct int) {
	d, multiples := divisorOf(tile), uint64(1)
	for width := tile; width < 64; width *= 2 {
		multiples |= multiples << width
	}
	slip, first := 64%tile, 0 // first is the place of the first multiple in a word
	for i := range missed {
		for word := missed[i] & (multiples << uint(first)); word != 0; word &= word - 1 {
			target := 64*i + bits.TrailingZeros64(word)
			if q, _ := d.into(target); rest.has(q) && target <= maxProduct {
				missed[i] &^= word & -word
			}
		}
		first -= slip
		if first < 0 {
			first += tile
		}
	}
}

// strikeInverses tries b ÷ tile, tile − b and tile ÷ b, for the targets that are left.
func (v *survey) strikeInverses(missed bitset, left []int, tile int, rest *reachable) {
	small := rest.small()
	for _, target := range left {
		if uint(target*tile) >= dense {
			break
		}
		if small.has(target * tile) {
			missed.remove(target)
		}
	}
	for _, target := range left {
		if target >= tile {
			break
		}
		if small.has(tile-target) || tile%target == 0 && small.has(tile/target) {
			missed.remove(target)
		}
	}
	if tile*v.rules.MaxTarget >= dense {
		d := divisorOf(tile)
		for _, value := range rest.large {
			if q, whole := d.into(int(value)); whole {
				missed.remove(q)
			}
		}
	}
}

// strikeBySplits tries any splits, by going through their values.
func (v *survey) strikeBySplits(missed bitset, splits []split, room *scratch) {
	w := window{arithmetic: v.arithmetic, span: missed.bounds(), missed: missed}
	if len(splits) == 0 || w.isEmpty() {
		return
	}
	room.made = slices.Grow(room.made[:0], 64*len(missed))[:64*len(missed)]
	clear(room.made)
	w.made = room.made[:w.high+1]
	for _, parts := range splits {
		p := v.pairingOf(parts)
		w.addSums(&p)
		w.addProducts(&p)
		w.divide(p.rest.fresh, p.few.factors, p.restTiles)
		w.divide(p.few.fresh, p.rest.fresh, 0)
	}
	missed.removeFlagged(room.made)
}
