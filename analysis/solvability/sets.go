package solvability

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"puzzlebook/internal/number"
	"puzzlebook/puzzles/chiffres"
)

// maxSets keeps a survey's list of sets within a few hundred megabytes.
const maxSets = 2_000_000

// A Set is some tiles, and how they fare.
type Set struct {
	Tiles    []int // ascending
	Draws    int   // how many of the scope's draws give these tiles
	Solvable int   // how many targets they can make
}

func (s Set) large() int {
	if first := slices.IndexFunc(s.Tiles, chiffres.IsLarge); first >= 0 {
		return len(s.Tiles) - first
	}
	return 0
}

func (s Set) once() count { return count{1, s.Draws} }

// A pile is the copies of one tile in a pool.
type pile struct{ tile, copies int }

// poolSets lists the distinct sets that resolved rules can deal, in ascending order.
func poolSets(rules chiffres.Rules) ([]Set, error) {
	var piles []pile
	for i, tile := range rules.Pool {
		if i == 0 || tile != rules.Pool[i-1] {
			piles = append(piles, pile{tile: tile})
		}
		piles[len(piles)-1].copies++
	}
	total := countSets(piles, rules.Tiles)
	if total > maxSets {
		return nil, fmt.Errorf("this pool has %s sets of %d tiles, over the limit of %s",
			number.Count(total), rules.Tiles, number.Count(maxSets))
	}

	sets := make([]Set, 0, total)
	var extend func(tiles []int, draws int, piles []pile, left int)
	extend = func(tiles []int, draws int, piles []pile, left int) {
		if len(tiles) == rules.Tiles {
			sets = append(sets, Set{Tiles: slices.Clone(tiles), Draws: draws})
			return
		}
		wanted := rules.Tiles - len(tiles)
		for i := 0; left >= wanted; i++ {
			left -= piles[i].copies
			for taken := min(piles[i].copies, wanted); taken > 0; taken-- {
				more := tiles
				for range taken {
					more = append(more, piles[i].tile)
				}
				extend(more, draws*combin.Binomial(piles[i].copies, taken), piles[i+1:], left)
			}
		}
	}
	extend(make([]int, 0, rules.Tiles), 1, piles, len(rules.Pool))
	return sets, nil
}

func countSets(piles []pile, size int) int {
	ways := make([]int, size+1) // ways[n] is the number of sets of n tiles from the piles so far
	ways[0] = 1
	for _, p := range piles {
		for n := size; n > 0; n-- {
			for taken := 1; taken <= min(p.copies, n); taken++ {
				ways[n] += ways[n-taken]
			}
		}
	}
	return ways[size]
}

// listedSets checks a user's sets, sorts them and merges the repeats.
func listedSets(lists [][]int) ([]Set, error) {
	switch {
	case len(lists) == 0:
		return nil, errors.New("there are no sets of tiles to study")
	case len(lists) > maxSets:
		return nil, fmt.Errorf("%s sets are over the limit of %s", number.Count(len(lists)), number.Count(maxSets))
	}
	sorted := make([][]int, len(lists))
	for i, tiles := range lists {
		if _, err := chiffres.NewGame(chiffres.NewPuzzle(1, tiles...)); err != nil {
			return nil, fmt.Errorf("set %d: %w", i+1, err)
		}
		sorted[i] = slices.Sorted(slices.Values(tiles))
	}
	slices.SortFunc(sorted, slices.Compare)
	var sets []Set
	for i, tiles := range sorted {
		if i == 0 || !slices.Equal(tiles, sorted[i-1]) {
			sets = append(sets, Set{Tiles: tiles})
		}
		sets[len(sets)-1].Draws++
	}
	return sets, nil
}
