package chiffres

import (
	"context"
	"math"
	"slices"

	"puzzlebook/internal/yield"
)

// Solve returns a way to make the target, or else the nearest value, with the
// fewest tiles. Between a lower and a higher value that are equally near it
// takes the one with fewer tiles, then the lower. The order of the tiles makes
// no difference.
func (p Puzzle) Solve() (Solution, error) { return p.SolveContext(context.Background()) }

// SolveContext is [Puzzle.Solve], but stops with the context's error when it is cancelled.
func (p Puzzle) SolveContext(ctx context.Context) (Solution, error) {
	if err := p.check(); err != nil {
		return Solution{}, err
	}
	return solve(ctx, p.clone())
}

// solve takes tiles of any size, as a game under way has them.
func solve(ctx context.Context, p Puzzle) (Solution, error) {
	s := search{tables: newTables(p.Tiles, p.Rules.arithmetic()), ctx: orBackground(ctx), target: p.Target}
	s.wanted[0] = span{1, math.MaxInt}
	for s.size = 1; s.size <= len(p.Tiles) && s.best.value != s.target; s.size++ {
		s.narrow(0)
		for _, tiles := range s.ofSize[s.size] {
			s.explore(tiles, 0)
		}
	}
	if err := s.ctx.Err(); err != nil {
		return Solution{}, err
	}
	t := s.explain(s.best.tiles, s.best.partner)
	for _, step := range slices.Backward(s.best.path) {
		t = s.join(t, step.op, s.explain(step.tiles, step.known))
	}
	return newSolution(p, t.tidy(s.arithmetic)), nil
}

func orBackground(ctx context.Context) context.Context {
	if ctx == nil {
		return context.Background()
	}
	return ctx
}

// A search works back from the target. It takes a value of a few tiles as one
// side of the last step, and asks which values the other tiles would have to
// make to beat the best so far. Once those tiles are few, a table answers.
type search struct {
	*tables
	ctx    context.Context
	target int
	size   int // how many tiles the answers now sought take

	path   [MaxTiles]openStep // the last step first
	wanted [MaxTiles]span     // wanted[d] holds each partner for path[:d] that could beat the best
	best   answer
}

// An openStep has one side known, and waits for its partner.
type openStep struct {
	role
	known int
	tiles subset // those that make known
}

// An answer is a path, closed by a partner that is made from tiles.
type answer struct {
	value, size int
	path        []openStep
	partner     int
	tiles       subset
}

// explore tries the values of tiles as the partner for path[:depth].
func (s *search) explore(tiles subset, depth int) {
	if tiles.size() <= largestTable(s.size) && (depth > 0 || tiles.size() == 1) {
		for _, partner := range s.wanted[depth].of(s.valuesOf(tiles)) {
			s.try(tiles, partner, depth)
		}
		return
	}
	if yield.Err(s.ctx) != nil {
		return
	}
	for _, parts := range s.splits[tiles] {
		for _, known := range s.valuesOf(parts.small) {
			for _, r := range roles {
				if s.wanted[depth].isEmpty() {
					return
				}
				if s.wanted[depth+1] = r.partners(known, s.wanted[depth]); !s.wanted[depth+1].isEmpty() {
					s.path[depth] = openStep{r, known, parts.small}
					s.explore(parts.large, depth+1)
				}
			}
		}
	}
}

// try works the path forwards from partner, and keeps the result if it is legal and the best so far.
func (s *search) try(tiles subset, partner, depth int) {
	value := partner
	for _, step := range slices.Backward(s.path[:depth]) {
		if value = step.apply(s.arithmetic, step.known, value); value == 0 {
			return
		}
	}
	if value >= s.wanted[0].low && value <= s.wanted[0].high {
		s.best = answer{value, s.size, append(s.best.path[:0], s.path[:depth]...), partner, tiles}
		s.narrow(depth)
	}
}

// narrow cuts wanted[:depth+1] down to what could still beat the best.
func (s *search) narrow(depth int) {
	if s.best.value == 0 {
		return
	}
	gap := distance(s.best.value, s.target)
	low, high := s.target-gap+1, s.target+gap-1
	if s.best.value > s.target && s.best.size == s.size {
		low-- // with as many tiles, the lower value wins a tie
	}
	s.wanted[0] = span{max(low, 1), high}
	for d, step := range s.path[:depth] {
		if s.wanted[d+1] = s.wanted[d]; !s.wanted[d].isEmpty() {
			s.wanted[d+1] = step.partners(step.known, s.wanted[d])
		}
	}
}
