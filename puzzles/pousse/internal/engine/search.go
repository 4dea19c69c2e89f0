// Package engine is the search behind Pousse's timed player and its analysis.
//
// It is alpha-beta search in its usual modern form: iterative deepening,
// principal variation search, a transposition table, and for the player late
// move reductions. Further cores run the same search and fill the same table
// (lazy SMP). Boards are estimated by [Weights], which ../tune learns.
//
// The repetition rule makes a board's worth depend on how it arose, which
// tables usually get wrong (the graph history interaction problem). But the
// count of markers never falls, so only the boards since the last added marker
// can recur. An entry carries a hash of that set, its past. After L1 T3 R2 and
// after R2 T3 L1 the board is the same and the past is empty, so one score
// serves both. Two orders of pushes into full lines have different pasts: they
// share the best move, the player lets them share an estimate, and they never
// share a proof.
//
// A proven score arises only from the end of a game or from other proven
// scores, and no move is ever left out. So a reduction or a shared estimate can
// delay a proof, but cannot make one up.
package engine

// A score is an estimate, in hundredths of the log-odds of winning, or else is
// proven: Won less the number of moves to a win, or the negative of that for a loss.
const (
	Won         = 10_000
	MaxEstimate = 9_000
)

// MaxDepth is the most moves that a search looks ahead.
const MaxDepth = 64

// Proven reports whether a score is that of a forced win or loss.
func Proven(score int) bool { return max(score, -score) > MaxEstimate }

// A searcher is one core's part in a search.
type searcher struct {
	*Game
	table     table
	selective bool
	mustStop  func() bool
	stopped   bool
	nodes     int
	killers   [MaxDepth + 1]int                 // by ply: the last move that refuted a line there
	best      [MaxDepth + 1][MaxDepth + 1]uint8 // by ply: the best line from there
	lengths   [MaxDepth + 1]int                 // of those lines
}

// search scores the board for the player to move, ply moves on from the root.
// A result outside alpha and beta is only a bound.
func (s *searcher) search(depth, ply, alpha, beta int) int {
	s.nodes++
	if s.nodes%256 == 0 {
		s.stopped = s.mustStop()
	}
	if depth == 1 {
		return s.lastMove(ply, beta)
	}
	known, found := s.table.load(s.key())
	known.score = later(known.score, ply)
	// A wide window wants the best line too, which the table does not hold.
	if found && beta-alpha == 1 && s.trusts(known, depth) && known.settles(alpha, beta) {
		return known.score
	}
	var room [maxMoves]choice
	choices := s.choices(room[:4*s.size], ply)
	if found {
		choices[known.move] = choices[known.move].first()
	}
	result := entry{past: uint32(s.last().past), score: -Won, depth: depth, bounds: atMost}
	for rank := range choices {
		next := takeBest(choices[rank:])
		score := s.try(next, rank, depth, ply, alpha, beta)
		if s.stopped {
			return 0
		}
		if score > result.score {
			result.score, result.move = score, next.move()
		}
		if score >= beta {
			result.bounds = atLeast
			break
		}
		if score > alpha {
			alpha, result.bounds = score, atLeast|atMost
			s.extendLine(ply, next.move())
		}
	}
	score := result.score
	result.score = later(score, -ply)
	s.table.store(s.key(), result)
	return score
}

// trusts reports whether an entry's score may stand for a search of this board.
func (s *searcher) trusts(e entry, depth int) bool {
	samePast := e.past == uint32(s.last().past)
	switch {
	case !s.selective:
		return samePast && e.depth == depth
	case Proven(e.score):
		return samePast && (e.depth >= depth || e.settles(-MaxEstimate, MaxEstimate))
	}
	return e.depth >= depth
}

// try scores a move for its maker. rank is the number of moves tried before it.
func (s *searcher) try(c choice, rank, depth, ply, alpha, beta int) int {
	s.lengths[ply+1] = 0
	switch {
	case Proven(c.score()):
		return c.score()
	case s.repeats(c.move()):
		return ply + 1 - Won
	case depth == 1:
		return c.score()
	}
	s.Push(c.move())
	score := s.reply(rank, depth-1, ply+1, alpha, beta)
	s.Undo()
	return score
}

// reply scores the move just made, for its maker. Most moves are worse than the
// first, which a narrow window shows cheaply, and a shallower search more cheaply still.
func (s *searcher) reply(rank, depth, ply, alpha, beta int) int {
	if less := s.reduction(rank, depth); less > 0 {
		if score := -s.search(depth-less, ply, -alpha-1, -alpha); score <= alpha || s.stopped {
			return score
		}
	}
	if rank > 0 && beta-alpha > 1 {
		if score := -s.search(depth, ply, -alpha-1, -alpha); score <= alpha || s.stopped {
			return score
		}
	}
	return -s.search(depth, ply, -beta, -alpha)
}

// reduction returns by how many moves to cut short the search after an unlikely move.
func (s *searcher) reduction(rank, depth int) int {
	switch {
	case !s.selective || rank < 3:
		return 0
	case rank < 8:
		return min(1, depth-1)
	}
	return min(2, depth-1)
}

// lastMove is search at depth 1, where most of the time goes. It makes no move, and needs no table.
func (s *searcher) lastMove(ply, beta int) int {
	best, move, moves := -Won, s.killers[ply], 4*s.size
	for range moves {
		score := s.glance(move, ply+1)
		if score > best && !Proven(score) && s.repeats(move) {
			score = ply + 1 - Won
		}
		if score > best {
			best, s.killers[ply] = score, move
		}
		if best >= beta {
			break
		}
		move++
		if move == moves {
			move = 0
		}
	}
	s.best[ply][0], s.lengths[ply] = uint8(s.killers[ply]), 1
	return best
}

// extendLine makes the best line at ply of a move and the best line after it.
func (s *searcher) extendLine(ply, move int) {
	s.best[ply][0] = uint8(move)
	s.lengths[ply] = 1 + copy(s.best[ply][1:], s.best[ply+1][:s.lengths[ply+1]])
}

// A choice packs a move under its score at a glance, so that the greater choice is to be tried sooner.
type choice int32

func newChoice(move, score int) choice { return choice((score+Won)<<8 | move) }

func (c choice) move() int     { return int(c & 0xff) }
func (c choice) score() int    { return int(c>>8&0xffff) - Won }
func (c choice) first() choice { return c | 1<<24 }

func (s *searcher) choices(choices []choice, ply int) []choice {
	for move := range choices {
		choices[move] = newChoice(move, s.glance(move, ply+1))
	}
	return choices
}

// takeBest returns the greatest choice, and leaves the others in choices[1:]. A search seldom needs them all sorted.
func takeBest(choices []choice) choice {
	best := choices[0]
	for i, c := range choices[1:] {
		best, choices[i+1] = max(best, c), min(best, c)
	}
	return best
}
