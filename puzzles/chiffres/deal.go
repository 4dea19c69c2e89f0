package chiffres

import (
	"context"
	"slices"
)

// maxDraws is how often Deal draws before it gives up on its conditions.
const maxDraws = 2_000

// A Condition restricts what [Rules.Deal] deals.
type Condition struct {
	kind  conditionKind
	count int
}

type conditionKind int

const (
	withLarge conditionKind = iota + 1
	solvable
	needing
)

// Large asks for exactly that many large tiles.
func Large(count int) Condition { return Condition{withLarge, count} }

// Solvable asks for a target that can be made.
func Solvable() Condition { return Condition{kind: solvable} }

// Needing asks for a target that can be made with that many tiles, and no fewer.
func Needing(tiles int) Condition { return Condition{needing, tiles} }

// Deal draws tiles and a target. The same rules, seed and conditions always
// give the same puzzle. If the first target fails a condition, Deal picks
// another for the same tiles, and draws again only if there is none.
func (r Rules) Deal(seed int, conditions ...Condition) (Puzzle, error) {
	return r.DealContext(context.Background(), seed, conditions...)
}

// DealContext is [Rules.Deal], but stops with the context's error when it is cancelled.
func (r Rules) DealContext(ctx context.Context, seed int, conditions ...Condition) (Puzzle, error) {
	d, err := newDealer(r, conditions)
	if err != nil {
		return Puzzle{}, err
	}
	random := generator(seed)
	for range maxDraws {
		if err := orBackground(ctx).Err(); err != nil {
			return Puzzle{}, err
		}
		var tiles []int
		for _, h := range d.heaps {
			tiles = append(tiles, draw(&random, h.tiles, h.count)...)
		}
		if target := d.pickTarget(&random, tiles); target != 0 {
			return Puzzle{sorted(tiles), target, r}.clone(), nil
		}
	}
	wanted := "can be made"
	if d.fewest == d.most {
		wanted = "needs exactly " + counted(d.most, "tile")
	}
	return Puzzle{}, illegal("%d draws gave no target in %d..%d that %s", maxDraws, d.rules.MinTarget, d.rules.MaxTarget, wanted)
}

type dealer struct {
	*Surveyor
	heaps        []heap
	fewest, most int // the tiles that the target may need; 0 for any target
}

// A heap is some of the pool, and how many tiles come from it.
type heap struct {
	tiles []int
	count int
}

func newDealer(r Rules, conditions []Condition) (d dealer, err error) {
	if d.Surveyor, err = NewSurveyor(r); err != nil {
		return d, err
	}
	pool, tiles := slices.Clone(d.rules.Pool), d.rules.Tiles
	d.heaps = []heap{{pool, tiles}}
	for _, c := range conditions {
		switch {
		case c.kind == solvable && d.most == 0:
			d.fewest, d.most = 1, tiles
		case c.kind == needing && (c.count < 1 || c.count > tiles):
			return d, illegal("a puzzle of %s needs 1..%d of them, not %d", counted(tiles, "tile"), tiles, c.count)
		case c.kind == needing:
			d.fewest, d.most = c.count, c.count
		case c.kind == withLarge:
			small := countBelow(pool, largestSmallTile+1)
			least, most := max(tiles-small, 0), min(tiles, len(pool)-small)
			if c.count < least || c.count > most {
				return d, illegal("a draw from this pool has %d..%d large tiles, not %d", least, most, c.count)
			}
			d.heaps = []heap{{pool[:small], tiles - c.count}, {pool[small:], c.count}}
		}
	}
	return d, nil
}

// pickTarget returns 0 if no target meets the conditions.
func (d dealer) pickTarget(random *generator, tiles []int) int {
	target := d.rules.MinTarget + random.below(d.rules.MaxTarget-d.rules.MinTarget+1)
	if d.most == 0 {
		return target
	}
	reach := d.reach(tiles, d.most)
	fitting := slices.Clone(reach.missedWith(d.fewest - 1))
	fitting.removeAll(reach.missedWith(d.most))
	if fitting.has(target) {
		return target
	}
	if targets := fitting.appendTo(nil, 0); len(targets) > 0 {
		return targets[random.below(len(targets))]
	}
	return 0
}
