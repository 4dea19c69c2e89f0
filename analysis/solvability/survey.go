// Package solvability asks which Chiffres puzzles can be solved. Every answer is exact: it covers
// each set of tiles and each target. Only [BySolutions], which is slower, may take a sample.
//
// A share can be taken in two ways, and is always labelled. Per set, each
// distinct set of tiles counts once. Weighted, a set counts by the chance of
// drawing it: 1 2 3 4 5 6 is drawn 64 times as often as 1 1 2 2 3 3.
//
// [ByTarget] and its kin each sweep a pool for one study. A [Survey] sweeps
// once for all of them, and takes your own sets too.
package solvability

import (
	"puzzlebook/analysis/sweep"
	"puzzlebook/puzzles/chiffres"
)

// A Share is some of a study's puzzles, a puzzle being a set and a target.
type Share struct {
	Puzzles  int
	PerSet   float64 // as a fraction of 1, each distinct set counting once
	Weighted float64 // as a fraction of 1, by the chance of the draw
}

// A Scope says which puzzles a study covers.
type Scope struct {
	Rules    chiffres.Rules
	OwnSets  bool // the sets were listed, not drawn from the pool
	Sets     int  // distinct sets of tiles
	Draws    int  // equally likely draws; with OwnSets, the length of the list
	Solvable Share
}

// Puzzles returns the number of sets times the number of targets.
func (s Scope) Puzzles() int { return s.Sets * s.width() }

// width is the number of targets.
func (s Scope) width() int { return s.Rules.MaxTarget - s.Rules.MinTarget + 1 }

// share divides a count by all the puzzles.
func (s Scope) share(c count) Share {
	return c.of(count{s.Puzzles(), s.Draws * s.width()})
}

func (s Scope) unsolvable() Share {
	return Share{s.Puzzles() - s.Solvable.Puzzles, 1 - s.Solvable.PerSet, 1 - s.Solvable.Weighted}
}

// A Survey holds a sweep's results, from which each study follows at once.
type Survey struct {
	Scope

	sets      []Set
	targets   []count // the sets that make each target, from the lowest
	needing   []count // the puzzles by the fewest tiles that solve them
	distances []count // the unsolvable puzzles by distance
}

// Sweep surveys every set that the rules can deal.
func Sweep(rules chiffres.Rules, options ...sweep.Option) (*Survey, error) {
	return sweepPool(rules, withDistances, options)
}

// SweepSets surveys your own sets, which may differ in size and hold any
// tiles. The rules give the targets and the cap. A set that is listed twice
// counts once per set, and twice when weighted.
func SweepSets(rules chiffres.Rules, sets [][]int, options ...sweep.Option) (*Survey, error) {
	rules, err := rules.Resolve()
	if err != nil {
		return nil, err
	}
	distinct, err := listedSets(sets)
	if err != nil {
		return nil, err
	}
	return survey(newScope(rules, distinct, true), distinct, withDistances, options)
}

func sweepPool(rules chiffres.Rules, d depth, options []sweep.Option) (*Survey, error) {
	scope, sets, err := poolScope(rules)
	if err != nil {
		return nil, err
	}
	return survey(scope, sets, d, options)
}

func poolScope(rules chiffres.Rules) (Scope, []Set, error) {
	rules, err := rules.Resolve()
	if err != nil {
		return Scope{}, nil, err
	}
	sets, err := poolSets(rules)
	return newScope(rules, sets, false), sets, err
}

func newScope(rules chiffres.Rules, sets []Set, own bool) Scope {
	s := Scope{Rules: rules, OwnSets: own, Sets: len(sets)}
	for _, set := range sets {
		s.Draws += set.Draws
	}
	return s
}

// study sweeps a pool for one study.
func study[T any](rules chiffres.Rules, d depth, options []sweep.Option, view func(*Survey) *T) (*T, error) {
	s, err := sweepPool(rules, d, options)
	if err != nil {
		return nil, err
	}
	return view(s), nil
}

// String says what was swept, and how much of it can be solved.
func (s *Survey) String() string { return s.describe() + ".\n" + s.overall() }
