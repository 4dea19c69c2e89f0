package pousse

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
)

const (
	longestProof   = 64 // how many moves Solve looks ahead before it gives up
	nearestHorizon = 13 // how many the player looks ahead at least
)

// Perfect is a solved board, and a Player. As X it wins against every defence,
// from the start or after any first move. As O, or in a game that others have
// played further, it wins if it finds a proof, and else holds out.
type Perfect struct {
	size      int
	tablebase *tablebase
	openings  []Opening

	mu    sync.Mutex
	known map[uint32]bounds
}

// An Opening is a first move, and how the game ends if the winner plays perfectly.
type Opening struct {
	Move   Move
	Winner Token
	Within int // the game lasts at most so many moves, counting both players'
}

// Progress is told how long work is going. total is 0 if it is not known. A nil Progress is told nothing.
type Progress func(stage string, done, total int)

func (p Progress) tell(stage string, done, total int) {
	if p != nil {
		p(stage, done, total)
	}
}

// Solve proves who wins the 3×3 or the 4×4 board after each first move, under the real repetition rule.
func Solve(ctx context.Context, size int, progress Progress) (*Perfect, error) {
	if size < MinSize || size > maxSolvedSize {
		return nil, fmt.Errorf("only boards of size %d and %d can be solved, not %d", MinSize, maxSolvedSize, size)
	}
	a, err := buildTablebase(ctx, size, func(done, total int) { progress.tell("Working back from the end", done, total) })
	if err != nil {
		return nil, err
	}
	p := &Perfect{size: size, tablebase: a, known: map[uint32]bounds{}}
	prover := p.prover(ctx, NewGame(size))
	prover.progress = func(nodes int) { progress.tell("Proving the openings", nodes, 0) }
	for i, move := range allMoves(size) {
		first, length := prover.visit(position{}.after(&a.lanes[i])), 2
		// Games of odd length are tried as wins for X, and the others as wins for O.
		for ; !prover.wins(first, length%2 == 0, length-1); length++ {
			if prover.err != nil {
				return nil, prover.err
			}
			if length == longestProof {
				return nil, fmt.Errorf("no player can force a win within %d moves after %v", length, move)
			}
		}
		p.openings = append(p.openings, Opening{move, O - Token(length%2), length})
	}
	if prover.err != nil {
		return nil, prover.err
	}
	return p, nil
}

// Size returns the side of the solved board.
func (p *Perfect) Size() int {
	if p == nil {
		return 0
	}
	return p.size
}

// Openings returns every first move, with its winner.
func (p *Perfect) Openings() []Opening {
	if p == nil {
		return nil
	}
	return slices.Clone(p.openings)
}

// String says what the player is, without its tables.
func (p *Perfect) String() string { return fmt.Sprintf("the perfect player for %d×%[1]d", p.Size()) }

func (p *Perfect) check() error {
	if p.Size() == 0 {
		return errors.New("there is no perfect player: make one with pousse.Solve")
	}
	return nil
}

// Choose returns the first of the moves that it can prove to win soonest. When
// ctx's deadline passes it answers without a proof; when ctx is cancelled it returns ctx's error.
func (p *Perfect) Choose(ctx context.Context, g *Game) (Move, error) {
	if err := errors.Join(p.check(), g.checkPlayable()); err != nil {
		return Move{}, err
	}
	if g.Size() != p.size {
		return Move{}, fmt.Errorf("%v cannot play on %d×%[2]d", p, g.Size())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	choice := p.prover(ctx, g).choose(p.horizon(g))
	if err := ctx.Err(); errors.Is(err, context.Canceled) {
		return Move{}, err
	}
	return p.openings[choice].Move, nil
}

// horizon returns how far to look: to the end of the longest proof, which is enough to win from the start.
func (p *Perfect) horizon(g *Game) int {
	moves := nearestHorizon
	for _, opening := range p.openings {
		moves = max(moves, opening.Within-len(g.steps))
	}
	return moves
}

// prover returns one whose path is the game since its last new marker.
func (p *Perfect) prover(ctx context.Context, g *Game) *prover {
	prover := &prover{ctx: ctx, tablebase: p.tablebase, known: p.known, progress: func(int) {}}
	earlier := g.board
	for made := len(g.steps); ; made-- {
		at := earlier.position(made % 2)
		if len(prover.path) > 0 && at.occupied() != prover.path[0].occupied() {
			break
		}
		prover.path = append(prover.path, prover.visit(at))
		if made == 0 {
			break
		}
		earlier.undo(g.steps[made-1].move, g.steps[made-1].before)
	}
	slices.Reverse(prover.path)
	return prover
}

// position packs a small board, as a player sees it.
func (b *board) position(player int) (p position) {
	for row, l := range b.lines[:b.size] {
		p.mine |= uint16(l[player]) << (row * b.size)
		p.theirs |= uint16(l[1-player]) << (row * b.size)
	}
	return p
}
