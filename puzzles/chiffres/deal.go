package chiffres

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"puzzlebook/internal/number"
	"puzzlebook/internal/splitmix"
	"puzzlebook/internal/yield"
)

// maxDraws is how often Deal draws before it gives up on its conditions.
// It gives up sooner if each draw's solutions must be counted.
const maxDraws, maxCountedDraws = 2_000, 200

// A Condition restricts what [Rules.Deal] deals.
type Condition struct {
	kind        conditionKind
	count, most int
}

type conditionKind int

const (
	withLarge conditionKind = iota + 1
	solvable
	needing
	withWays
)

// Large asks for exactly that many large tiles.
func Large(count int) Condition { return Condition{kind: withLarge, count: count} }

// Solvable asks for a target that can be made.
func Solvable() Condition { return Condition{kind: solvable} }

// Needing asks for a target that can be made with that many tiles, and no fewer.
func Needing(tiles int) Condition { return Condition{kind: needing, count: tiles} }

// Deal draws tiles and a target. The same rules, seed and conditions always
// give the same puzzle. If the first target fails a condition, Deal picks
// another for the same tiles, and draws again only if there is none.
func (r Rules) Deal(seed int, conditions ...Condition) (Puzzle, error) {
	return r.DealContext(context.Background(), seed, conditions...)
}

// DealContext is [Rules.Deal], but stops with the context's error when it is cancelled.
func (r Rules) DealContext(ctx context.Context, seed int, conditions ...Condition) (Puzzle, error) {
	resolved, err := r.Resolve()
	if err != nil {
		return Puzzle{}, err
	}
	d := dealer{Surveyor: newSurveyor(resolved), random: splitmix.Source(seed)}
	if err := d.add(resolved, conditions...); err != nil {
		return Puzzle{}, err
	}
	p, err := d.deal(orBackground(ctx))
	p.Rules = r
	return p.clone(), err
}

// constraints are conditions put together. Of two of a kind, the later holds.
type constraints struct {
	hasLarge bool
	large    int
	solvable bool
	needing  int // 0 for any number of tiles
	hasWays  bool
	ways     span
}

func (w *constraints) add(resolved Rules, conditions ...Condition) error {
	small, tiles := resolved.smallTiles(), resolved.Tiles
	least, most := max(tiles-small, 0), min(tiles, len(resolved.Pool)-small)
	for _, c := range conditions {
		switch {
		case c.kind == solvable:
			w.solvable = true
		case c.kind == needing && (c.count < 1 || c.count > tiles):
			return illegal("a puzzle of %s needs 1..%d of them, not %d", number.Plain(tiles, "tile"), tiles, c.count)
		case c.kind == needing:
			w.needing = c.count
		case c.kind == withLarge && (c.count < least || c.count > most):
			return illegal("a draw from this pool has %d..%d large tiles, not %d", least, most, c.count)
		case c.kind == withLarge:
			w.hasLarge, w.large = true, c.count
		case c.kind == withWays && (c.count < 0 || c.most < c.count):
			return illegal("a puzzle cannot have %d..%d solutions", c.count, c.most)
		case c.kind == withWays && tiles > maxCountedTiles:
			return checkCountable(tiles)
		case c.kind == withWays:
			w.hasWays, w.ways = true, span{c.count, c.most}
		}
	}
	return nil
}

// smallTiles counts those of a sorted pool.
func (r Rules) smallTiles() int { return countBelow(r.Pool, largestSmallTile+1) }

type dealer struct {
	*Surveyor
	constraints
	random splitmix.Source
}

func (d *dealer) deal(ctx context.Context) (Puzzle, error) {
	draws := maxDraws
	if d.hasWays {
		draws = maxCountedDraws
	}
	for range draws {
		if err := yield.Err(ctx); err != nil {
			return Puzzle{}, err
		}
		p := Puzzle{Tiles: d.drawTiles(), Target: d.anyTarget()}
		fitting := d.fitting(p.Tiles)
		if fitting.has(p.Target) {
			return p, nil
		}
		if targets := fitting.appendTo(nil); len(targets) > 0 {
			p.Target = targets[d.random.Below(len(targets))]
			return p, nil
		}
	}
	wanted := "can be made"
	if d.needing > 0 {
		wanted = "needs exactly " + number.Plain(d.needing, "tile")
	}
	if d.hasWays {
		wanted = fmt.Sprintf("has %d..%d solutions, and meets any other condition", d.ways.low, d.ways.high)
	}
	return Puzzle{}, illegal("%d draws gave no target in %d..%d that %s", draws, d.rules.MinTarget, d.rules.MaxTarget, wanted)
}

func (d *dealer) drawTiles() []int {
	pool := slices.Clone(d.rules.Pool)
	if !d.hasLarge {
		return sorted(d.draw(pool, d.rules.Tiles))
	}
	small := d.rules.smallTiles()
	return sorted(slices.Concat(d.draw(pool[:small], d.rules.Tiles-d.large), d.draw(pool[small:], d.large)))
}

func (d *dealer) anyTarget() int {
	return d.rules.MinTarget + d.random.Below(d.rules.MaxTarget-d.rules.MinTarget+1)
}

// fitting returns the targets that meet the constraints with these tiles.
func (d *dealer) fitting(tiles []int) bitset {
	if d.hasWays && len(tiles) <= maxCountedTiles {
		return d.withoutOtherWays(d.reachable(tiles), tiles)
	}
	return d.reachable(tiles)
}

func (d *dealer) reachable(tiles []int) bitset {
	if !d.solvable && d.needing == 0 {
		return d.targets
	}
	most := cmp.Or(d.needing, len(tiles))
	reach := d.reach(tiles, min(most, len(tiles)))
	fitting := slices.Clone(reach.missedWith(d.needing - 1))
	fitting.removeAll(reach.missedWith(most))
	return fitting
}

// draw moves count random tiles to the front, and returns those.
func (d *dealer) draw(tiles []int, count int) []int {
	for i := range count {
		j := i + d.random.Below(len(tiles)-i)
		tiles[i], tiles[j] = tiles[j], tiles[i]
	}
	return tiles[:count]
}
