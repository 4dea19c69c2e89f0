package solvability

import (
	"context"
	"sync"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/puzzles/chiffres"
)

// A count counts puzzles in both ways. Whole numbers keep it exact in any order of adding.
type count struct{ sets, draws int }

func (c *count) add(other count) { *c = c.plus(other) }

func (c count) plus(other count) count { return count{c.sets + other.sets, c.draws + other.draws} }

func (c count) times(n int) count { return count{c.sets * n, c.draws * n} }

func (c count) of(all count) Share {
	if all.sets == 0 {
		return Share{}
	}
	return Share{c.sets, float64(c.sets) / float64(all.sets), float64(c.draws) / float64(all.draws)}
}

// addAt adds to one of the counts, and makes room for it if need be.
func addAt(counts *[]count, index int, c count) {
	if more := index + 1 - len(*counts); more > 0 {
		*counts = append(*counts, make([]count, more)...)
	}
	(*counts)[index].add(c)
}

// depth says whether a sweep measures distances, which takes the solver.
type depth bool

const (
	withDistances    depth = true
	withoutDistances depth = false
)

// A tally is one worker's part of a survey. There is one for each worker and
// not for each block of sets, as a wide range of targets makes it large.
type tally struct {
	rules                       chiffres.Rules
	targets, needing, distances []count
	everyTarget                 count // still to be added to each of targets
}

func survey(scope Scope, sets []Set, d depth, options []sweep.Option) (*Survey, error) {
	surveyor, err := chiffres.NewSurveyor(scope.Rules)
	if err != nil {
		return nil, err
	}
	ctx := sweep.ContextOf(options)
	var mu sync.Mutex
	var tallies []*tally
	newWorker := func() func(*struct{}, int) error {
		t := &tally{rules: scope.Rules, targets: make([]count, scope.width())}
		mu.Lock()
		defer mu.Unlock()
		tallies = append(tallies, t)
		return func(_ *struct{}, i int) error {
			reach, err := surveyor.Reach(sets[i].Tiles...)
			if err != nil {
				return err
			}
			sets[i].Solvable = reach.Count()
			t.add(reach, sets[i].once())
			if d == withDistances {
				return t.addDistances(ctx, reach, sets[i].once())
			}
			return nil
		}
	}
	_, err = sweep.Fold(len(sets), newWorker, func(*struct{}, struct{}) {}, present.Labelled("Solving every set", options)...)
	if err != nil {
		return nil, err
	}

	s := &Survey{Scope: scope, sets: sets}
	var solvable count
	for _, t := range tallies {
		for i, c := range t.targets {
			c.add(t.everyTarget)
			addAt(&s.targets, i, c)
			solvable.add(c)
		}
		for tiles, c := range t.needing {
			addAt(&s.needing, tiles, c)
		}
		for distance, c := range t.distances {
			addAt(&s.distances, distance, c)
		}
	}
	s.Solvable = s.share(solvable)
	return s, nil
}

func (t *tally) add(reach chiffres.Reach, set count) {
	for tiles := 1; tiles <= len(reach.Tiles); tiles++ {
		addAt(&t.needing, tiles, set.times(reach.CountNeeding(tiles)))
	}
	// Go through the targets made or those missed, whichever are fewer.
	list := reach.Targets
	if 2*reach.Count() > len(t.targets) {
		t.everyTarget.add(set)
		list, set = reach.Missed, set.times(-1)
	}
	for _, target := range list() {
		t.targets[target-t.rules.MinTarget].add(set)
	}
}

// addDistances takes each run of missed targets, and measures to the values on either side of it.
func (t *tally) addDistances(ctx context.Context, reach chiffres.Reach, set count) error {
	for missed := reach.Missed(); len(missed) > 0; {
		length := 1
		for length < len(missed) && missed[length] == missed[0]+length {
			length++
		}
		first, last := missed[0], missed[length-1]
		below, err := t.beside(ctx, reach.Tiles, first, -1)
		if err != nil {
			return err
		}
		above, err := t.beside(ctx, reach.Tiles, last, +1)
		if err != nil {
			return err
		}
		for target := first; target <= last; target++ {
			addAt(&t.distances, min(gap(target, below), gap(target, above)), set)
		}
		missed = missed[length:]
	}
	return nil
}

// beside returns the value next to the end of a run. Where the range ends too,
// only the solver knows. If it answers from the other side, nothing on this side is nearer.
func (t *tally) beside(ctx context.Context, tiles []int, end, direction int) (int, error) {
	if next := end + direction; next >= t.rules.MinTarget && next <= t.rules.MaxTarget {
		return next, nil
	}
	best, err := chiffres.Puzzle{Tiles: tiles, Target: end, Rules: t.rules}.SolveContext(ctx)
	return best.Value, err
}

func gap(a, b int) int { return max(a-b, b-a) }
