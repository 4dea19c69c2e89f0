package chiffres

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/yield"
)

// Solutions returns every distinct way to make the target exactly, those with
// the fewest tiles first. Reordering or regrouping a sum or a product, or
// swapping equal tiles, makes no new way. A needless step, such as × 1, does.
//
// Eight tiles can have millions, at about 500 bytes each. [Puzzle.CountSolutions]
// and [Puzzle.EachSolution] need far less memory.
func (p Puzzle) Solutions() ([]Solution, error) {
	solutions := []Solution{}
	err := p.EachSolution(context.Background(), func(s Solution) error {
		solutions = append(solutions, s)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return solutions, nil
}

// CountSolutions returns how many [Puzzle.Solutions] there are, without making them.
func (p Puzzle) CountSolutions(ctx context.Context) (int, error) {
	if err := p.check(); err != nil {
		return 0, err
	}
	l, count := newLister(ctx, p), 0
	for size := 1; size <= len(p.Tiles); size++ {
		for _, tiles := range l.ofSize[size] {
			l.eachWay(goal{tiles, p.Target}, func(way) { count++ })
		}
	}
	if err := l.ctx.Err(); err != nil {
		return 0, err
	}
	return count, nil
}

// EachSolution passes the [Puzzle.Solutions] to visit one at a time, in the same order. It stops at the first error.
func (p Puzzle) EachSolution(ctx context.Context, visit func(Solution) error) error {
	if err := p.check(); err != nil {
		return err
	}
	if visit == nil {
		return illegal("there is no function to pass the solutions to")
	}
	p = p.clone()
	l := newLister(ctx, p)
	for size := 1; size <= len(p.Tiles); size++ {
		piles := l.pileUp(size, p.Target)
		for _, key := range slices.SortedFunc(maps.Keys(piles), pileKey.compare) {
			for _, r := range l.sortByText(piles[key]) {
				if err := yield.Err(l.ctx); err != nil {
					return err
				}
				if err := visit(newSolution(p, l.termOf(r.rpn))); err != nil {
					return err
				}
			}
		}
	}
	return l.ctx.Err()
}

// Solutions with as many tiles are ordered by the length of their text, and then
// by the text. They wait in piles as rpns, and are spelled out a pile at a time.
type pileKey struct {
	length int
	start  [4]byte
}

func (k pileKey) compare(other pileKey) int {
	return cmp.Or(k.length-other.length, bytes.Compare(k.start[:], other.start[:]))
}

func (l *lister) pileUp(size, target int) map[pileKey][]rpn {
	piles := map[pileKey][]rpn{}
	var text []byte
	for _, tiles := range l.ofSize[size] {
		l.eachWay(goal{tiles, target}, func(w way) {
			text = l.termOf(w.rpn).appendText(text[:0], false)
			key := pileKey{length: len(text)}
			copy(key.start[:], text)
			piles[key] = append(piles[key], w.rpn)
		})
	}
	return piles
}

type spelledRPN struct {
	rpn
	text string
}

func (l *lister) sortByText(pile []rpn) []spelledRPN {
	spelled := make([]spelledRPN, len(pile))
	for i, r := range pile {
		spelled[i] = spelledRPN{r, l.termOf(r).String()}
	}
	slices.SortFunc(spelled, func(a, b spelledRPN) int { return strings.Compare(a.text, b.text) })
	return spelled
}
