package pousse

import (
	"errors"
	"slices"
	"testing"
)

// row links cells eastwards, and pushes tokens into the first.
func row(t *testing.T, length int, tokens ...Token) []*Cell {
	t.Helper()
	cells := []*Cell{NewCell()}
	for i := 1; i < length; i++ {
		cells = append(cells, NewCell())
		if err := cells[i-1].Accept(East, cells[i]); err != nil {
			t.Fatal(err)
		}
	}
	for _, token := range tokens {
		if err := cells[0].Move(East, token); err != nil {
			t.Fatal(err)
		}
	}
	return cells
}

func TestCellsPushDisplayAndFindStraights(t *testing.T) {
	for _, c := range []struct {
		length   int
		tokens   []Token
		display  string
		straight bool
	}{
		{1, nil, "[ ]", false},
		{1, []Token{X}, "[X]", true},
		{1, []Token{X, O}, "[O]", true},
		{3, nil, "[ ][ ][ ]", false},
		{3, []Token{O, X}, "[X][O][ ]", false},
		{3, []Token{X, X}, "[X][X][ ]", false},
		{3, []Token{O, X, X}, "[X][X][O]", false},
		{3, []Token{O, X, X, X}, "[X][X][X]", true},
	} {
		first := row(t, c.length, c.tokens...)[0]
		if first.Display(East) != c.display || first.IsStraight(East) != c.straight {
			t.Errorf("%v: got %s %v, want %s %v", c.tokens, first.Display(East), first.IsStraight(East), c.display, c.straight)
		}
	}
}

func TestAcceptLinksOneWay(t *testing.T) {
	if got := row(t, 2, O, X)[1].Display(West); got != "[O]" {
		t.Errorf("looking back gives %s", got)
	}
}

func TestCellsRefuseNonsense(t *testing.T) {
	cells := row(t, 3, X)
	for name, err := range map[string]error{
		"a ring":          cells[2].Accept(East, cells[0]),
		"itself":          cells[0].Accept(North, cells[0]),
		"no direction":    cells[0].Move(West+1, X),
		"an empty marker": cells[0].Move(East, Empty),
	} {
		if !errors.Is(err, ErrIllegal) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	var none *Cell
	if cells[0].Accept(East, nil) == nil || none.Move(East, X) == nil || none.IsStraight(East) {
		t.Error("a nil cell was accepted")
	}
	if got := cells[0].Display(East); got != "[X][ ][ ]" {
		t.Errorf("the row changed to %s", got)
	}
}

func TestGridEqualsTheGame(t *testing.T) {
	for size := MinSize; size <= MaxSize; size++ {
		series := randomGames(t, size, 11)
		for number := range max(2000/(size*size*size), 1) {
			g := NewGame(size)
			grid, err := NewGrid(size)
			if err != nil {
				t.Fatal(err)
			}
			for _, move := range series.Game(number).Moves() {
				if err := errors.Join(grid.Push(move, g.Turn()), g.Push(move)); err != nil {
					t.Fatal(err)
				}
				same := slices.Equal(grid.Straights(), g.Straights())
				for square := range size * size {
					same = same && grid.Cell(square/size, square%size).Token() == g.At(square/size, square%size)
				}
				if !same {
					t.Fatalf("%s: the grid is\n%v", g.Text(), grid)
				}
			}
		}
	}
}

func TestGridRefusesWhatIsOffIt(t *testing.T) {
	if _, err := NewGrid(21); err == nil {
		t.Error("a grid of 21 was made")
	}
	grid, _ := NewGrid(3)
	if err := grid.Push(Move{Top, 4}, X); !errors.Is(err, ErrIllegal) || grid.Cell(3, 0) != nil {
		t.Errorf("got %v", err)
	}
}
