package chiffres

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/internal/literal"
	"puzzlebook/notebooks/check/lesson"
)

const shrinkAdvice = "Each call has to get a shorter list than its caller had: use replace, and never pair a number with itself."

type puzzle struct {
	tiles  []int
	target int
	fewest map[int]int // for each value that the tiles can make
}

// puzzles have up to five tiles, which even a slow solver gets through in a moment.
func puzzles() []puzzle {
	var all []puzzle
	random := caseutil.Seeded()
	for _, tiles := range [][]int{
		{3}, {2, 3}, {7, 2}, {2, 8}, {5, 5}, {2, 3, 7}, {9, 4, 4}, {1, 10, 6},
		{25, 3, 8, 2}, {1, 2, 4, 5}, {3, 7, 50, 100}, {6, 75, 1, 9, 4},
	} {
		fewest := Reach(tiles)
		values := slices.Sorted(maps.Keys(fewest))
		largest := values[len(values)-1]
		for target := 1; target <= 30 && len(tiles) <= 3; target++ {
			all = append(all, puzzle{tiles, target, fewest})
		}
		// The largest value needs every tile.
		targets := []int{largest, largest + 1, tiles[0]}
		for range min(len(values), 60/(len(tiles)*len(tiles))) {
			targets = append(targets, values[random.IntN(len(values))], 1+random.IntN(min(largest, 999)))
		}
		if len(tiles) == 4 {
			targets = append(targets, (tiles[0]+tiles[1])*(tiles[2]+tiles[3]), tiles[0]*tiles[1]+tiles[2]*tiles[3])
		}
		for _, target := range targets {
			all = append(all, puzzle{tiles, target, fewest})
		}
	}
	return all
}

func (p puzzle) trial(name, want string, run func(tiles []int) *lesson.Failure) lesson.Case {
	return lesson.Case{
		Call: literal.Call(name, p.tiles, p.target), Want: want, Endless: shrinkAdvice,
		Run: func() *lesson.Failure { return run(slices.Clone(p.tiles)) },
	}
}

// distance returns how near to the target the tiles can come.
func (p puzzle) distance() int {
	for d := 0; ; d++ {
		if p.fewest[p.target-d] > 0 || p.fewest[p.target+d] > 0 {
			return d
		}
	}
}

// way says how a value is made, with the fewest tiles.
func (p puzzle) way(value int) string {
	if slices.Contains(p.tiles, value) {
		return fmt.Sprintf("%d is itself a tile: look in the list before you take any step.", value)
	}
	return fmt.Sprintf("%d can be made: %s.", value, strings.Join(shortestLines(p.tiles, value), ", then "))
}

func shortestLines(tiles []int, value int) (shortest []string) {
	for _, chosen := range caseutil.FlagSets(len(tiles)) {
		var some []int
		for _, i := range markedIndexes(chosen) {
			some = append(some, tiles[i])
		}
		if worked, solved := Solve(some, value); solved && (shortest == nil || len(worked) < len(shortest)) {
			shortest = worked
		}
	}
	return shortest
}

const (
	tryEverything = " Try every pair and every operator, and give up only after the last."
	cannotBeMade  = " cannot be made from these tiles. Is a tile used twice, or a division not exact?"
)

func solve(f func([]int, int) ([]string, bool)) []lesson.Case {
	var all []lesson.Case
	for _, p := range puzzles() {
		solvable := p.fewest[p.target] > 0
		want := "[], false"
		if solvable {
			want = "the worked lines, true"
		}
		all = append(all, p.trial("solve", want, func(tiles []int) *lesson.Failure {
			worked, solved := f(tiles, p.target)
			failure := &lesson.Failure{Got: literal.Short(worked, solved)}
			if solvable {
				failure.Want = literal.Short(shortestLines(p.tiles, p.target), true) + ", or any other way"
			}
			switch {
			case solved:
				failure.Advice, failure.Picture = replay(p, worked)
			case slices.Contains(p.tiles, p.target):
				failure.Advice = p.way(p.target)
			case solvable:
				failure.Advice = p.way(p.target) + tryEverything
			}
			if failure.Advice == "" {
				return nil
			}
			backwards := slices.Clone(worked)
			slices.Reverse(backwards)
			if fault, _ := replay(p, backwards); solved && fault == "" {
				failure.Advice = "The lines are right but backwards. Put your own step before the lines that the inner call returns."
			}
			return failure
		}))
	}
	return all
}

