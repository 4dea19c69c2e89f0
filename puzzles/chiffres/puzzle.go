package chiffres

import (
	"fmt"
	"slices"
	"strings"
)

// A Puzzle is some tiles and a target.
type Puzzle struct {
	Tiles  []int
	Target int
	Rules  Rules
}

// NewPuzzle returns a puzzle under the standard rules. It is checked when used.
func NewPuzzle(target int, tiles ...int) Puzzle {
	return Puzzle{Tiles: slices.Clone(tiles), Target: target}
}

// String draws the tiles and the target, as in "[3] [5] [100] → 179".
func (p Puzzle) String() string {
	var picture strings.Builder
	for _, tile := range p.Tiles {
		fmt.Fprintf(&picture, "[%d] ", tile)
	}
	fmt.Fprintf(&picture, "→ %d", p.Target)
	if p.Rules.MaxProduct != 0 {
		fmt.Fprintf(&picture, " (products up to %d)", p.Rules.MaxProduct)
	}
	return picture.String()
}

func (p Puzzle) check() error {
	if err := checkTiles(p.Tiles); err != nil {
		return err
	}
	if p.Target < 1 || p.Target > MaxTarget {
		return illegal("target %d is outside the limits 1..%d", p.Target, MaxTarget)
	}
	_, err := p.Rules.Resolve()
	return err
}

func (p Puzzle) clone() Puzzle {
	p.Tiles, p.Rules.Pool = slices.Clone(p.Tiles), slices.Clone(p.Rules.Pool)
	return p
}
