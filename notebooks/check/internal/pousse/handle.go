package pousse

import (
	"errors"
	"reflect"
)

// directions are the ways that a token can travel.
const directions = "NESW"

// A Cell is a handle on a student's *Cell. That type is declared in the notebook, so only reflection
// reaches it. Working on its two fields keeps each method's check apart from the other methods.
type Cell struct{ reflect.Value }

// CheckCellType returns an error unless pointer is a *Cell with the two fields that the lesson gives it.
func CheckCellType(pointer reflect.Type) error {
	if pointer.Kind() == reflect.Pointer && pointer.Elem().Kind() == reflect.Struct {
		token, _ := pointer.Elem().FieldByName("Token")
		neighbours, _ := pointer.Elem().FieldByName("Neighbours")
		if character := reflect.TypeFor[rune](); token.Type == character && neighbours.Type == reflect.MapOf(character, pointer) {
			return nil
		}
	}
	return errors.New("this needs a *Cell with the fields Token rune and Neighbours map[rune]*Cell")
}

// emptyCell makes an empty cell of the student's pointer type.
func emptyCell(pointer reflect.Type) Cell {
	c := Cell{reflect.New(pointer.Elem())}
	c.SetToken(' ')
	c.neighbours().Set(reflect.MakeMap(c.neighbours().Type()))
	return c
}

func (c Cell) neighbours() reflect.Value { return c.Elem().FieldByName("Neighbours") }

// Is reports whether two handles are on one cell.
func (c Cell) Is(other Cell) bool { return c.Pointer() == other.Pointer() }

// Token returns 'X', 'O' or a space.
func (c Cell) Token() rune { return rune(c.Elem().FieldByName("Token").Int()) }

// SetToken puts a token in the cell.
func (c Cell) SetToken(token rune) { c.Elem().FieldByName("Token").SetInt(int64(token)) }

// Neighbour returns the next cell in a direction, if there is one.
func (c Cell) Neighbour(direction rune) (Cell, bool) {
	next := c.neighbours().MapIndex(reflect.ValueOf(direction))
	return Cell{next}, next.IsValid() && !next.IsNil()
}

// Accept links one way.
func (c Cell) Accept(direction rune, neighbour Cell) {
	c.neighbours().SetMapIndex(reflect.ValueOf(direction), neighbour.Value)
}

// Display returns the cell and all beyond it, as "[X][O][ ]".
func (c Cell) Display(direction rune) string {
	text := "[" + string(c.Token()) + "]"
	if next, ok := c.Neighbour(direction); ok {
		text += next.Display(direction)
	}
	return text
}

// Move takes in a token, and passes on the one that it held.
func (c Cell) Move(direction, token rune) {
	held := c.Token()
	c.SetToken(token)
	if next, ok := c.Neighbour(direction); ok && held != ' ' {
		next.Move(direction, held)
	}
}

// IsStraight reports whether the cell and all beyond it hold one player's tokens.
func (c Cell) IsStraight(direction rune) bool {
	next, ok := c.Neighbour(direction)
	return c.Token() != ' ' && (!ok || next.Token() == c.Token() && next.IsStraight(direction))
}

// NewGrid makes empty cells, each linked to those around it.
func NewGrid(pointer reflect.Type, rows, columns int) [][]Cell {
	grid := make([][]Cell, rows)
	for row := range grid {
		for column := range columns {
			c := emptyCell(pointer)
			if grid[row] = append(grid[row], c); column > 0 {
				c.Accept('W', grid[row][column-1])
				grid[row][column-1].Accept('E', c)
			}
			if row > 0 {
				c.Accept('N', grid[row-1][column])
				grid[row-1][column].Accept('S', c)
			}
		}
	}
	return grid
}

// cellsOf returns handles on a student's []*Cell.
func cellsOf(row reflect.Value) []Cell {
	cells := make([]Cell, row.Len())
	for i := range cells {
		cells[i] = Cell{row.Index(i)}
	}
	return cells
}

// Grid returns handles on a student's [][]*Cell.
func Grid(rows reflect.Value) [][]Cell {
	grid := make([][]Cell, rows.Len())
	for i := range grid {
		grid[i] = cellsOf(rows.Index(i))
	}
	return grid
}

// GridValue returns a grid as the student's [][]*Cell.
func GridValue(pointer reflect.Type, grid [][]Cell) reflect.Value {
	rows := reflect.Zero(reflect.SliceOf(reflect.SliceOf(pointer)))
	for _, cells := range grid {
		row := reflect.Zero(reflect.SliceOf(pointer))
		for _, c := range cells {
			row = reflect.Append(row, c.Value)
		}
		rows = reflect.Append(rows, row)
	}
	return rows
}

// Fill puts the tokens of rows such as "XO." into a grid.
func Fill(grid [][]Cell, rows []string) {
	for row, tokens := range rows {
		for column, token := range tokens {
			if token == '.' {
				token = ' '
			}
			grid[row][column].SetToken(token)
		}
	}
}

// Rows is the reverse of Fill.
func Rows(grid [][]Cell) []string {
	rows := make([]string, len(grid))
	for row, cells := range grid {
		for _, c := range cells {
			token := c.Token()
			if token == ' ' {
				token = '.'
			}
			rows[row] += string(token)
		}
	}
	return rows
}
