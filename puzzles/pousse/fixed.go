package pousse

import (
	"context"
	"math/bits"
	"slices"

	"puzzlebook/internal/yield"
)

// This is the search behind a depth alone: plain alpha-beta, with a rule of
// thumb for the boards. Seeded games and lessons depend on each of its moves,
// so it must not be improved. The stronger search is in internal/engine.

const (
	maxDepth = 64
	won      = 1 << 28        // the score of a win, less one for each move until then
	decided  = won - maxDepth // scores this large are wins
)

func (p Search) chooseByDepth(ctx context.Context, g *Game) Move {
	s := newSearcher(ctx, g, p)
	for depth := 1; depth <= min(p.Depth, maxDepth) && !s.stopped; depth++ {
		if score := s.search(depth, 0, -won, won); max(score, -score) >= decided {
			break
		}
	}
	return s.moves[s.choice]
}

type searcher struct {
	ctx     context.Context
	game    *Game
	board   board
	weights weights
	moves   []Move
	order   [2][]uint8       // each player's moves, those that lately caused cut-offs first
	path    [maxDepth]uint64 // the keys of the boards on the way to this one
	best    []uint8          // by key: the move that was best there before, plus one
	choice  uint8
	nodes   int
	stopped bool
}

func newSearcher(ctx context.Context, g *Game, p Search) *searcher {
	s := &searcher{ctx: ctx, game: g, board: g.board, weights: newWeights(g.board.size), moves: g.LegalMoves()}
	s.best = make([]uint8, 1<<min(3*min(p.Depth, maxDepth), 20))
	for _, move := range g.shuffledMoves(p.Seed) {
		s.order[0] = append(s.order[0], uint8(move))
	}
	s.order[1] = slices.Clone(s.order[0])
	return s
}

// search scores the board for the player to move, ply moves on from the game.
func (s *searcher) search(depth, ply, alpha, beta int) int {
	s.nodes++
	if s.nodes%64 == 0 {
		s.stopped = yield.Err(s.ctx) != nil
	}
	mover := (s.game.mover() + ply) % 2
	best := &s.best[s.board.key(mover)&uint64(len(s.best)-1)]
	if ply == 0 && depth > 1 {
		*best = s.choice + 1 // the first move is searched in full, so a search cut short loses nothing
	}
	var buffer [4 * MaxSize]uint8
	order := buffer[:copy(buffer[:], s.order[mover])]
	if *best > 0 {
		toFront(order, *best-1)
	}
	for i, index := range order {
		move := s.moves[index]
		before := s.board.push(move, mover)
		score := s.score(mover, depth, ply, alpha, beta, i == 0)
		s.board.undo(move, before)
		if s.stopped {
			return 0
		}
		if score <= alpha {
			continue
		}
		alpha, *best = score, index+1
		if ply == 0 {
			s.choice = index
		}
		if alpha >= beta {
			toFront(s.order[mover], index)
			break
		}
	}
	return alpha
}

// score judges the move just made, for the player who made it.
func (s *searcher) score(mover, depth, ply, alpha, beta int, first bool) int {
	value, lead := s.weights.judge(&s.board, mover)
	s.path[ply] = s.board.key(mover)
	switch {
	case lead > 0:
		return won - ply - 1
	case lead < 0, s.repeats(ply):
		return -won + ply + 1
	case depth == 1:
		return value
	}
	if !first && beta-alpha > 1 {
		// Most moves are worse than the first, which a narrow window shows cheaply.
		if score := -s.search(depth-1, ply+1, -alpha-1, -alpha); score <= alpha || s.stopped {
			return score
		}
	}
	return -s.search(depth-1, ply+1, -beta, -alpha)
}

func (s *searcher) repeats(ply int) bool {
	return slices.Contains(s.path[:ply], s.path[ply]) || s.game.made[s.path[ply]] > 0
}

func toFront(order []uint8, index uint8) {
	copy(order[1:], order[:slices.Index(order, index)])
	order[0] = index
}

// weights hold what a marker is worth in each line. Inner ones are harder to push off.
type weights [2 * MaxSize]int

func newWeights(size int) (w weights) {
	for i := range size {
		w[i] = size + 2
		if i > 0 && i < size-1 {
			w[i] += 2
		}
		w[size+i] = w[i]
	}
	return w
}

// judge returns how good a board looks for a player, and that player's lead in
// straights. A line is worth its markers' weights, plus the square of their count.
func (w *weights) judge(b *board, player int) (value, lead int) {
	for i, l := range b.lines[:2*b.size] {
		mine, theirs := bits.OnesCount32(l[player]), bits.OnesCount32(l[1-player])
		value += (mine - theirs) * (w[i] + mine + theirs)
		if mine == b.size {
			lead++
		} else if theirs == b.size {
			lead--
		}
	}
	return value, lead
}