// replay follows worked lines, and returns what is wrong with them or "".
func replay(p puzzle, worked []string) (fault string, picture func() board.Picture) {
	available, spent := p.tiles, []int{}
	picture = func() board.Picture { return caseutil.Strip(available).Titled("Available at that point") }
	for _, line := range worked {
		var a, b, result int
		var op rune
		_, err := fmt.Sscanf(caseutil.Squeeze(line), "%d %c %d = %d", &a, &op, &b, &result)
		if err != nil || !strings.ContainsRune(operators, op) {
			return literal.Short(line) + ` is not a line such as "7 * 3 = 21". workedLine writes one.`, nil
		}
		if lacking := caseutil.Surplus([]int{a, b}, available); lacking != nil {
			if slices.Contains(spent, lacking[0]) || slices.Contains(available, lacking[0]) {
				return fmt.Sprintf("In %q, the %d is used twice. "+
					"A step takes two different places in the list, and both numbers leave it.", line, lacking[0]), picture
			}
			return fmt.Sprintf("In %q, %d is not a tile and no earlier line made it. "+
				"Return every step, in order.", line, lacking[0]), picture
		}
		right, legal := Combine(a, op, b)
		smallerFirst := a < b && (op == '-' || op == '/')
		switch {
		case !legal:
			return fmt.Sprintf("In %q: %s", line, whyIllegal(a, op, b)), nil
		case result != right || smallerFirst:
			return fmt.Sprintf("%q should be %q.", line, workedLine(a, op, b)), nil
		}
		available, spent = append(caseutil.Surplus(available, []int{a, b}), result), append(spent, a, b)
	}
	if !slices.Contains(available, p.target) {
		return fmt.Sprintf("You returned true, but after your lines %d is not among the numbers.", p.target), picture
	}
	return "", nil
}

func nearest(f func([]int, int) int) []lesson.Case {
	var all []lesson.Case
	for _, p := range puzzles() {
		all = append(all, nearestTrial("nearest", p, f))
	}
	return all
}

func nearestTrial(name string, p puzzle, f func([]int, int) int) lesson.Case {
	best := slices.Compact([]int{p.target - p.distance(), p.target + p.distance()})
	best = slices.DeleteFunc(best, func(value int) bool { return p.fewest[value] == 0 })
	want := literal.Short(best[0])
	if len(best) > 1 {
		want += " or " + literal.Short(best[1])
	}
	return p.trial(name, want, func(tiles []int) *lesson.Failure {
		switch got := f(tiles, p.target); {
		case slices.Contains(best, got):
			return nil
		case got == 0:
			return caseutil.Wrong("0", "0 cannot be made. Start with one of the tiles as your best so far.")
		case p.fewest[got] == 0:
			return caseutil.Wrong(literal.Short(got), literal.Short(got)+cannotBeMade+" Return the value, not its distance.")
		default:
			return caseutil.Wrong(literal.Short(got), p.way(best[0])+" Every number in every list counts, above the target or below it.")
		}
	})
}

func fewestTiles(f func([]int, int) int) []lesson.Case {
	var all []lesson.Case
	for _, p := range puzzles() {
		want := p.fewest[p.target]
		all = append(all, p.trial("fewestTiles", literal.Short(want), func(tiles []int) *lesson.Failure {
			got := f(tiles, p.target)
			switch {
			case got == want:
				return nil
			case want == 0:
				return caseutil.Wrong(literal.Short(got), literal.Short(p.target)+cannotBeMade+" Return 0 when there is no way.")
			case got > want:
				return caseutil.Wrong(literal.Short(got), p.way(p.target)+" The first way that you find may not be the shortest.")
			}
			return caseutil.Wrong(literal.Short(got), p.way(p.target)+" Count tiles: there is one more of them than there are steps. "+
				"An inner call that returns 0 found no way.")
		}))
	}
	return all
}

func nearestUntil(f func([]int, int, func() bool) int) []lesson.Case {
	var all []lesson.Case
	for _, p := range puzzles() {
		t := nearestTrial("nearestUntil", p, func(tiles []int, target int) int { return f(tiles, target, func() bool { return false }) })
		t.Call = literal.Call("nearestUntil", p.tiles, p.target, literal.Name("stop")) + ", where stop never returns true"
		all = append(all, t)
	}
	for _, patience := range []int{0, 1, 20, 500} {
		all = append(all, stopTrial(f, patience))
	}
	return all
}

// stopTrial sets a search that would take hours: there are eight tiles, and the target is beyond their product.
func stopTrial(f func([]int, int, func() bool) int, patience int) lesson.Case {
	const target, ceiling, grace = 999_999_999, 2 * 4 * 6 * 8 * 10 * 12 * 14 * 16, 5000
	const unwind = "Once stop returns true, every call has to return without going deeper. Ask stop in each call, not only in the first."
	tiles := []int{2, 4, 6, 8, 10, 12, 14, 16}
	call := literal.Call("nearestUntil", tiles, target, literal.Name("stop"))
	return lesson.Case{
		Call:    fmt.Sprintf("%s, where stop returns false %d times and then true", call, patience),
		Want:    "the best value so far, soon after stop returns true",
		Endless: unwind,
		Run: func() *lesson.Failure {
			asked := 0
			got := f(slices.Clone(tiles), target, func() bool { asked++; return asked > patience })
			impossible, noProgress := got < tiles[0] || got > ceiling, patience >= 20 && got <= slices.Max(tiles)
			switch {
			case asked <= patience:
				return caseutil.Wrong(literal.Short(got)+", before stop had returned true", "Go on searching until stop returns true.")
			case asked > patience+grace:
				return caseutil.Wrong(fmt.Sprintf("%d, after asking stop %d more times", got, asked-patience), unwind)
			case impossible || noProgress:
				return caseutil.Wrong(literal.Short(got), "When you are stopped, return the best value that you have seen, "+
					"so that the work is not lost.")
			}
			return nil
		},
	}
}
