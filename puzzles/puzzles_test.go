package puzzles_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/console"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

func TestOneErrorMatchesEveryPuzzle(t *testing.T) {
	guess := func(text string) error {
		_, err := wordsearch.NewGame(wordsearch.NewBoard(63), nil).Guess(text)
		return err
	}
	numbers := testenv.Must(chiffres.NewGame(chiffres.NewPuzzle(103, 3, 7, 100)))
	for _, c := range []struct{ err, general, own, other error }{
		{guess("den"), puzzles.ErrMalformed, wordsearch.ErrMalformed, pousse.ErrIllegal},
		{guess("z9 den"), puzzles.ErrIllegal, wordsearch.ErrIllegal, puzzles.ErrMalformed},
		{numbers.Play("3 +"), puzzles.ErrMalformed, chiffres.ErrMalformed, puzzles.ErrIllegal},
		{numbers.Play("7 / 3"), puzzles.ErrIllegal, chiffres.ErrIllegal, wordsearch.ErrMalformed},
		{pousse.NewGame(4).Play("Q1"), puzzles.ErrMalformed, pousse.ErrMalformed, chiffres.ErrIllegal},
		{pousse.NewGame(4).Play("L5"), puzzles.ErrIllegal, pousse.ErrIllegal, puzzles.ErrMalformed},
	} {
		if !errors.Is(c.err, c.general) || !errors.Is(c.err, c.own) || errors.Is(c.err, c.other) {
			t.Errorf("%v should be %v in general and in its own package, and nothing else", c.err, c.general)
		}
	}
}

func TestEverySeededWordSearchCanBeFinished(t *testing.T) {
	for seed := range 100 {
		g := wordsearch.NewGame(wordsearch.NewBoard(seed), nil)
		left := len(g.Board().Solve(nil).Distinct())
		for _, p := range g.Remaining() {
			if g.Over() != (left == 0) {
				t.Fatalf("seed %d: Over is %v with %d words to claim", seed, g.Over(), left)
			}
			row, column := p.Square(p.Length - 1)
			if testenv.Must(g.GuessLine(p.Row, p.Column, row, column)).Outcome == wordsearch.Correct {
				left--
			}
		}
		if !g.Over() || strings.Contains(g.Ending(), " cop") == g.Won() {
			t.Errorf("seed %d ends with %q, and %v left", seed, g.Ending(), g.Remaining())
		}
	}
}

func TestChiffresIsOverWhenWonOrOutOfSteps(t *testing.T) {
	for steps, over := range map[string]bool{"3 + 7": false, "100 + 3": true, "100 + 3 * 7": true} {
		g := testenv.Must(chiffres.NewGame(chiffres.NewPuzzle(103, 3, 7, 100)))
		if err := g.Play(steps); err != nil || g.Over() != over {
			t.Errorf("after %s: Over is %v, error %v", steps, g.Over(), err)
		}
	}
}

func TestWordSearchPlayEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := wordsearch.NewGame(wordsearch.NewBoard(63), nil)
	err := wordsearch.PlayContext(ctx, console.New(strings.NewReader("d3 den\n"), io.Discard), g)
	if !errors.Is(err, context.Canceled) || len(g.Found()) > 0 {
		t.Errorf("got %v, and found %v", err, g.Found())
	}
}
