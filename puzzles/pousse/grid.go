package pousse

import (
	"errors"
	"strings"
)

// A Grid is a board wired from Cells. It pushes and finds straights only by
// asking the cells on its border, and leaves turns and winning to a [Game].
type Grid struct{ cells [][]*Cell }

// NewGrid returns size×size empty cells, each linked to those beside it.
func NewGrid(size int) (*Grid, error) {
	if err := CheckSize(size); err != nil {
		return nil, err
	}
	g := &Grid{cells: make([][]*Cell, size)}
	for row := range size {
		for range size {
			g.cells[row] = append(g.cells[row], NewCell())
		}
	}
	for _, move := range allMoves(size) {
		for steps := 1; steps < size; steps++ {
			if err := g.along(move, steps-1).Accept(move.Side.heading(), g.along(move, steps)); err != nil {
				return nil, err
			}
		}
	}
	return g, nil
}

// heading returns the way that a marker travels when it enters at this side.
func (s Side) heading() Direction {
	return [...]Direction{Left: East, Right: West, Top: South, Bottom: North}[s]
}

func (g *Grid) along(m Move, steps int) *Cell {
	square := m.square(g.Size(), steps)
	return g.Cell(square.Row, square.Column)
}

// Size returns the number of rows, which is also the number of columns.
func (g *Grid) Size() int {
	if g == nil {
		return 0
	}
	return len(g.cells)
}

// Cell returns the cell at a square, counted from 0, or nil off the grid.
func (g *Grid) Cell(row, column int) *Cell {
	if min(row, column) < 0 || max(row, column) >= g.Size() {
		return nil
	}
	return g.cells[row][column]
}

// Push hands a token to the cell at which a move enters.
func (g *Grid) Push(m Move, t Token) error {
	if g.Size() == 0 {
		return errors.New("there is no grid: make one with pousse.NewGrid")
	}
	if err := m.check(g.Size()); err != nil {
		return err
	}
	return g.along(m, 0).Move(m.Side.heading(), t)
}

// Straights returns the straights of both players, rows first.
func (g *Grid) Straights() []Straight {
	var straights []Straight
	for _, move := range allMoves(g.Size()) {
		if first := g.along(move, 0); !move.Side.backward() && first.IsStraight(move.Side.heading()) {
			straights = append(straights, Straight{first.Token(), move.Side.vertical(), move.Index})
		}
	}
	return straights
}

// String displays each row on a line.
func (g *Grid) String() string {
	var text strings.Builder
	for row := range g.Size() {
		text.WriteString(g.Cell(row, 0).Display(East) + "\n")
	}
	return text.String()
}
