package chiffres

import (
	"cmp"
	"context"
	"slices"
	"strconv"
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
	var solutions []Solution
	for size := 1; size <= len(p.Tiles); size++ {
		for _, tiles := range l.ofSize(size) {
			for _, w := range l.waysTo(goal{tiles, p.Target}) {
				solutions = append(solutions, newSolution(p, w.tidy(l.arithmetic)))
			}
		}
	}
	if err := l.ctx.Err(); err != nil {
		return nil, err
	}
	slices.SortFunc(solutions, func(a, b Solution) int {
		return cmp.Or(len(a.Steps)-len(b.Steps), len(a.expression)-len(b.expression), strings.Compare(a.expression, b.expression))
	})
	return solutions, nil
}

// A goal is a value to be made from all of some tiles.
type goal struct {
	tiles subset
	value int
}

// A way is a term, with a key that is equal for the terms that count as the same.
type way struct {
	*term
	key string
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
		return []way{{&term{value: g.value}, strconv.Itoa(g.value)}}
	}
	if ways, found := l.ways[g]; found || l.ctx.Err() != nil {
		return ways
	}
	var ways []way
	for _, parts := range l.splitsOf(g.tiles) {
		for _, known := range l.valuesOf(parts.small) {
			for _, r := range roles {
				partner := r.partners(known, span{g.value, g.value})
				if partner.isEmpty() || r.apply(l.arithmetic, known, partner.low) != g.value {
					continue
				}
				for _, b := range l.waysTo(goal{parts.large, partner.low}) {
					for _, a := range l.waysTo(goal{parts.small, known}) {
						ways = append(ways, r.join(g.value, a, b))
					}
				}
			}
		}
	}
	if len(ways) > 0 {
		slices.SortStableFunc(ways, func(a, b way) int { return strings.Compare(a.key, b.key) })
		ways = slices.Clone(slices.CompactFunc(ways, func(a, b way) bool { return a.key == b.key }))
		l.ways[g] = ways
	}
	return ways
}

func (r role) join(value int, known, partner way) way {
	left, right := partner.term, known.term
	if r.first || left.value < right.value {
		left, right = right, left
	}
	t := &term{value, r.op, left, right}
	return way{t, t.key()}
}

// key writes a sum as its signed terms in sorted order, and a product alike.
func (t *term) key() string {
	if t.isTile() {
		return strconv.Itoa(t.value)
	}
	signs := [2]string{"*", "/"}
	if t.op.isSum() {
		signs = [2]string{"+", "-"}
	}
	operands := t.appendOperands(make([]string, 0, MaxTiles), t.op, signs)
	slices.Sort(operands)
	return "(" + strings.Join(operands, "") + ")"
}

func (t *term) appendOperands(operands []string, op Op, signs [2]string) []string {
	if !t.continues(op) {
		return append(operands, signs[0]+t.key())
	}
	operands = t.left.appendOperands(operands, op, signs)
	if !t.op.commutes() {
		signs[0], signs[1] = signs[1], signs[0]
	}
	return t.right.appendOperands(operands, op, signs)
}
