package chiffres

import (
	"fmt"
	"slices"

	"puzzlebook/internal/number"
)

// A Reach says which of the rules' targets a set of tiles can make, and with how few tiles.
type Reach struct {
	Tiles []int // ascending
	Rules Rules

	// missed[n] holds the targets that n tiles cannot make. It ends early once that is none.
	missed []bitset
	counts [MaxTiles + 1]int32 // of those, and after an early end the last again
}

func newReach(tiles []int, rules Rules, missed []bitset) Reach {
	r := Reach{Tiles: tiles, Rules: rules, missed: missed}
	for n := range r.counts {
		if n < len(missed) {
			r.counts[n] = int32(missed[n].count())
		} else {
			r.counts[n] = r.counts[n-1]
		}
	}
	return r
}

// Reach finds every target that the tiles can make. They need not be from the
// pool. For many sets of tiles, a [Surveyor] is faster.
func (r Rules) Reach(tiles ...int) (Reach, error) {
	s, err := NewSurveyor(r)
	if err != nil {
		return Reach{}, err
	}
	return s.Reach(tiles...)
}

func (r Reach) missedWith(tiles int) bitset {
	if len(r.missed) == 0 {
		return nil
	}
	return r.missed[min(max(tiles, 0), len(r.missed)-1)]
}

// Count returns how many targets can be made.
func (r Reach) Count() int { return int(r.counts[0] - r.counts[MaxTiles]) }

// CountNeeding returns how many targets can be made with that many tiles, and no fewer.
func (r Reach) CountNeeding(tiles int) int {
	if tiles < 1 || tiles > MaxTiles {
		return 0
	}
	return int(r.counts[tiles-1] - r.counts[tiles])
}

// TilesNeeded returns the fewest tiles that make a target. It is 0 if the
// target cannot be made, or is not one of the rules' targets.
func (r Reach) TilesNeeded(target int) int {
	return max(slices.IndexFunc(r.missed, func(missed bitset) bool { return !missed.has(target) }), 0)
}

// Targets returns the targets that can be made, in ascending order.
func (r Reach) Targets() []int {
	made := slices.Clone(r.missedWith(0))
	made.removeAll(r.missedWith(MaxTiles))
	return made.appendTo(make([]int, 0, made.count()))
}

// Missed returns the targets that cannot be made, in ascending order.
func (r Reach) Missed() []int {
	return r.missedWith(MaxTiles).appendTo(make([]int, 0, r.counts[MaxTiles]))
}

// String gives the count, and the first few targets that are missed.
func (r Reach) String() string {
	const shown = 8
	text := fmt.Sprintf("%s can make %d of the %s %d..%d",
		spaced(r.Tiles), r.Count(), number.Plain(r.missedWith(0).count(), "target"), r.Rules.MinTarget, r.Rules.MaxTarget)
	switch missed := r.Missed(); {
	case len(missed) > shown:
		return fmt.Sprintf("%s; not %s and %d more", text, spaced(missed[:shown]), len(missed)-shown)
	case len(missed) > 0:
		return text + "; not " + spaced(missed)
	}
	return text
}
