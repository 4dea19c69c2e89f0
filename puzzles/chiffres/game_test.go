package chiffres_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
)

func newGame(text string) *chiffres.Game { return testenv.Must(chiffres.ParseGame(text)) }

func exampleGame() *chiffres.Game { return testenv.Must(chiffres.NewGame(example())) }

func do(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func wantNumbers(t *testing.T, got []int, want ...int) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMarksFollowTheHandheld(t *testing.T) {
	g := exampleGame()
	do(t, g.Mark(4), g.Mark(1))
	wantNumbers(t, g.Marked(), 1, 4)
	do(t, g.Mark(4))
	wantNumbers(t, g.Marked(), 1)
	do(t, g.Mark(0), g.Mark(5))
	wantNumbers(t, g.Marked(), 5) // a third mark clears the first two
}

func TestAnOperatorPutsTheLargerFirstAndTheResultLast(t *testing.T) {
	for op, result := range map[chiffres.Op]int{chiffres.Add: 105, chiffres.Subtract: 95, chiffres.Multiply: 500, chiffres.Divide: 20} {
		g := exampleGame()
		do(t, g.Mark(1), g.Mark(5), g.Apply(op))
		wantNumbers(t, g.Available(), 3, 6, 6, 7, result)
		wantNumbers(t, g.Marked())
		if want := []chiffres.Step{{A: 100, Op: op, B: 5, Result: result}}; !slices.Equal(g.Steps(), want) {
			t.Errorf("got %v, want %v", g.Steps(), want)
		}
	}
}

func TestARefusalChangesNothing(t *testing.T) {
	const start = "3 5 6 6 7 100 -> 179; max-product 600; 100 + 5 = 105; mark 1 2"
	g := newGame(start)
	for _, c := range []struct {
		err, kind error
		cause     string
	}{
		{g.Apply(chiffres.Subtract), chiffres.ErrIllegal, "6 − 6 is zero"},
		{g.Apply('%'), chiffres.ErrMalformed, "not an operator"},
		{g.Mark(5), chiffres.ErrIllegal, "0..4"},
		{g.Mark(-1), chiffres.ErrIllegal, "0..4"},
		{g.Play("7 / 3"), chiffres.ErrIllegal, "fraction"},
		{g.Play("105 * 6"), chiffres.ErrIllegal, "cap of 600"},
		{g.Play("7 + 3", "100 + 6"), chiffres.ErrIllegal, "tile 100 is used twice"},
		{g.Play("7 + 3", "6 +"), chiffres.ErrMalformed, "syntax error"},
		{g.Play("7"), chiffres.ErrMalformed, "two numbers"},
		{g.SetTile(6, 1), chiffres.ErrIllegal, "0..5"},
		{g.SetTile(0, 10_000), chiffres.ErrIllegal, "1..9999"},
		{g.SetTarget(0), chiffres.ErrIllegal, "1..999999"},
		{exampleGame().Apply(chiffres.Add), chiffres.ErrIllegal, "mark two"},
		{exampleGame().Undo(), chiffres.ErrIllegal, "no step"},
	} {
		wantError(t, c.err, c.kind, c.cause)
	}
	if g.Text() != start {
		t.Errorf("the game is now %q", g.Text())
	}
}

func TestUndoRetryAndEdits(t *testing.T) {
	g := exampleGame()
	do(t, g.Play("5 + 7", "12 * 3"), g.Undo())
	wantNumbers(t, g.Available(), 3, 6, 6, 100, 12)
	clone := g.Clone()
	g.Retry()
	wantNumbers(t, g.Available(), 3, 5, 6, 6, 7, 100)
	do(t, g.Play("3 + 5"), g.SetTile(0, 79))
	wantNumbers(t, g.Available(), 79, 5, 6, 6, 7, 100)
	if do(t, g.Play("100 + 79")); !g.Won() {
		t.Error("179 was made, and the game is not won")
	}
	if do(t, g.SetTarget(180)); g.Won() || len(g.Steps()) != 0 {
		t.Errorf("a new target left %v", g)
	}
	if want := "3 5 6 6 7 100 -> 179; 7 + 5 = 12"; clone.Text() != want {
		t.Errorf("the clone is %q, want %q", clone.Text(), want)
	}
}

func TestHintsLeadToTheBestFromWhereThePlayerIs(t *testing.T) {
	for seed := range 40 {
		g := testenv.Must(chiffres.NewGame(testenv.Must(chiffres.Standard.Deal(seed))))
		do(t, g.Mark(seed%5), g.Mark(5), g.Apply(chiffres.Multiply))
		want, _ := plainBest(plainFewest(g.Available(), 0), g.Puzzle().Target)
		for step, err := g.Hint(t.Context()); err == nil; step, err = g.Hint(t.Context()) {
			do(t, g.Play(step.String()))
		}
		if !slices.Contains(g.Available(), want) || g.Won() != (want == g.Puzzle().Target) {
			t.Errorf("the hints did not lead to %d:\n%v", want, g)
		}
	}
}

func TestNewProblemAndNewTargetKeepTheConditions(t *testing.T) {
	g := testenv.Must(chiffres.NewGame(example(), chiffres.Large(3), chiffres.Needing(4)))
	seen := map[string]bool{}
	for range 20 {
		g.NewProblem()
		first := g.Puzzle()
		do(t, g.Mark(0), g.Mark(1), g.Apply(chiffres.Add))
		g.NewTarget()
		wantNumbers(t, g.Available(), first.Tiles...)
		for _, p := range []chiffres.Puzzle{first, g.Puzzle()} {
			best := testenv.Must(p.Solve())
			if seen[p.Text()] || countLarge(p.Tiles) != 3 || best.Distance() != 0 || best.TilesUsed() != 4 {
				t.Errorf("want a new puzzle with 3 large tiles that needs 4, got\n%v", best)
			}
			seen[p.Text()] = true
		}
	}
}

func TestConditionsThatCannotBeMetStillDeal(t *testing.T) {
	g := newGame("1 2 -> 3; large 0; needing 1")
	for _, redeal := range []func(){g.NewTarget, g.NewProblem} {
		before := g.Puzzle().Target
		if redeal(); g.Puzzle().Target == before || g.Puzzle().Target < 100 || countLarge(g.Available()) != 0 {
			t.Errorf("dealt %v", g)
		}
	}
}

func TestAGameThatWasNeverStartedDoesNotPanic(t *testing.T) {
	for _, g := range []*chiffres.Game{nil, {}} {
		g.Retry()
		g.NewTarget()
		_, errHint := g.Hint(t.Context())
		refusals := []error{g.Mark(0), g.Play("1+1"), g.SetTarget(1), g.SetTile(0, 1), errHint, chiffres.Play(t.Context(), nil, g)}
		for _, err := range refusals {
			wantError(t, err, chiffres.ErrIllegal, "NewGame")
		}
		if g.Won() || g.Text() != "" || g.Clone().Available() != nil {
			t.Errorf("got %v", g)
		}
	}
}

// pressAny uses one of the controls at random. A refusal is part of the test.
func pressAny(random *rand.Rand, g *chiffres.Game) {
	switch n := random.IntN(40); {
	case n < 24:
		_ = g.Mark(random.IntN(len(g.Available())))
	case n < 36:
		_ = g.Apply(pick(random, chiffres.Add, chiffres.Subtract, chiffres.Multiply, chiffres.Divide))
	case n < 38:
		_ = g.Undo()
	case n < 39:
		g.NewTarget()
	default:
		g.NewProblem()
	}
}
