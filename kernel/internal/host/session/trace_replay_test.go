package session

import (
	"fmt"
	"strings"
	"testing"

	"puzzlebook/internal/number"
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

func TestPrintsCannotBuryACard(t *testing.T) {
	n := newNotebook(t)
	for code, want := range map[string]int{"%%\ncheck.Exercise(`search`, 1)": linesBesideCard, "%%\ncheck.Try(func() {})": 0} {
		page := &limitedPage{}
		testenv.OK(t, n.Execute(t.Context(), 1, code, page))
		if page.lines != want {
			t.Errorf("%q may show %d lines, want %d", code, page.lines, want)
		}
	}
}

type limitedPage struct {
	recorder
	lines int
}

func (p *limitedPage) LimitLines(lines int) { p.lines = lines }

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

func TestAReplayFollowsTheStudentsCodeToItsFailure(t *testing.T) {
	n := newNotebook(t)
	n.run(`func table() (sum int) {
	for i := range 2000 { sum += i }
	return sum
}
func earlier(n int) int {
	for range 2000 { n += 0 }
	return 10 / (n - 1)
}
var sums = lesson.Lesson{Name: "sums", Given: []string{"table"}, Exercises: []lesson.Exercise{
	{Name: "earlier", Points: 1, Cases: lesson.Cases{lesson.Call(2), lesson.Call(3)}},
	{Name: "answer", Points: 1, Cases: lesson.Cases{lesson.Call(1), lesson.Call(2)}, Solution: func(n int) int {
		for range 2000 { n += 0 }
		return n
	}},
}}`)
	check := func(body string) *screening {
		t.Helper()
		const cell = "func own(n int) int { return n + 1 }\nfunc answer(n int) int {\n%s\n}\n%%%%\nlesson.Check(sums, `answer`, answer)"
		return n.screen(t.Context(), fmt.Sprintf(cell, body), &screening{})
	}
	s := check("sum := table() + earlier(2)\nreturn own(sum)")
	wantText(t, "the lines", s.lines(), "3 4 1 1 4")

	s = check("list := []int{7, 8}\nfor range 1000 {\nfor _, item := range list {\nn += item\n}\n}\nreturn n")
	n.holds(s.frames[0].Caption, "answer(1) is called")
	n.holds(s.last().Caption, "answer(…) returns 15001.")
	// Lines 3, 4 and 9 and the return take a step each, and each turn takes six.
	s.frame(fmt.Sprintf("Here %s steps are left out", number.Count(6004-len(s.frames))))
	for _, f := range s.frames {
		if strings.Contains(f.Text, "item = 8") && strings.Contains(f.Text, "7 ▲ item") {
			t.Fatalf("a loop that began unseen points at the wrong item: %s", f.Text)
		}
	}

	s = check("return earlier(table() / table())")
	n.holds(s.last().Caption+s.last().Text, "line 7: runtime error: integer divide by zero", "answer(…) earlier(…)")

	s = check("for {\nn += table()\n}")
	n.holds(s.lines()+s.last().Caption, "3 4 3 4 3 4", "Recording stopped here")
}
