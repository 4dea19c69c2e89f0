package chiffres_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
)

var textForms = []string{
	"3 5 6 6 7 100 -> 179",
	"100 1 -> 100; pool 28; draw 7; targets 1..50; max-product 30000",
	"1 2 -> 3; from 1 2 3 12 37 40",
	"3 5 6 6 7 100 -> 179; large 1; solvable; needing 4; redeals 2; 100 + 6 = 106; 7 - 3 = 4; mark 0 3",
	"6 3 6 7 -> 179; mark 0 3; *",
}

func TestTextFormsStayAsTheyAre(t *testing.T) {
	for _, text := range textForms {
		if got := newGame(text).Text(); got != text {
			t.Errorf("%q came back as %q", text, got)
		}
	}
}

func TestPuzzlesAreReadAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{"3,5,6,6,7,100=179", "\ufeff3\t5 6 6 7\u00a0100 → 179\r\n", "[3, 5, 6, 6, 7, 100]->179;",
		example().String()} {
		if p, err := chiffres.ParsePuzzle(text); err != nil || p.Text() != example().Text() {
			t.Errorf("%q gave %v, %v", text, p, err)
		}
	}
}

func TestBadTextIsRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"3 5 6":                "is not a puzzle",
		"3 five -> 8":          `"five" is not a whole number`,
		"3 5 ->":               "a number is missing",
		"3 5 -> 8; pool 25":    "24 or 28",
		"3 5 -> 8; 3 + + 5":    "syntax error",
		"3 5 -> 8; mark first": `"first"`,
	} {
		_, err := chiffres.ParseGame(text)
		wantError(t, err, chiffres.ErrMalformed, cause)
	}
	for text, cause := range map[string]string{
		"3 5 -> 8; 3 + 3":                   `in "3 + 3": tile 3 is used twice`,
		"3 5 -> 8; targets 0..5":            "limits 1..999999",
		"3 5 -> 8; large 5":                 "0..4 large tiles",
		"3 -> 99999999999999999999":         "past every limit",
		strings.Repeat("1 ", 1e5) + "-> 10": "over the limit of 8",
	} {
		_, err := chiffres.ParseGame(text)
		wantError(t, err, chiffres.ErrIllegal, cause)
	}
	_, err := chiffres.ParsePuzzle("3 5 -> 8; 3 + 5")
	wantError(t, err, chiffres.ErrMalformed, "is not a rule")
}

func checkPastesBack(t *testing.T, g *chiffres.Game) {
	t.Helper()
	pasted, err := chiffres.ParseGame(g.Text())
	if err != nil {
		t.Fatalf("%q: %v", g.Text(), err)
	}
	g = g.Clone()
	for more := true; more; more = g.Undo() == nil && pasted.Undo() == nil {
		if pasted.String() != g.String() || pasted.Text() != g.Text() {
			t.Fatalf("%q pastes back as\n%v\nwant\n%v", g.Text(), pasted, g)
		}
	}
}

func TestAnyGamePastesBack(t *testing.T) {
	random := seeded(5)
	for range 60 {
		// Few different tiles, so that it matters which of two equal numbers was taken.
		rules := chiffres.Rules{Pool: slices.Repeat([]int{1, 2, 3}, 4), MaxProduct: pick(random, 0, 20)}
		g := testenv.Must(chiffres.NewGame(chiffres.Puzzle{Tiles: randomTiles(random, 6), Target: 12, Rules: rules}))
		for range 40 {
			pressAny(random, g)
			checkPastesBack(t, g)
		}
		pasted := newGame(g.Text())
		g.NewProblem()
		if pasted.NewProblem(); pasted.Text() != g.Text() {
			t.Fatalf("the pasted game dealt %q, want %q", pasted.Text(), g.Text())
		}
	}
}

func FuzzParseGame(f *testing.F) {
	for _, text := range textForms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := chiffres.ParseGame(text)
		if err != nil {
			if errors.Is(err, chiffres.ErrMalformed) == errors.Is(err, chiffres.ErrIllegal) {
				t.Fatalf("error %q should be of one kind", err)
			}
			return
		}
		checkPastesBack(t, g)
		if p, err := chiffres.ParsePuzzle(g.Puzzle().Text()); err != nil || p.Text() != g.Puzzle().Text() {
			t.Fatalf("%q pastes back as %v, %v", g.Puzzle().Text(), p, err)
		}
	})
}

func FuzzParseTiles(f *testing.F) {
	f.Add("3, 5;6 [7]")
	f.Add("28")
	f.Fuzz(func(t *testing.T, text string) {
		if tiles, err := chiffres.ParseTiles(text); err == nil {
			testenv.Must(chiffres.NewGame(chiffres.NewPuzzle(1, tiles...)))
		}
		pool, err := chiffres.ParsePool(text)
		if err == nil && (len(pool) < 2 || slices.Min(pool) < 1 || slices.Max(pool) > chiffres.MaxTile) {
			t.Fatalf("%q gave the pool %v", text, pool)
		}
	})
}
