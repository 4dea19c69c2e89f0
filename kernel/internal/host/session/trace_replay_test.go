package session

import (
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestFailedCheckIsReplayed(t *testing.T) {
	n := newNotebook(t)
	check := func(code string) *screening {
		t.Helper()
		s := n.screen(t.Context(), code, &screening{})
		if s.err != nil || len(s.pages) != 1 || strings.Count(s.String(), "above") != 1 {
			t.Errorf("the cell ended with %v and %d players, after:\n%s", s.err, len(s.pages), s)
		}
		return s
	}
	const fits = `import "puzzlebook/notebooks/check"
var rowStep = [8]int{-1, -1, 0, 1, 1, 1, 0, -1}
var columnStep = [8]int{0, 1, 1, 1, 0, -1, -1, -1}
func fits(board []string, row, column, direction, length int) bool {
	lastRow := row + (length-1)*rowStep[direction]
	lastColumn := column + (length-1)*columnStep[direction]
	return lastRow >= 0 && lastRow <= len(board) && lastColumn >= 0 && lastColumn < len(board[0])
}
%%
fmt.Println("above")
check.Exercise("fits", fits)`
	s := check(fits)
	wantText(t, "the lines of the one case", s.lines(), "5 6 7 7")
	n.holds(s.last().Caption+s.last().Text, "returns true", "◀ lastRow=")
	if strings.Contains(s.last().Text, "Printed") {
		t.Error("the replay shows what was printed before its case")
	}

	s = check(`type Cell struct {
	Token      rune
	Neighbours map[rune]*Cell
}
func NewCell() *Cell { return &Cell{Token: ' ', Neighbours: map[rune]*Cell{}} }
func (c *Cell) Move(direction, token rune) {
	held := c.Token
	c.Token = token
	if held != ' ' { c.Neighbours[direction].Move(direction, held) }
}
%%
fmt.Println("above")
check.Exercise("Move", (*Cell).Move)`)
	n.holds(s.last().Caption+s.last().Text, "line 7: runtime error: invalid memory address", "c = nil")

	s = check(`func solve(numbers []int, target int) ([]string, bool) {
	fmt.Println("trying", len(numbers))
	return solve(numbers, target)
}
%%
fmt.Println("above")
check.Exercise("solve", solve)`)
	n.holds(s.last().Caption+s.last().Text, "Recording stopped here", "same arguments again", "trying")

	passed := &screening{}
	if err := n.Execute(t.Context(), 9, strings.Replace(fits, "<=", "<", 1), passed); err != nil || len(passed.pages) > 0 {
		t.Errorf("a check that passes ended with %v and %d players", err, len(passed.pages))
	}
}

func TestAReplayThatWaitsIsEnded(t *testing.T) {
	testenv.Long(t)
	n := newNotebook(t)
	s := n.screen(t.Context(), `func rowUnderPen(y, count int) int {
	time.Sleep(time.Hour)
	return 0
}
%%
check.Exercise("rowUnderPen", rowUnderPen)`, &screening{})
	n.holds(s.last().Caption+s.last().Place, "still on this line after 20 seconds", ":2")
}
