package play

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/console"
	"puzzlebook/puzzles/wordsearch"
)

type wordTable struct {
	g       *wordsearch.Game
	first   *draw.Point // the first letter, once it is picked
	suggest bool        // list the words that are left, in place of those found
}

// WordSearch seats a player at a word search.
func WordSearch(g *wordsearch.Game) (Table, error) {
	if g.Board().Rows() == 0 {
		return nil, errors.New("the game has no board: make it with wordsearch.NewGame")
	}
	return &wordTable{g: g}, nil
}

func (t *wordTable) Type(ctx context.Context, c console.Console) error {
	return wordsearch.PlayContext(ctx, c, t.g)
}

func (t *wordTable) game() any { return t.g }
func (t *wordTable) work() job { return nil }

func (t *wordTable) controls() draw.Figure {
	if max(t.g.Board().Rows(), t.g.Board().Columns()) > draw.MaxSide {
		return draw.Figure{}
	}
	words, caption := t.g.Found(), "Words found"
	if t.suggest {
		words, caption = t.g.Remaining(), "Words not found yet"
	} else if len(words) == 0 {
		caption = "Click the first letter of a word, then its last."
	}
	return draw.Stack(draw.WordScore(t.g), draw.Beside(draw.LetterButtons(t.g, t.first), draw.Stack(
		draw.Buttons("",
			draw.Button{Label: "List", Action: "list", Key: "l", Chosen: !t.suggest},
			draw.Button{Label: "Suggest", Action: "suggest", Key: "s", Chosen: t.suggest},
			doneButton),
		draw.Field("Or type a guess:", "guess", "d3 den"),
		draw.Line(caption), draw.WordTable(words))))
}

func (t *wordTable) press(verb, argument string) (string, error) {
	switch verb {
	case "list", "suggest":
		t.suggest = verb == "suggest"
		return "", nil
	case "guess":
		t.first = nil
		return t.judge(t.g.Guess(argument))
	case "square":
		var p draw.Point
		if _, err := fmt.Sscan(argument, &p.Row, &p.Column); err == nil && t.g.Board().Letter(p.Row, p.Column) != "" {
			return t.pick(p)
		}
	}
	return "", errUnknown
}

func (t *wordTable) pick(p draw.Point) (string, error) {
	first := t.first
	if first == nil {
		t.first = &p
		return fmt.Sprintf("From %s%d: now the last letter.", wordsearch.RowLabel(p.Row), p.Column), nil
	}
	t.first = nil
	if *first == p && !slices.ContainsFunc(t.g.Remaining(), func(word wordsearch.Placement) bool { return word.Length == 1 }) {
		return "", nil // a second click takes the first back
	}
	return t.judge(t.g.GuessLine(first.Row, first.Column, p.Row, p.Column))
}

func (t *wordTable) judge(reply wordsearch.Reply, err error) (string, error) {
	switch {
	case err != nil:
		return "", err
	case reply.Outcome != wordsearch.Correct:
		return fmt.Sprintf("✗ %s: %v", reply.Word, reply), nil
	case t.g.Won():
		return "✓ Congratulations, you found all the words!", nil
	}
	return "✓ " + reply.String(), nil
}
