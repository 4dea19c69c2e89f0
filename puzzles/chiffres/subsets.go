package chiffres

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"
)

// A subset has bit i set if it holds tile i, in ascending order of tiles.
type subset uint8

func (s subset) size() int { return bits.OnesCount8(uint8(s)) }

// firstLacking returns the first tile that s does not hold.
func (s subset) firstLacking() int { return bits.TrailingZeros8(uint8(^s)) }

// A split divides a subset in two, the first part being no larger than the second.
type split struct{ small, large subset }

// subsets lists the ways to choose from some tiles and to split a choice. It
// lists each once, however many equal tiles could be swapped to make it.
type subsets struct {
	tiles []int
	*choices
}

// choices depend only on which tiles are equal, so many sets share them. They never change.
type choices struct {
	canonical []subset               // the subset of the same values that takes the first of equal tiles
	ofSize    [MaxTiles + 1][]subset // the canonical ones
	splits    [][]split              // of each canonical subset, lopsided ones first
}

// sharedChoices are filed under a pattern: a 1, and then a bit for each later tile that equals the one before.
var sharedChoices [1 << MaxTiles]atomic.Pointer[choices]

func newSubsets(tiles []int) subsets {
	tiles = sorted(tiles)
	pattern := min(len(tiles), 1)
	for i := 1; i < len(tiles); i++ {
		pattern *= 2
		if tiles[i] == tiles[i-1] {
			pattern++
		}
	}
	if sharedChoices[pattern].Load() == nil {
		sharedChoices[pattern].Store(newChoices(tiles))
	}
	return subsets{tiles, sharedChoices[pattern].Load()}
}

func newChoices(tiles []int) *choices {
	c := &choices{canonical: make([]subset, 1<<len(tiles)), splits: make([][]split, 1<<len(tiles))}
	for s := 1; s < len(c.canonical); s++ {
		last := bits.Len(uint(s)) - 1
		others := c.canonical[s&^(1<<last)]
		first := slices.Index(tiles, tiles[last])
		for others&(1<<first) != 0 {
			first++
		}
		c.canonical[s] = others | 1<<first
		if canonical := c.canonical[s]; canonical == subset(s) {
			c.ofSize[canonical.size()] = append(c.ofSize[canonical.size()], canonical)
			c.splits[s] = c.findSplits(canonical)
		}
	}
	return c
}

func (c *choices) findSplits(s subset) (splits []split) {
	for part := (s - 1) & s; part != 0; part = (part - 1) & s {
		rest := c.canonical[s&^part]
		isSmaller := cmp.Or(part.size()-rest.size(), int(part)-int(rest)) <= 0
		if c.canonical[part] == part && isSmaller {
			splits = append(splits, split{part, rest})
		}
	}
	slices.SortStableFunc(splits, func(a, b split) int { return a.small.size() - b.small.size() })
	return splits
}

func (all subsets) whole() subset { return subset(len(all.canonical) - 1) }

// tile returns the first tile of s.
func (all subsets) tile(s subset) int { return all.tiles[bits.TrailingZeros8(uint8(s))] }

// tilesOf returns the tiles of s, and then zeros.
func (all subsets) tilesOf(s subset) (tiles [MaxTiles]uint16) {
	for i := 0; s != 0; i, s = i+1, s&(s-1) {
		tiles[i] = uint16(all.tile(s))
	}
	return tiles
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

// tables holds, for the subsets of one puzzle, the values that take all their tiles.
type tables struct {
	subsets
	arithmetic
	values [][]int // ascending; filled on demand
}

func newTables(tiles []int, m arithmetic) *tables {
	return &tables{newSubsets(tiles), m, make([][]int, 1<<len(tiles))}
}

// largestTable is the size of the largest subsets worth tabulating in a search
// of that many tiles. Larger ones are cheaper to search from the top down.
func largestTable(tiles int) int { return (tiles + 3) / 2 }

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
	for _, parts := range t.splits[s] {
		pairs += len(t.valuesOf(parts.small)) * len(t.valuesOf(parts.large))
	}
	values := make([]int, 0, pairs*len(operators))
	for _, parts := range t.splits[s] {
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
	return slices.Clone(slices.Compact(values)) // which lets go of the spare room
}

// explain returns a term that makes value from all of s, which must be possible.
func (t *tables) explain(s subset, value int) *term {
	for _, parts := range t.splits[s] {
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
