package reference

import (
	"reflect"
	"slices"
	"strings"

	"puzzlebook/notebooks/check/internal/pousse"
	"puzzlebook/notebooks/check/internal/subprocess"
)

// use notes the use of a function that works on the notebook's own Cell type, and returns *Cell.
func use[Cell any](exercise string) reflect.Type {
	subprocess.UseReference(exercise)
	pointer := reflect.TypeFor[*Cell]()
	if err := pousse.CheckCellType(pointer); err != nil {
		panic(err)
	}
	return pointer
}

func handle[Cell any](exercise string, c *Cell) pousse.Cell {
	use[Cell](exercise)
	return pousse.Cell{Value: reflect.ValueOf(c)}
}

// Accept makes neighbour the next cell after c in a direction.
// Here and below, Cell is the type that the Pousse lesson declares.
func Accept[Cell any](c *Cell, direction rune, neighbour *Cell) {
	handle("Accept", c).Accept(direction, pousse.Cell{Value: reflect.ValueOf(neighbour)})
}

// Display returns c and all the cells beyond it, as "[X][O][ ]".
func Display[Cell any](c *Cell, direction rune) string {
	return handle("Display", c).Display(direction)
}

// Move puts a token in c, and pushes on the one that was there.
func Move[Cell any](c *Cell, direction, token rune) {
	handle("Move", c).Move(direction, token)
}

// IsStraight reports whether c and all the cells beyond it hold one player's tokens.
func IsStraight[Cell any](c *Cell, direction rune) bool {
	return handle("IsStraight", c).IsStraight(direction)
}

// NewRow returns empty cells that are linked east and west. Call it as NewRow[Cell](size).
func NewRow[Cell any](size int) []*Cell {
	pointer := use[Cell]("newRow")
	return pousse.GridValue(pointer, pousse.NewGrid(pointer, 1, size)).Index(0).Interface().([]*Cell)
}

// NewGrid returns a square of empty cells that are linked in all directions. Call it as NewGrid[Cell](size).
func NewGrid[Cell any](size int) [][]*Cell {
	pointer := use[Cell]("newGrid")
	return pousse.GridValue(pointer, pousse.NewGrid(pointer, size, size)).Interface().([][]*Cell)
}

// testLines are enough to show each mistake that the lesson makes on purpose.
const testLines = "XXX OOO XXO OXX ... X.. .X. X.O XX."

// TestMove reports whether move pushes a token into lines such as "XO." as it should.
func TestMove(move func(line string, token rune) string) bool {
	subprocess.UseReference("testMove")
	return !slices.ContainsFunc(strings.Fields(testLines), func(line string) bool {
		return move(line, 'X') != pousse.PushLine(line, 'X') || move(line, 'O') != pousse.PushLine(line, 'O')
	})
}

// TestStraight reports whether isStraight judges lines such as "XO." as it should.
func TestStraight(isStraight func(line string) bool) bool {
	subprocess.UseReference("testStraight")
	return !slices.ContainsFunc(strings.Fields(testLines), func(line string) bool { return isStraight(line) != pousse.StraightLine(line) })
}

// Push makes a move such as "L1" on a grid.
func Push[Cell any](grid [][]*Cell, move string, token rune) {
	use[Cell]("push")
	cells := pousse.Grid(reflect.ValueOf(grid))
	pousse.Fill(cells, pousse.Push(pousse.Rows(cells), move, token))
}

// CountStraights returns how many rows and columns a player owns.
func CountStraights[Cell any](grid [][]*Cell, token rune) int {
	use[Cell]("countStraights")
	return len(pousse.Straights(pousse.Rows(pousse.Grid(reflect.ValueOf(grid))), token))
}

// Winner plays the moves, and returns 'X', 'O', or a space if the game is not over.
func Winner(size int, moves []string) rune {
	subprocess.UseReference("winner")
	return pousse.Winner(size, moves)
}

// Choose returns a move that wins at once if one does, and that does not lose at once if one does not.
func Choose(rows []string, me rune) string {
	subprocess.UseReference("choose")
	return pousse.Choose(rows, me)
}
