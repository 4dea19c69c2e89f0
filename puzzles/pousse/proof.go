package pousse

import (
	"context"
	"slices"

	"puzzlebook/internal/yield"
)

// A prover settles what a tablebase leaves open, by searching under the repetition rule.
//
// The count of markers never falls, so a position can recur only until the next
// marker is added. A position that was just given one is fresh: its worth does
// not depend on how it arose, and so it can be remembered.
type prover struct {
	ctx       context.Context
	tablebase *tablebase
	known     map[uint32]bounds // of fresh positions, by index and by who attacks
	path      []visit           // the game so far, and then the line being tried
	progress  func(nodes int)
	nodes     int
	err       error // once set, a win may be missed, but none is made up
}

// bounds bracket the number of moves in which the attacker wins. A zero is no bound.
type bounds struct{ notWithin, within uint8 }

type visit struct {
	position
	index   uint32
	verdict verdict
}

func (p *prover) visit(next position) visit {
	index := p.tablebase.index(next)
	return visit{next, index, p.tablebase.verdicts[index]}
}

// recall compares a position with those on the path that have its shape. It is
// a repeat if its maker made it before. The tablebase is sure of it unless the game
// has been as near to an end before, in which case the way to win may be barred.
func (p *prover) recall(next visit) (fresh, repeat, sure bool) {
	fresh, sure = true, next.verdict != open
	for i := len(p.path) - 1; i >= 0 && p.path[i].occupied() == next.occupied(); i-- {
		earlier := p.path[i]
		fresh = false
		repeat = repeat || earlier.position == next.position && (len(p.path)-i)%2 == 0
		sure = sure && earlier.verdict.distance() > next.verdict.distance()
	}
	return fresh, repeat, sure
}

// wins reports whether, once next is made, the attacker wins within so many more
// moves. attacking says whether the attacker is then the player to move.
func (p *prover) wins(next visit, attacking bool, moves int) bool {
	fresh, repeat, sure := p.recall(next)
	switch {
	case repeat:
		return attacking
	case sure:
		return (next.verdict > open) == attacking && next.verdict.distance() <= moves
	case moves == 0:
		return false
	case !fresh:
		return p.expand(next, attacking, moves)
	}
	key := 2 * next.index
	if attacking {
		key++
	}
	b := p.known[key]
	if proven := b.within > 0 && int(b.within) <= moves; proven || moves <= int(b.notWithin) {
		return proven
	}
	won := p.expand(next, attacking, moves)
	switch {
	case p.err != nil:
		return false
	case won:
		b.within = uint8(moves)
	default:
		b.notWithin = uint8(moves)
	}
	p.known[key] = b
	return won
}

// expand looks for one winning move of the attacker's, or one escape of the defender's.
func (p *prover) expand(at visit, attacking bool, moves int) bool {
	p.nodes++
	if p.nodes%4096 == 0 && p.err == nil {
		p.err = yield.Err(p.ctx)
		p.progress(p.nodes)
	}
	if p.err != nil {
		return false
	}
	p.path = append(p.path, at)
	found := false
	for i := 0; i < len(p.tablebase.lanes) && !found; i++ {
		found = p.wins(p.visit(at.after(&p.tablebase.lanes[i])), !attacking, moves-1) == attacking
	}
	p.path = p.path[:len(p.path)-1]
	return found == attacking
}

// choose returns the lane of the first move that is proven to win soonest, or
// else of one that is not proven to lose, or else of the slowest to lose.
func (p *prover) choose(horizon int) int {
	now := p.path[len(p.path)-1]
	nexts := make([]visit, len(p.tablebase.lanes))
	for i := range nexts {
		nexts[i] = p.visit(now.after(&p.tablebase.lanes[i]))
	}
	for moves := 0; moves < horizon; moves += 2 {
		for i, next := range nexts {
			if p.wins(next, false, moves) {
				return i
			}
		}
	}
	holding := nexts
	for moves := 0; moves < horizon && len(holding) > 1; moves++ {
		left := slices.DeleteFunc(slices.Clone(holding), func(next visit) bool { return p.wins(next, true, moves) })
		if len(left) == 0 {
			break
		}
		holding = left
	}
	// The tablebase sees past the horizon.
	best := slices.MaxFunc(holding, func(a, b visit) int { return int(a.verdict.forMaker()) - int(b.verdict.forMaker()) })
	return slices.Index(nexts, best)
}
