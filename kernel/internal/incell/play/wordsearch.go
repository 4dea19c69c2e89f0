package play

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"puzzlebook/internal/number"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/console"
	"puzzlebook/puzzles/wordsearch"
)

type wordController struct {
	g       *wordsearch.Game
	first   *draw.Point // the first letter, once it is picked
	suggest bool        // list the words that are left, in place of those found
}

// WordSearch returns the controller of a word search.
func WordSearch(g *wordsearch.Game) (Controller, error) {
	if g.Board().Rows() == 0 {
		return nil, errors.New("the game has no board: make it with wordsearch.NewGame")
	}
	return &wordController{g: g}, nil
}

func (t *wordController) PlayTyped(ctx context.Context, c console.Console) error {
	return wordsearch.PlayContext(ctx, c, t.g)
}

func (t *wordController) still() (string, draw.Figure) { return draw.Of(t.g, nil) }
func (t *wordController) work() job                    { return nil }
func (t *wordController) restoreExtras(record)         {}

func (t *wordController) record() record {
	found := t.g.Found()
	r := record{Start: fmt.Sprint("wordsearch ", t.g.Board().Text(), " ", len(found)+len(t.g.Remaining())), End: t.g.Text()}
	if len(found) == 0 {
		return r
	}
	for _, word := range found {
		r.Moves = append(r.Moves, ends(word))
	}
	r.Summary = number.Of(len(found), "word") + " found"
	r.Code = fmt.Sprintf("game := nb.Must(wordsearch.ParseGame(%q, nil))", r.End)
	if name := t.g.Dictionary(); name != "English" {
		r.Code = fmt.Sprintf("game := nb.Must(wordsearch.ParseGame(%q, dictionary)) // the dictionary is %q", r.End, name)
	}
	return r
}

// ends names a word's first and last squares.
func ends(word wordsearch.Placement) string {
	row, column := word.Square(word.Length - 1)
	return fmt.Sprint(word.Row, word.Column, row, column)
}

// resume adds the earlier words to those that have been found since.
func (t *wordController) resume(r record) error {
	for _, word := range t.g.Remaining() {
		if !slices.Contains(r.Moves, ends(word)) {
			continue
		}
		row, column := word.Square(word.Length - 1)
		if _, err := t.g.GuessLine(word.Row, word.Column, row, column); err != nil {
			return err
		}
	}
	return nil
}

func (t *wordController) controls() draw.Figure {
	if max(t.g.Board().Rows(), t.g.Board().Columns()) > draw.MaxSide {
		return draw.Figure{}
	}
	words, caption := t.g.Found(), "Words found"
	if t.suggest {
		words, caption = t.g.Remaining(), "Words not found yet"
	} else if len(words) == 0 {
		caption = "Click the letters at the two ends of a word."
	}
	return draw.Stack(draw.WordScore(t.g), draw.Beside(draw.LetterButtons(t.g, t.first), draw.Stack(
		draw.Buttons("",
			draw.Button{Label: "List", Action: "list", Key: "l", Chosen: !t.suggest},
			draw.Button{Label: "Suggest", Action: "suggest", Key: "s", Chosen: t.suggest},
			doneButton),
		draw.Field("Or type a guess in the box:", "guess", "d3 den"),
		draw.Line(caption), draw.WordTable(words, t.g.Board().RightToLeft()))))
}

func (t *wordController) press(verb, argument string) (string, error) {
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

func (t *wordController) pick(p draw.Point) (string, error) {
	first := t.first
	if first == nil {
		t.first = &p
		return fmt.Sprintf("From %s%d: now the other end.", wordsearch.RowLabel(p.Row), p.Column), nil
	}
	t.first = nil
	if *first == p && !slices.ContainsFunc(t.g.Remaining(), func(word wordsearch.Placement) bool { return word.Length == 1 }) {
		return "", nil // a second click takes the first back
	}
	reply, err := t.g.GuessLine(first.Row, first.Column, p.Row, p.Column)
	if err == nil && reply.Outcome == wordsearch.NotAWord {
		// Two clicks name a line, whichever end comes first.
		if back, err := t.g.GuessLine(p.Row, p.Column, first.Row, first.Column); err == nil && back.Outcome != wordsearch.NotAWord {
			reply = back
		}
	}
	return t.judge(reply, err)
}

func (t *wordController) judge(reply wordsearch.Reply, err error) (string, error) {
	switch {
	case err != nil:
		return "", err
	case reply.Outcome != wordsearch.Correct:
		return fmt.Sprintf("✗ %s: %v", reply.Word, reply), nil
	case t.g.Over():
		return "✓ " + t.g.Ending(), nil
	}
	return "✓ " + reply.String(), nil
}
