package chiffres

import (
	"context"
	"math/bits"
	"slices"

	"puzzlebook/internal/splitmix"
)

// largestRemembered is the most tiles whose ways a lister keeps. Those of more are many, and are seldom asked for twice.
const largestRemembered = 5

// A goal is a value to be made from all of some tiles.
type goal struct {
	tiles subset
	value int
}

// An rpn is an expression in reverse Polish notation, four bits to a symbol. A
// tile is its place from 1, and an operator is its place after MaxTiles: 0x129 adds the first two tiles.
type rpn uint64

func (r rpn) with(op Op, right rpn) rpn {
	width := (bits.Len64(uint64(right)) + 3) / 4 * 4
	return (r<<width|right)<<4 | rpn(MaxTiles+1+slices.Index(operators[:], op))
}

// lastOp returns the operator of the last step, or 0 for a tile.
func (r rpn) lastOp() Op {
	if r&15 <= MaxTiles {
		return 0
	}
	return operators[r&15-MaxTiles-1]
}

// A way is an rpn with its fingerprint, less what the rpn tells.
type way struct {
	rpn
	plus, less uint64
}

func (w way) fingerprint() fingerprint { return fingerprint{w.lastOp().isSum(), w.plus, w.less} }

// A fingerprint is equal for the expressions that count as the same. It adds up
// hashes of what a sum adds and of what it takes away, or of a product's factors
// and divisors, so that their order is lost. That of a tile is zero.
type fingerprint struct {
	isSum      bool
	plus, less uint64
}

// within returns an expression's part in the fingerprint of a step that takes it.
func (f fingerprint) within(op Op, value int) fingerprint {
	if f.plus != 0 && f.isSum == op.isSum() {
		return f
	}
	hash := splitmix.Source(f.plus)
	hash.Stir(int(f.less), value)
	return fingerprint{op.isSum(), hash.Next(), 0}
}

// hash has 64 bits. Among the most solutions known, 2.3 million, two share one with a chance of 1 in 7 million.
func (f fingerprint) hash() uint64 {
	if f.isSum {
		f.less++
	}
	return splitmix.Mix(f.plus) + f.less
}

// A lister finds the ways to a goal by working back from it: for each value of
// the smaller side of a split, it asks for the one value that the other side must make.
type lister struct {
	*tables
	ctx  context.Context
	ways map[goal][]way // only for goals that have some

	// A goal asks only for goals of fewer tiles, so those of one size can share their room.
	seen  [MaxTiles + 1]hashSet
	lists [MaxTiles + 1][]way
}

func newLister(ctx context.Context, p Puzzle) *lister {
	return &lister{tables: newTables(p.Tiles, p.Rules.arithmetic()), ctx: orBackground(ctx), ways: map[goal][]way{}}
}

// waysTo returns a list that, for a large goal, lasts only until the next of that size is asked for.
func (l *lister) waysTo(g goal) []way {
	size := g.tiles.size()
	if size <= largestTable(len(l.tiles)) && len(span{g.value, g.value}.of(l.valuesOf(g.tiles))) == 0 {
		return nil
	}
	if ways, found := l.ways[g]; found {
		return ways
	}
	ways := l.lists[size][:0]
	l.eachWay(g, func(w way) { ways = append(ways, w) })
	l.lists[size] = ways
	if size <= largestRemembered && len(ways) > 0 {
		ways = slices.Clone(ways)
		l.ways[g] = ways
	}
	return ways
}

// eachWay passes on the first way that it finds with each fingerprint.
func (l *lister) eachWay(g goal, found func(way)) {
	if g.tiles.size() == 1 && l.tile(g.tiles) == g.value {
		found(way{rpn: rpn(bits.Len8(uint8(g.tiles)))})
	}
	if l.ctx.Err() != nil {
		return
	}
	seen := &l.seen[g.tiles.size()]
	seen.empty()
	for _, parts := range l.splits[g.tiles] {
		for _, known := range l.valuesOf(parts.small) {
			for _, r := range roles {
				partner := r.partners(known, span{g.value, g.value})
				if partner.isEmpty() || r.apply(l.arithmetic, known, partner.low) != g.value {
					continue
				}
				left := side{partner.low, l.waysTo(goal{parts.large, partner.low})}
				if len(left.ways) == 0 {
					continue
				}
				right := side{known, l.waysTo(goal{parts.small, known})}
				if r.first || left.value < right.value {
					left, right = right, left
				}
				joinSides(left, r.op, right, seen, found)
			}
		}
	}
}

// A side is the ways to make one of a step's two numbers.
type side struct {
	value int
	ways  []way
}

func joinSides(left side, op Op, right side, seen *hashSet, found func(way)) {
	for _, a := range left.ways {
		first := a.fingerprint().within(op, left.value)
		for _, b := range right.ways {
			second := b.fingerprint().within(op, right.value)
			if !op.commutes() {
				second.plus, second.less = second.less, second.plus
			}
			f := fingerprint{op.isSum(), first.plus + second.plus, first.less + second.less}
			isNew := seen.add(f.hash())
			if isNew {
				found(way{a.with(op, b.rpn), f.plus, f.less})
			}
		}
	}
}

// termOf returns an rpn's expression, tidied.
func (l *lister) termOf(r rpn) *term {
	var read func() *term // from the end
	read = func() *term {
		symbol := r & 15
		r >>= 4
		if symbol <= MaxTiles {
			return &term{value: l.tiles[symbol-1]}
		}
		op, right := symbol.lastOp(), read()
		left := read()
		return &term{l.apply(left.value, op, right.value), op, left, right}
	}
	return read().tidy(l.arithmetic)
}

// A hashSet holds 64-bit hashes by open addressing, in half the memory of a map.
type hashSet struct {
	slots []uint64 // 0 is a free slot
	count int
}

func (s *hashSet) empty() {
	if s.count > 0 {
		s.slots, s.count = s.slots[:0], 0
	}
}

// add reports whether a hash is new.
func (s *hashSet) add(hash uint64) bool {
	if 4*s.count >= 3*len(s.slots) {
		s.grow()
	}
	hash = max(hash, 1)
	for i := hash; ; i++ {
		switch slot := &s.slots[i&uint64(len(s.slots)-1)]; *slot {
		case hash:
			return false
		case 0:
			*slot = hash
			s.count++
			return true
		}
	}
}

func (s *hashSet) grow() {
	old := s.slots
	s.slots, s.count = make([]uint64, max(2*len(old), 64)), 0
	for _, hash := range old {
		if hash != 0 {
			s.add(hash)
		}
	}
}
