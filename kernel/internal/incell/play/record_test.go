package play

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"strings"
	"testing"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/pousse"
)

// A spelling is a notebook's own game: each move adds a letter.
type spelling struct{ word string }

func (g *spelling) table() Controller { return g.worded("So far: ") }

func (g *spelling) worded(status string) Controller {
	look := func() Position {
		letters := []draw.Button{{Label: "a", Action: "move a"}, {Label: "b", Action: "move b"}}
		return Position{Status: status + g.word, Squares: [][]draw.Button{letters}}
	}
	return testenv.Must(Own(g, look, func(move string) error {
		switch {
		case strings.HasSuffix(g.word, "b") && move == "b":
			return errors.New("no two b")
		case strings.HasSuffix(g.word, "aa"):
			panic("too many")
		}
		g.word += move
		return nil
	}))
}

func newTables() []Controller {
	return []Controller{
		testenv.Must(WordSearch(wordGame())), testenv.Must(Chiffres(sumsGame())),
		testenv.Must(Pousse(pousse.NewGame(3), nil)), new(spelling).table(),
	}
}

func after(earlier pipe.Earlier) string {
	return pipe.EventReady + string(testenv.Must(json.Marshal(earlier)))
}

// recordOf plays a game to its last screen.
func recordOf(t *testing.T, table Controller, first string, actions ...string) (last pipe.Screen) {
	sit(t, table, first, func(p *person) {
		p.press(append(actions, "done")...)
		p.leaves("")
		last = p.screen
	})
	return last
}

func TestEveryGameResumes(t *testing.T) {
	for i, c := range []struct {
		actions []string
		code    string
	}{
		{[]string{"square 3 3", "square 5 1"}, ` words=2 D3-F1", dictionary))`},
		{[]string{"target:200", "mark 0", "mark 1", "apply +"}, `chiffres.ParseGame("3 5 6 6 7 100 -> 200; 5 + 3 = 8")`},
		{[]string{"push L1", "push T2", "push B3"}, `game := nb.Must(pousse.ParseGame("3x3 L1 T2 B3"))`},
		{[]string{"move a", "move b", "move b"}, `range []string{"a", "b"} { game.Play(move) }`},
	} {
		played := recordOf(t, newTables()[i], pipe.EventReady, c.actions...)
		restart := after(pipe.Earlier{InCell: played.Record})
		ignored := recordOf(t, newTables()[i], restart)
		for _, still := range []string{html.UnescapeString(played.Still), played.Text, ignored.Text} {
			if !strings.Contains(still, c.code) {
				t.Errorf("no %s in:\n%s", c.code, still)
			}
		}
		if ignored.Record != nil {
			t.Errorf("a game with no move replaced the earlier one: %s", ignored.Record)
		}
		if resumed := recordOf(t, newTables()[i], restart, "resume"); resumed.Still != played.Still {
			t.Errorf("resumed to:\n%s\nwant:\n%s", resumed.Text, played.Text)
		}
	}
}

func TestOnlyAGameThatFitsIsOffered(t *testing.T) {
	played := recordOf(t, testenv.Must(Pousse(pousse.NewGame(3), nil)), pipe.EventReady, "push L1").Record
	for name, c := range map[string]struct {
		game   string
		record json.RawMessage
	}{
		"another size":    {"4x4", played},
		"the same game":   {"3x3 L1", played},
		"a later version": {"3x3", json.RawMessage(strings.Replace(string(played), `"Version":1`, `"Version":2`, 1))},
		"no record":       {"3x3", json.RawMessage("[]")},
	} {
		table := testenv.Must(Pousse(testenv.Must(pousse.ParseGame(c.game)), nil))
		if last := recordOf(t, table, after(pipe.Earlier{InCell: c.record})); strings.Contains(last.Live, "Resume") {
			t.Errorf("%s is offered", name)
		}
	}
}

func TestResumingOffersTheGameThatItReplaces(t *testing.T) {
	played := recordOf(t, testenv.Must(Pousse(pousse.NewGame(3), nil)), pipe.EventReady, "push L1")
	g := pousse.NewGame(3)
	recordOf(t, testenv.Must(Pousse(g, nil)), after(pipe.Earlier{InCell: played.Record}), "push T2", "push T3", "resume", "resume")
	if g.Text() != "3x3 T2 T3" {
		t.Errorf("got %s", g.Text())
	}
}

