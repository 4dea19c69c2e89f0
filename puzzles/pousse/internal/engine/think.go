package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"puzzlebook/internal/yield"
)

// An Aim says what a search is to find out.
type Aim int

const (
	// Play finds a good move. It alone is selective: it looks less far ahead after unlikely moves.
	Play Aim = iota
	// Best finds the best move.
	Best
	// Compare finds the best move, and the worth of the first of the Order too.
	Compare
	// Every finds the worth of every move.
	Every
)

// A Task is a search. Unless its aim is Play, its scores are those of plain minimax at the depth that it reaches.
type Task struct {
	Aim     Aim
	Depth   int           // 0 for MaxDepth
	Time    time.Duration // 0 for no limit
	Workers int           // 0 for one
	Order   []int         // all the moves; of equal ones, the earlier is best. Nil for their usual order
	Known   *Worth        // a proven worth of one move, which need not be sought
}

// A Worth is a move's score, with the line of best play that starts with it.
type Worth struct {
	Score int
	Line  []int
}

// ProofOf returns the worth of a move to which w is the best reply, or nil if w is not proven.
func (w Worth) ProofOf(move int) *Worth {
	score := -later(w.Score, 1)
	if !Proven(w.Score) || !Proven(score) {
		return nil
	}
	return &Worth{score, append([]int{move}, w.Line...)}
}

// An Answer is what a search found.
type Answer struct {
	Worths []Worth // the best first, and then those of any others that the aim asks for
	Depth  int     // to which every move was searched
	Nodes  int     // boards whose moves were looked at, on the first core
}

// Think searches one move deeper at a time, until it reaches a limit, knows
// the answer, or ctx is done. It always looks at least one move ahead.
func (g *Game) Think(ctx context.Context, t Task) Answer {
	t.Depth = min(cmp.Or(t.Depth, MaxDepth), MaxDepth)
	deadline := time.Now().Add(t.Time)
	var answered atomic.Bool
	mustStop := func() bool {
		return yield.Err(ctx) != nil || answered.Load() || t.Time > 0 && time.Now().After(deadline)
	}
	shared := newTable(t.entries(ctx))

	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer answered.Store(true)
	for helper := 1; helper < t.Workers; helper++ {
		s := &searcher{Game: g.clone(), table: shared, selective: t.Aim == Play, mustStop: mustStop}
		helpers.Go(func() { s.deepen(t, helper) })
	}
	s := &searcher{Game: g, table: shared, selective: t.Aim == Play, mustStop: mustStop}
	return s.deepen(t, 0)
}

// entries guesses how many boards the search will store, as a larger table takes longer to clear.
func (t Task) entries(ctx context.Context) int {
	const timeForOne = 2 * time.Microsecond
	length := min(cmp.Or(t.Time, time.Minute), time.Minute)
	if deadline, set := ctx.Deadline(); set {
		length = max(0, min(length, time.Until(deadline)))
	}
	return min(1<<min(2*t.Depth+2, 30), int(length/timeForOne)*max(t.Workers, 1))
}

// A candidate is a move at the root.
type candidate struct {
	Worth
	move   int
	wanted bool // its score is asked for, even if it is not the best
	exact  bool // its score is more than an upper bound
}

func (c candidate) settled() bool { return c.exact && Proven(c.Score) }

func (g *Game) candidates(t Task) []candidate {
	candidates := make([]candidate, 4*g.size)
	for i := range candidates {
		c := candidate{move: i, wanted: t.Aim == Every || t.Aim == Compare && i == 0}
		if t.Order != nil {
			c.move = t.Order[i]
		}
		if t.Known != nil && t.Known.Line[0] == c.move {
			c.Worth, c.exact = *t.Known, true
		}
		candidates[i] = c
	}
	return candidates
}

func (s *searcher) deepen(t Task, helper int) Answer {
	var answer Answer
	candidates := s.candidates(t)
	for depth := 1; depth <= t.Depth; depth++ {
		// Helpers start on different moves, so that each finds in the table what the others did first.
		if helper > 0 {
			rest := candidates[1:]
			turn := helper * len(rest) / t.Workers
			copy(rest, slices.Concat(rest[turn:], rest[:turn]))
		}
		searched := s.searchRoot(candidates, depth)
		// The best move so far is searched first, so the player can use part of a round.
		if s.stopped && (t.Aim != Play || searched == 0) {
			break
		}
		slices.SortStableFunc(candidates[:searched], better)
		answer.Worths = answer.Worths[:0]
		done := true
		for i, c := range candidates[:searched] {
			if i == 0 || c.wanted {
				answer.Worths = append(answer.Worths, c.Worth)
				done = done && c.settled()
			}
		}
		if s.stopped {
			break
		}
		answer.Depth = depth
		if done && !t.mayYetImprove(answer) {
			break
		}
	}
	answer.Nodes = s.nodes
	return answer
}

// mayYetImprove reports whether the best move is a known win that lies past the horizon, so that another could be quicker.
func (t Task) mayYetImprove(a Answer) bool {
	best := a.Worths[0].Score
	return t.Known != nil && best > 0 && Won-best > a.Depth
}

// better sorts by score. A bound comes after an exact score that equals it.
func better(a, b candidate) int {
	if a.Score != b.Score || a.exact == b.exact {
		return b.Score - a.Score
	}
	if a.exact {
		return -1
	}
	return 1
}

// searchRoot scores the candidates in turn, and returns how many it finished.
func (s *searcher) searchRoot(candidates []candidate, depth int) int {
	best := -Won
	for i := range candidates {
		c := &candidates[i]
		if !c.settled() {
			rank, alpha := i, best
			if c.wanted {
				rank, alpha = 0, -Won
			}
			score := s.try(newChoice(c.move, s.glance(c.move, 1)), rank, depth, 0, alpha, Won)
			if s.stopped {
				return i
			}
			c.Score, c.exact = score, score > alpha
			if c.exact {
				c.Line = s.lineAfter(c.move)
			}
		}
		best = max(best, c.Score)
	}
	return len(candidates)
}

func (s *searcher) lineAfter(move int) []int {
	line := append(make([]int, 0, 1+s.lengths[1]), move)
	for _, next := range s.best[1][:s.lengths[1]] {
		line = append(line, int(next))
	}
	return line
}
