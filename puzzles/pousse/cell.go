package pousse

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// A Direction leads from a Cell to one of its neighbours.
type Direction uint8

// The directions.
const (
	North Direction = iota
	East
	South
	West
)

// String returns the direction's name in lower case.
func (d Direction) String() string {
	if d > West {
		return fmt.Sprintf("direction %d", uint8(d))
	}
	return [...]string{"north", "east", "south", "west"}[d]
}

// A neighbour is what a cell talks to: another cell, or the edge of the board.
type neighbour interface {
	move(Direction, Token)
	display(Direction, *strings.Builder)
	continues(Direction, Token) bool
	leadsTo(Direction, *Cell) bool
}

// The edge answers wherever there is no cell, so that no cell checks its neighbour for nil.
type edge struct{}

func (edge) move(Direction, Token)               {} // the token falls off
func (edge) display(Direction, *strings.Builder) {}
func (edge) continues(Direction, Token) bool     { return true }
func (edge) leadsTo(Direction, *Cell) bool       { return false }

// A Cell is one square, which knows only its token and its neighbours.
// The zero Cell is empty, with the edge on every side.
type Cell struct {
	token      Token
	neighbours [4]neighbour
}

// NewCell returns an empty cell with the edge on every side.
func NewCell() *Cell { return &Cell{} }

// Token returns what the cell holds.
func (c *Cell) Token() Token {
	if c == nil {
		return Empty
	}
	return c.token
}

// Accept makes other the cell's neighbour in a direction. The link is one way.
// It refuses a link that would close a ring, round which a push would never end.
func (c *Cell) Accept(d Direction, other *Cell) error {
	if err := cmp.Or(c.check(d), other.check(d)); err != nil {
		return err
	}
	if other.leadsTo(d, c) {
		return fmt.Errorf("%w link: going %v would lead back to the same cell", ErrIllegal, d)
	}
	c.neighbours[d] = other
	return nil
}

// Move receives a token that travels in a direction. A token that was here moves on to the neighbour.
func (c *Cell) Move(d Direction, t Token) error {
	if err := c.check(d); err != nil {
		return err
	}
	if t != X && t != O {
		return fmt.Errorf("%w move: only an X or an O can be pushed", ErrIllegal)
	}
	c.move(d, t)
	return nil
}

// Display returns this cell and all those beyond it in a direction, such as "[X][O][ ]".
func (c *Cell) Display(d Direction) string {
	if err := c.check(d); err != nil {
		return err.Error()
	}
	var text strings.Builder
	c.display(d, &text)
	return text.String()
}

// IsStraight reports whether one player holds this cell and all those beyond it in a direction.
func (c *Cell) IsStraight(d Direction) bool {
	return c.check(d) == nil && c.token != Empty && c.continues(d, c.token)
}

// check guards the exported methods against their callers' arguments.
func (c *Cell) check(d Direction) error {
	switch {
	case c == nil:
		return errors.New("there is no cell: make one with pousse.NewCell")
	case d > West:
		return fmt.Errorf("%w %v: use North, East, South or West", ErrIllegal, d)
	}
	return nil
}

func (c *Cell) next(d Direction) neighbour { return cmp.Or[neighbour](c.neighbours[d], edge{}) }

func (c *Cell) move(d Direction, t Token) {
	if c.token != Empty {
		c.next(d).move(d, c.token)
	}
	c.token = t
}

func (c *Cell) display(d Direction, text *strings.Builder) {
	text.WriteString("[" + c.token.String() + "]")
	c.next(d).display(d, text)
}

func (c *Cell) continues(d Direction, t Token) bool {
	return c.token == t && c.next(d).continues(d, t)
}

func (c *Cell) leadsTo(d Direction, other *Cell) bool {
	return c == other || c.next(d).leadsTo(d, other)
}
