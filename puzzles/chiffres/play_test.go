package chiffres_test

import (
	"strings"
	"testing"

	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/console"
)

// typeInto plays the lines, and returns the screen.
func typeInto(t *testing.T, g *chiffres.Game, typed string) string {
	t.Helper()
	var screen strings.Builder
	do(t, chiffres.Play(t.Context(), console.New(strings.NewReader(typed), &screen), g))
	return screen.String()
}

func TestTypedControls(t *testing.T) {
	const tiles = "3 5 6 6 7 100 -> "
	for _, c := range []struct{ typed, game, said string }{
		{"", tiles + "179", "Available: 3 5 6 6 7 100"},
		{"7x6\r\n100 - 42\n58*3+5", tiles + "179; 7 * 6 = 42; 100 - 42 = 58; 58 * 3 = 174; 174 + 5 = 179", "Le compte est bon!"},
		{"6\n6\n÷\n", tiles + "179; 6 / 6 = 1", "3 5 <6> <6> 7"},
		{"3\n5\nx\n", tiles + "179; 5 * 3 = 15", "5 × 3 = 15"},
		{"3\n3\n", tiles + "179", "<3>"},
		{"3+5\n6+6\nU\n", tiles + "179; 5 + 3 = 8", "6 + 6 = 12"},
		{"3+5\n6+6\nretry\n", tiles + "179", "6 + 6 = 12"},
		{"7*6\nh\n", tiles + "179; 7 * 6 = 42", "Try 100 − 42 = 58."},
		{"tiles 2 3\nhint\n", "2 3 -> 179", "The nearest that you can make from here is 6. Try 3 × 2 = 6."},
		{"s\n", tiles + "179", "Exact, with 5 tiles"},
		{"target 200\ntile 2 25\ntext\n", "3 25 6 6 7 100 -> 200", "> 3 25 6 6 7 100 -> 200\n"},
		{"?\nq\n3+5\n", tiles + "179", "undo"},
		{"7/5\n", tiles + "179", "Sorry, 7 ÷ 5 is a fraction"},
		{"+\n", tiles + "179", "mark two numbers"},
		{"4\n", tiles + "179", "4 is not available"},
		{"tile 7 1\n", tiles + "179", "1..6"},
		{"pass\n", tiles + "179", `"pass" is not a step or a command`},
	} {
		g := exampleGame()
		if screen := typeInto(t, g, c.typed); g.Text() != c.game || !strings.Contains(screen, c.said) {
			t.Errorf("%q left %q, want %q, and %q in\n%s", c.typed, g.Text(), c.game, c.said, screen)
		}
	}
}

func TestTypedDeals(t *testing.T) {
	got, want := exampleGame(), exampleGame()
	typeInto(t, got, "n\nt\n")
	want.NewProblem()
	if want.NewTarget(); got.Text() != want.Text() {
		t.Errorf("got %q, want %q", got.Text(), want.Text())
	}
}

func FuzzTypedPlay(f *testing.F) {
	f.Add("7x6\n3\n5\n-\nu\nh\ntile 1 9\nt\nn\ntiles 1 2\ntarget 5\ns")
	f.Fuzz(func(t *testing.T, typed string) {
		g := exampleGame()
		typeInto(t, g, typed[:min(len(typed), 200)])
		checkPastesBack(t, g)
	})
}
