package pousse

import (
	"context"
	"fmt"

	"puzzlebook/internal/yield"
)

// A Verification says what it took to try every defence against a [Perfect] player.
type Verification struct {
	Moves   int // made in all, by both players
	Longest int // the moves in the longest game
}

// String reports the success in a sentence.
func (v Verification) String() string {
	return fmt.Sprintf("The perfect player beat every defence: %d moves were tried, and the longest game had %d.", v.Moves, v.Longest)
}

// Verify makes every first move, and plays the winner's side against every
// series of replies, by the rules of an ordinary [Game]. It fails unless each
// game is won within the moves that its [Opening] promises.
func (p *Perfect) Verify(ctx context.Context, progress Progress) (Verification, error) {
	if err := p.check(); err != nil {
		return Verification{}, err
	}
	v := verifier{ctx: ctx, player: p, game: NewGame(p.size), replies: allMoves(p.size)}
	return v.openings(p.openings, progress)
}

type verifier struct {
	ctx     context.Context
	player  Player
	winner  Token
	game    *Game
	replies []Move
	// The longest game from each fresh position already tried, or 0. Nothing before it can recur.
	seen  map[position]uint8
	moves int
}

func (v *verifier) openings(openings []Opening, progress Progress) (Verification, error) {
	longest := 0
	for i, opening := range openings {
		progress.tell("Trying every defence", i, len(openings))
		if opening.Winner != v.winner {
			v.winner, v.seen = opening.Winner, map[position]uint8{}
		}
		length, err := v.try(opening.Move)
		if err != nil {
			return Verification{}, err
		}
		if length > opening.Within {
			return Verification{}, fmt.Errorf("a game that opens with %v lasts %d moves, not %d", opening.Move, length, opening.Within)
		}
		longest = max(longest, length)
	}
	return Verification{v.moves, longest}, nil
}

// try returns the length of the longest game that goes on with a move, that move included.
func (v *verifier) try(move Move) (int, error) {
	g := v.game
	before := g.board.position(0).occupied()
	g.push(move)
	defer g.undo()
	v.moves++
	if v.moves%4096 == 0 && yield.Err(v.ctx) != nil {
		return 0, v.ctx.Err()
	}
	switch {
	case g.winner == v.winner:
		return 1, nil
	case g.Over():
		return 0, fmt.Errorf("%v loses the game %s", v.winner, g.Text())
	case g.Turn() == v.winner:
		answer, err := v.player.Choose(v.ctx, g)
		if err != nil {
			return 0, err
		}
		length, err := v.try(answer)
		return 1 + length, err
	}
	at := g.board.position(0)
	fresh := at.occupied() != before
	if fresh && v.seen[at] > 0 {
		return int(v.seen[at]), nil
	}
	longest := 0
	for _, reply := range v.replies {
		length, err := v.try(reply)
		if err != nil {
			return 0, err
		}
		longest = max(longest, 1+length)
	}
	if fresh {
		v.seen[at] = uint8(longest)
	}
	return longest, nil
}