func TestAnOwnGameResumesAcrossSittings(t *testing.T) {
	g := &spelling{}
	first := recordOf(t, g.table(), pipe.EventReady, "move a")
	second := recordOf(t, g.table(), after(pipe.Earlier{InCell: first.Record}), "move b")
	g = &spelling{}
	recordOf(t, g.table(), after(pipe.Earlier{InCell: second.Record}), "resume")
	if g.word != "ab" {
		t.Errorf("got %q", g.word)
	}
}

func TestAnOwnGameKeepsItsMovesWhenItIsReworded(t *testing.T) {
	g := &spelling{}
	first := recordOf(t, g.table(), pipe.EventReady, "move a", "move b")
	second := recordOf(t, g.worded("Word: "), after(pipe.Earlier{InCell: first.Record}), "move a")
	if !strings.Contains(second.Text, `{"a", "b", "a"}`) {
		t.Errorf("got:\n%s", second.Text)
	}
	g = &spelling{}
	if recordOf(t, g.worded("Word: "), after(pipe.Earlier{InCell: second.Record}), "resume"); g.word != "aba" {
		t.Errorf("resumed to %q", g.word)
	}
}

func TestAnOwnGameThatCodeMovesSaysSoAndResumesInParts(t *testing.T) {
	g := &spelling{}
	last := recordOf(t, g.table(), pipe.EventReady, "move a", "move b")
	g.word += "a"
	last = recordOf(t, g.table(), after(pipe.Earlier{InCell: last.Record}), "move b")
	last = recordOf(t, g.table(), after(pipe.Earlier{InCell: last.Record}), "move a")
	if !strings.Contains(last.Text, "cannot rebuild") || !strings.Contains(last.Text, `{"b", "a"}`) {
		t.Errorf("got:\n%s", last.Text)
	}
	g = &spelling{}
	last = recordOf(t, g.table(), after(pipe.Earlier{InCell: last.Record}), "resume")
	if g.word != "ab" || strings.Contains(last.Text, "cannot rebuild") {
		t.Errorf("resumed to:\n%s", last.Text)
	}
	g.word += "a"
	if recordOf(t, g.table(), after(pipe.Earlier{InCell: last.Record}), "resume"); g.word != "ababa" {
		t.Errorf("resumed to %q", g.word)
	}
}

func TestAGameWithItsStateElsewhereResumes(t *testing.T) {
	pile := 10
	nim := func() Controller {
		look := func() Position {
			return Position{Status: fmt.Sprint(pile), Buttons: []draw.Button{{Label: "Take", Action: "move 1"}}}
		}
		return testenv.Must(Own(struct{}{}, look, func(string) error { pile--; return nil }))
	}
	last := recordOf(t, nim(), pipe.EventReady, "move 1")
	last = recordOf(t, nim(), after(pipe.Earlier{InCell: last.Record}), "move 1")
	pile = 10
	if recordOf(t, nim(), after(pipe.Earlier{InCell: last.Record}), "resume"); pile != 8 {
		t.Errorf("resumed to %d", pile)
	}
}

func TestADigestFollowsDataAndNotAddresses(t *testing.T) {
	type cell struct {
		token rune
		next  map[rune]*cell
	}
	ring := func(token rune) *cell {
		a, b := &cell{}, &cell{token: token}
		a.next, b.next = map[rune]*cell{'E': b, 'N': nil, 'S': a}, map[rune]*cell{'W': a}
		return a
	}
	if one, same, other := digest(ring('X')), digest(ring('X')), digest(ring('O')); one != same || one == other {
		t.Error(one, same, other)
	}
}

func TestAnOwnGameOutlastsItsErrorsAndPanics(t *testing.T) {
	sit(t, new(spelling).table(), pipe.EventReady, func(p *person) {
		p.press("move b", "move b")
		p.sees("✗ No two b.")
		p.press("move a", "move a", "move a")
		p.sees("✗ Panic: too many.", "So far: baa<")
	})
}

func TestTheOpponentKeepsItsSideAfterAnEarlyDone(t *testing.T) {
	bottom := pousse.PlayerFunc(func(*pousse.Game) pousse.Move { return pousse.Move{Side: pousse.Left, Index: 3} })
	g := pousse.NewGame(3)
	left := recordOf(t, testenv.Must(Pousse(g, bottom)), pipe.EventReady, "push L1").Record
	for _, earlier := range []pipe.Earlier{{InCell: left}, {Latest: left}} {
		sit(t, testenv.Must(Pousse(g.Clone(), bottom)), after(earlier), func(p *person) {
			p.wait()
			p.sees("O played L3.", "X to move.")
		})
	}
}
