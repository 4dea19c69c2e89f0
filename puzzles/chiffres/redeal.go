package chiffres

import (
	"context"
	"slices"

	"puzzlebook/internal/splitmix"
)

// NewProblem deals new tiles and a new target, by the puzzle's rules and the
// game's conditions. Where no draw meets those, it takes any target. Equal
// games deal alike.
func (g *Game) NewProblem() {
	if g == nil {
		return
	}
	d := g.dealer()
	if p, err := d.deal(context.Background()); err == nil {
		g.puzzle.Tiles, g.puzzle.Target = p.Tiles, p.Target
	} else {
		g.puzzle.Tiles, g.puzzle.Target = d.drawTiles(), d.anyTarget()
	}
	g.redeals++
	g.Retry()
}

// NewTarget deals another target for the same tiles, and starts again. The
// target meets the game's conditions if these tiles allow that.
func (g *Game) NewTarget() {
	if g.started() != nil {
		return
	}
	d := g.dealer()
	isOld := func(target int) bool { return target == g.puzzle.Target }
	targets := slices.DeleteFunc(d.fitting(g.puzzle.Tiles).appendTo(nil), isOld)
	if len(targets) == 0 {
		targets = slices.DeleteFunc(d.targets.appendTo(nil), isOld)
	}
	if len(targets) > 0 {
		g.puzzle.Target = targets[d.random.Below(len(targets))]
	}
	g.redeals++
	g.Retry()
}

func (g *Game) dealer() *dealer {
	d := &dealer{newSurveyor(g.puzzle.Rules.filled()), g.constraints, splitmix.Source(g.redeals)}
	d.random.Stir(g.puzzle.Target)
	d.random.Stir(g.puzzle.Tiles...)
	return d
}
