package chiffres

import (
	"slices"
	"strconv"
)

// A term is a tile, or an operator on two terms. It never changes, so terms share their parts.
type term struct {
	value       int
	op          Op
	left, right *term // nil for a tile
}

func (t *term) isTile() bool { return t.left == nil }

// join returns a op b with the larger first, which must be a legal step.
func (m arithmetic) join(a *term, op Op, b *term) *term {
	if a.value < b.value {
		a, b = b, a
	}
	return &term{m.apply(a.value, op, b.value), op, a, b}
}

// steps returns the worked lines of t: nil for a tile.
func (t *term) steps() []Step {
	var room [MaxTiles]Step
	return append([]Step(nil), t.appendSteps(room[:0])...)
}

func (t *term) appendSteps(before []Step) []Step {
	if t.isTile() {
		return before
	}
	a, b := t.left.value, t.right.value
	return append(t.right.appendSteps(t.left.appendSteps(before)), Step{max(a, b), t.op, min(a, b), t.value})
}

// continues reports whether t is a sum and op adds or subtracts, or t is a product and op multiplies or divides.
func (t *term) continues(op Op) bool { return !t.isTile() && t.op.isSum() == op.isSum() }

// tidy regroups a - (b - c) as a - b + c or a + c - b, and other sums and
// products alike, where the new steps are legal too.
func (t *term) tidy(m arithmetic) *term {
	if t.isTile() {
		return t
	}
	left, right := t.left.tidy(m), t.right.tidy(m)
	chain := m.extend(left, t.op, right)
	if chain == nil && t.op.commutes() {
		chain = m.extend(right, t.op, left)
	}
	if chain == nil {
		return &term{t.value, t.op, left, right}
	}
	return chain
}

// extend returns head op tail worked from left to right, or nil if that takes an illegal step.
func (m arithmetic) extend(head *term, op Op, tail *term) *term {
	if head == nil {
		return nil
	}
	if !tail.continues(op) {
		if value := m.apply(head.value, op, tail.value); value != 0 {
			return &term{value, op, head, tail}
		}
		return nil
	}
	inner := tail.op
	if !op.commutes() {
		inner = inner.inverse()
	}
	if chain := m.extend(m.extend(head, op, tail.left), inner, tail.right); chain != nil {
		return chain
	}
	return m.extend(m.extend(head, inner, tail.right), op, tail.left)
}

func (t *term) String() string { return string(t.appendText(make([]byte, 0, 64), false)) }

func (t *term) appendText(text []byte, bracketed bool) []byte {
	switch {
	case t.isTile():
		return strconv.AppendInt(text, int64(t.value), 10)
	case bracketed:
		return append(t.appendText(append(text, '('), false), ')')
	}
	looser := func(part *term) bool { return part.continues(Add) && !t.op.isSum() }
	text = append(t.left.appendText(text, looser(t.left)), ' ', byte(t.op), ' ')
	return t.right.appendText(text, looser(t.right) || t.right.continues(t.op))
}

// terms are the numbers at hand, oldest first.
type terms []*term

func tileTerms(tiles []int) terms {
	hand := make(terms, len(tiles))
	for i, tile := range tiles {
		hand[i] = &term{value: tile}
	}
	return hand
}

// take removes and returns the newest term of that value, or nil.
func (hand *terms) take(value int) *term {
	for i, t := range slices.Backward(*hand) {
		if t.value == value {
			*hand = slices.Delete(*hand, i, i+1)
			return t
		}
	}
	return nil
}

func (hand *terms) takeOrTile(value int) *term {
	if t := hand.take(value); t != nil {
		return t
	}
	return &term{value: value}
}
