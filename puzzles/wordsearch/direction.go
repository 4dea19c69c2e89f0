package wordsearch

import (
	"fmt"
	"strings"
)

// A Direction is a way that a word can run. North is up.
type Direction int

// The eight directions, clockwise.
const (
	N Direction = iota
	NE
	E
	SE
	S
	SW
	W
	NW
)

var compass = [...]struct {
	name, plain   string
	dRow, dColumn int
}{
	{"N", "up", -1, 0}, {"NE", "up-right", -1, 1}, {"E", "right", 0, 1}, {"SE", "down-right", 1, 1},
	{"S", "down", 1, 0}, {"SW", "down-left", 1, -1}, {"W", "left", 0, -1}, {"NW", "up-left", -1, -1},
}

// AllDirections returns the eight directions, clockwise from N.
func AllDirections() []Direction { return []Direction{N, NE, E, SE, S, SW, W, NW} }

// ParseDirection reads a name such as "SW" or "down-left", in either case.
func ParseDirection(text string) (Direction, error) {
	for d, point := range compass {
		if name := strings.TrimSpace(text); strings.EqualFold(name, point.name) || strings.EqualFold(name, point.plain) {
			return Direction(d), nil
		}
	}
	return 0, malformed("%.20q is not a direction: use N, NE, E, SE, S, SW, W or NW, or words such as right and down-right", text)
}

// Step returns the change in row and in column from one letter to the next.
func (d Direction) Step() (dRow, dColumn int) {
	if !d.valid() {
		return 0, 0
	}
	return compass[d].dRow, compass[d].dColumn
}

func (d Direction) String() string {
	if !d.valid() {
		return fmt.Sprintf("Direction(%d)", int(d))
	}
	return compass[d].name
}

func (d Direction) valid() bool { return d >= N && d <= NW }

func (d Direction) opposite() Direction { return (d + 4) % 8 }
