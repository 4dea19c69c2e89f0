package chiffres

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// Solutions returns every distinct way to make the target exactly, those with
// the fewest tiles first. Reordering or regrouping a sum or a product, or
// swapping equal tiles, makes no new way. A needless step, such as × 1, does.
func (p Puzzle) Solutions() ([]Solution, error) { return p.SolutionsContext(context.Background()) }

// SolutionsContext is [Puzzle.Solutions], but stops with the context's error when it is cancelled.
func (p Puzzle) SolutionsContext(ctx context.Context) ([]Solution, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	p = p.clone()
	l := lister{newTables(p.Tiles, p.Rules.arithmetic()), orBackground(ctx), map[goal][]way{}}
	var ways []way
	for size := 1; size <= len(p.Tiles); size++ {
		for _, tiles := range l.ofSize[size] {
			ways = append(ways, l.waysTo(goal{tiles, p.Target})...)
		}
	}
	solutions := make([]Solution, len(ways))
	for i := 0; i < len(ways) && l.ctx.Err() == nil; i++ {
		solutions[i] = newSolution(p, ways[i].tidy(l.arithmetic))
	}
	if err := l.ctx.Err(); err != nil {
		return nil, err
	}
	slices.SortFunc(solutions, func(a, b Solution) int {
		if shorter := cmp.Or(len(a.Steps)-len(b.Steps), len(a.expression)-len(b.expression)); shorter != 0 {
			return shorter
		}
		return strings.Compare(a.expression, b.expression)
	})
	return solutions, nil
}

// A goal is a value to be made from all of some tiles.
type goal struct {
	tiles subset
	value int
}

// A way is a term with a fingerprint, which is equal for the terms that count as the same.
type way struct {
	*term
	fingerprint
}

// A fingerprint adds up hashes of what a sum adds and of what it takes away,
// or of a product's factors and divisors, so that their order is lost.
type fingerprint struct {
	isSum      bool
	plus, less uint64
}

// within returns the way's part in the fingerprint of a step that takes it.
func (w way) within(op Op) fingerprint {
	if w.continues(op) {
		return w.fingerprint
	}
	hash := generator(w.plus)
	hash.stir(int(w.less), w.value)
	return fingerprint{op.isSum(), hash.next(), 0}
}

func fingerprintOf(a way, op Op, b way) fingerprint {
	left, right := a.within(op), b.within(op)
	if !op.commutes() {
		right.plus, right.less = right.less, right.plus
	}
	return fingerprint{op.isSum(), left.plus + right.plus, left.less + right.less}
}

type lister struct {
	*tables
	ctx  context.Context
	ways map[goal][]way // only for goals that have some
}

func (l *lister) waysTo(g goal) []way {
	if g.tiles.size() <= largestTable(len(l.tiles)) && len(span{g.value, g.value}.of(l.valuesOf(g.tiles))) == 0 {
		return nil
	}
	if g.tiles.size() == 1 {
		return []way{{term: &term{value: g.value}}}
	}
	if ways, found := l.ways[g]; found || l.ctx.Err() != nil {
		return ways
	}
	var found distinctWays
	for _, parts := range l.splits[g.tiles] {
		for _, known := range l.valuesOf(parts.small) {
			for _, r := range roles {
				partner := r.partners(known, span{g.value, g.value})
				if partner.isEmpty() || r.apply(l.arithmetic, known, partner.low) != g.value {
					continue
				}
				if partners := l.waysTo(goal{parts.large, partner.low}); len(partners) > 0 {
					found.join(g.value, partners, r, l.waysTo(goal{parts.small, known}))
				}
			}
		}
	}
	if len(found.ways) > 0 {
		l.ways[g] = found.ways
	}
	return found.ways
}

type distinctWays struct {
	ways []way
	seen map[fingerprint]bool
}

// join adds the new ways to make value from one of the partners and one of the known.
func (d *distinctWays) join(value int, partners []way, r role, known []way) {
	if d.seen == nil {
		d.seen = map[fingerprint]bool{}
	}
	left, right := partners, known
	if r.first || len(known) > 0 && left[0].value < right[0].value {
		left, right = right, left
	}
	for _, a := range left {
		for _, b := range right {
			if f := fingerprintOf(a, r.op, b); !d.seen[f] {
				d.seen[f] = true
				d.ways = append(d.ways, way{&term{value, r.op, a.term, b.term}, f})
			}
		}
	}
}
