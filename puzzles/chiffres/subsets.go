package chiffres

import (
	"iter"
	"math/bits"
	"slices"
)

// A subset has bit i set if it holds tile i, in ascending order of tiles.
type subset uint8

func (s subset) size() int { return bits.OnesCount8(uint8(s)) }

// A split divides a subset in two, the first part being no larger than the second.
type split struct{ small, large subset }

// subsets lists the ways to choose from some tiles and to split a choice. It
// lists each once, however many equal tiles could be swapped to make it.
type subsets struct {
	tiles     []int
	canonical []subset // the subset of the same values that takes the first of equal tiles
}

func newSubsets(tiles []int) subsets {
	all := subsets{sorted(tiles), make([]subset, 1<<len(tiles))}
	for s := 1; s < len(all.canonical); s++ {
		last := bits.Len(uint(s)) - 1
		others := all.canonical[s&^(1<<last)]
		first := slices.Index(all.tiles, all.tiles[last])
		for others&(1<<first) != 0 {
			first++
		}
		all.canonical[s] = others | 1<<first
	}
	return all
}

func (all subsets) whole() subset { return subset(len(all.canonical) - 1) }

// tile returns the one tile of s.
func (all subsets) tile(s subset) int { return all.tiles[bits.TrailingZeros8(uint8(s))] }

func (all subsets) ofSize(size int) iter.Seq[subset] {
	return func(yield func(subset) bool) {
		for s, canonical := range all.canonical {
			if subset(s) == canonical && canonical.size() == size && !yield(canonical) {
				return
			}
		}
	}
}

// lessOne gives what is left of s without its first tile, its second, and so on, unless that is nothing.
func (all subsets) lessOne(s subset) iter.Seq2[int, subset] {
	return func(yield func(int, subset) bool) {
		for i, rest := 0, s; rest != 0 && s.size() > 1; i, rest = i+1, rest&(rest-1) {
			if !yield(i, all.canonical[s&^(rest&-rest)]) {
				return
			}
		}
	}
}

// appendSplits appends the splits of a canonical subset.
func (all subsets) appendSplits(splits []split, s subset) []split {
	for part := (s - 1) & s; part != 0; part = (part - 1) & s {
		rest := all.canonical[s&^part]
		if all.canonical[part] == part && (part.size() < rest.size() || part.size() == rest.size() && part <= rest) {
			splits = append(splits, split{part, rest})
		}
	}
	return splits
}

// tables holds, for the subsets of one puzzle, the values that take all their tiles.
type tables struct {
	subsets
	arithmetic
	values [][]int   // ascending; filled on demand
	splits [][]split // lopsided ones first; filled on demand
}

func newTables(tiles []int, m arithmetic) *tables {
	count := 1 << len(tiles)
	return &tables{newSubsets(tiles), m, make([][]int, count), make([][]split, count)}
}

// largestTable is the size of the largest subsets worth tabulating in a search
// of that many tiles. Larger ones are cheaper to search from the top down.
func largestTable(tiles int) int { return (tiles + 3) / 2 }

func (t *tables) splitsOf(s subset) []split {
	if t.splits[s] == nil {
		t.splits[s] = t.appendSplits(make([]split, 0, 1<<s.size()/2), s)
		slices.SortStableFunc(t.splits[s], func(a, b split) int { return a.small.size() - b.small.size() })
	}
	return t.splits[s]
}

func (t *tables) valuesOf(s subset) []int {
	if t.values[s] == nil {
		t.values[s] = t.tabulate(s)
	}
	return t.values[s]
}

func (t *tables) tabulate(s subset) []int {
	if s.size() == 1 {
		return []int{t.tile(s)}
	}
	pairs := 0
	for _, parts := range t.splitsOf(s) {
		pairs += len(t.valuesOf(parts.small)) * len(t.valuesOf(parts.large))
	}
	values := make([]int, 0, pairs*len(operators))
	for _, parts := range t.splitsOf(s) {
		for _, a := range t.values[parts.small] {
			for _, b := range t.values[parts.large] {
				for _, op := range operators {
					if value := t.apply(max(a, b), op, min(a, b)); value != 0 {
						values = append(values, value)
					}
				}
			}
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// explain returns a term that makes value from all of s, which must be possible.
func (t *tables) explain(s subset, value int) *term {
	for _, parts := range t.splitsOf(s) {
		for _, a := range t.valuesOf(parts.small) {
			for _, r := range roles {
				for _, b := range r.partners(a, span{value, value}).of(t.valuesOf(parts.large)) {
					if r.apply(t.arithmetic, a, b) == value {
						return t.join(t.explain(parts.large, b), r.op, t.explain(parts.small, a))
					}
				}
			}
		}
	}
	return &term{value: value}
}
