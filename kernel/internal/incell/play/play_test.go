package play

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

// A person plays at a table, in the place of the kernel and the browser.
type person struct {
	*testing.T
	events    *gob.Encoder
	screen    pipe.Screen
	interrupt context.CancelFunc
	ended     chan error
}

// Time stands still while a test computes, so no search may be limited by it alone.
func TestMain(m *testing.M) {
	hinter, analyst = pousse.Search{Depth: 4}, pousse.Analyst{Depth: 4}
	m.Run()
}

// sit runs a script in which time passes only while all else waits.
func sit(t *testing.T, table Controller, first string, script func(p *person)) {
	pipe.RegisterTypes()
	synctest.Test(t, func(t *testing.T) {
		fromCell, out := io.Pipe()
		back, toCell := io.Pipe()
		defer func() { _ = errors.Join(out.Close(), toCell.Close()) }()
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		p := &person{T: t, events: gob.NewEncoder(toCell), interrupt: interrupt, ended: make(chan error, 1)}
		go func() { p.ended <- Click(ctx, pipe.NewClient(out, back), table) }()
		go p.watch(gob.NewDecoder(fromCell))
		synctest.Wait()
		p.send(first)
		synctest.Wait()
		script(p)
	})
}

func (p *person) watch(cell *gob.Decoder) {
	for d := (pipe.Display{}); cell.Decode(&d) == nil; {
		v := d.Data[pipe.KeyValue].(pipe.CommValue)
		p.screen = pipe.Screen{}
		testenv.Must(0, json.Unmarshal([]byte(v.Value.(string)), &p.screen))
		if v.Address == pipe.AddressClose {
			p.send(pipe.EventClosed)
		}
	}
}

func (p *person) send(event string) {
	_ = p.events.Encode(pipe.CommValue{Address: pipe.AddressEvent, Value: event}) // fails once a script has ended
}

// press uses controls, which must be on the screen. Text for a field follows a colon.
func (p *person) press(actions ...string) {
	p.Helper()
	for _, action := range actions {
		control, _, _ := strings.Cut(action, ":")
		p.sees(`data-action="` + control + `"`)
		p.send(pipe.EventAction + strings.Replace(action, ":", " ", 1))
		synctest.Wait()
	}
}

func (p *person) wait() {
	time.Sleep(time.Minute)
	synctest.Wait()
}

func (p *person) sees(parts ...string) {
	p.Helper()
	for _, part := range parts {
		if !strings.Contains(html.UnescapeString(p.screen.Live), part) {
			p.Fatalf("no %q in:\n%s", part, regexp.MustCompile(`(<[^>]*>)+`).ReplaceAllString(p.screen.Live, " "))
		}
	}
}

func (p *person) leaves(still string) {
	p.Helper()
	if err := <-p.ended; err != nil || !strings.Contains(p.screen.Still, still) || strings.Contains(p.screen.Still, "<button") {
		p.Errorf("play ended with %v, and left %s", err, p.screen.Still)
	}
}

func wordGame() *wordsearch.Game {
	return wordsearch.NewGame(wordsearch.NewBoard(63), wordsearch.NewDictionary("two", "den", "mead"))
}

func sumsGame() *chiffres.Game {
	return testenv.Must(chiffres.NewGame(chiffres.NewPuzzle(179, 3, 5, 6, 6, 7, 100)))
}

func TestWordSearch(t *testing.T) {
	sit(t, testenv.Must(WordSearch(wordGame())), pipe.EventReady, func(p *person) {
		p.press("square 0 0", "square 0 0", "square 3 3")
		p.sees(`aria-label="D3 d" aria-pressed`, "From D3")
		p.press("square 5 1")
		p.sees("you found: den", `title="den D3 SW"`, "Found 1 of 2")
		p.press("square 0 0", "square 1 2")
		p.sees("✗ A0 and B2 share no row")
		p.press("square 0 0", "square 0 2")
		p.sees("✗ rwv: ", "not in the dictionary")
		p.press("suggest")
		p.sees(">mead<")
		p.press("list")
		p.sees(">den<")
		p.press("guess:D1, MEAD")
		p.sees("all the words")
		p.press("done")
		p.leaves("Found 2 of 2")
	})
}

func TestChiffres(t *testing.T) {
	g := sumsGame()
	sit(t, testenv.Must(Chiffres(g)), pipe.EventReady, func(p *person) {
		p.press("mark 2", "mark 3", "apply -")
		p.sees("is zero")
		p.press("mark 4", "mark 5", "apply *", "undo", "hint")
		p.sees("Try 7 × 6 = 42.")
		p.press("mark 0", "mark 1", "apply +", "solve")
		p.sees("Exact, with 5 tiles", ">174<")
		if p.press("undo"); len(g.Steps()) != 1 {
			t.Errorf("Solve and Undo left the player the steps %v", g.Steps())
		}
		if p.press("retry"); len(g.Steps()) != 0 {
			t.Errorf("Retry left %v", g.Steps())
		}
		refusals := map[string]string{"<b>": "not a whole number", "0": "outside the limits", "99999999999999999999": "too large"}
		for text, want := range refusals {
			p.press("tile 0:" + text)
			p.sees(want, `value="3"`)
		}
		p.press("tile 0: 79", "target:180", "target:179", "mark 0", "mark 5", "apply +")
		p.sees("Le compte est bon!")
		if p.press("new-target"); g.Puzzle().Target == 179 || g.Puzzle().Tiles[0] != 79 {
			t.Errorf("New target gave %v", g.Puzzle())
		}
		if p.press("new-problem"); g.Puzzle().Tiles[0] == 79 {
			t.Errorf("New problem gave %v", g.Puzzle())
		}
		p.press("done")
		p.leaves(fmt.Sprint(g.Puzzle().Target))
	})
}

func TestSolveCanBeStopped(t *testing.T) {
	table := testenv.Must(Chiffres(sumsGame()))
	testenv.Must(table.press("solve", ""))
	if !strings.Contains(table.controls().HTML, `title="Key: x">Stop<`) {
		t.Error("Stop cannot be pressed")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	work := table.work()
	if testenv.Must(table.press("stop", "")); table.work() != nil {
		t.Error("the solver is still wanted")
	}
	if _, err := work(ctx)(); !errors.Is(err, context.Canceled) {
		t.Errorf("the cancelled solver returned %v", err)
	}
}

func TestPousseAgainstTheComputer(t *testing.T) {
	g := pousse.NewGame(3)
	bottom := pousse.PlayerFunc(func(*pousse.Game) pousse.Move { return pousse.Move{Side: pousse.Left, Index: 3} })
	sit(t, testenv.Must(Pousse(g, bottom)), pipe.EventReady, func(p *person) {
		for _, step := range []struct {
			actions    []string
			sees, game string
		}{
			{[]string{"push L1", "push L2"}, "O played L3.", "3x3 L1 L3"},
			{[]string{"push T2", "undo"}, "X to move.", "3x3 L1 L3"},
			{[]string{"restart", "restart", "undo"}, "Back to the game of 2 moves.", "3x3 L1 L3"},
			{[]string{"push:l9"}, "✗ ", "3x3 L1 L3"},
			{[]string{"undo", "undo"}, "X to move.", "3x3"},
			{[]string{"computer X"}, "X played L3.", "3x3 L3"},
			{[]string{"computer off", "restart", "push L1", "push L2", "push L1"}, "O to move.", "3x3 L1 L2 L1"},
			{[]string{"push B1", "undo", "push L2", "hint"}, "Try ", "3x3 L1 L2 L1 L2"},
			{[]string{"push:l 1"}, "X wins with row 1.", "3x3 L1 L2 L1 L2 L1"},
		} {
			p.press(step.actions...)
			p.wait()
			if p.sees(step.sees); g.Text() != step.game {
				t.Fatalf("%q gave %s, want %s", step.actions, g.Text(), step.game)
			}
		}
		p.press("done")
		p.leaves("Winning straight")
	})
}

func TestAnOpponentThatPanicsLeavesTheGame(t *testing.T) {
	panicky := pousse.PlayerFunc(func(*pousse.Game) pousse.Move { panic("oops") })
	sit(t, testenv.Must(Pousse(pousse.NewGame(3), panicky)), pipe.EventReady, func(p *person) {
		p.press("push L1")
		p.wait()
		p.sees("left the game: panicked in a function literal at line", "oops", "O to move.")
	})
}

func TestAnInterruptEndsPlayWhileTheOpponentThinks(t *testing.T) {
	endless := pousse.PlayerFunc(func(*pousse.Game) pousse.Move { time.Sleep(time.Hour); return pousse.Move{} })
	sit(t, testenv.Must(Pousse(pousse.NewGame(3), endless)), pipe.EventReady, func(p *person) {
		p.press("push L1")
		p.wait()
		p.sees("O is thinking")
		start := time.Now()
		p.interrupt()
		if p.leaves("Move 1: X played L1"); time.Since(start) > 0 {
			t.Error("play waited for the opponent")
		}
		time.Sleep(time.Hour)
	})
}

func TestNoClicks(t *testing.T) {
	sit(t, testenv.Must(WordSearch(wordGame())), pipe.EventClosed, func(p *person) {
		if err := <-p.ended; !errors.Is(err, ErrNoClicks) {
			t.Errorf("a board that the kernel closed: %v", err)
		}
	})
	wide := wordsearch.NewGame(testenv.Must(wordsearch.NewBoardOfSize(1, 2, 41)), wordsearch.NewDictionary("one", "den"))
	if err := Click(t.Context(), nil, testenv.Must(WordSearch(wide))); !errors.Is(err, ErrNoClicks) {
		t.Errorf("a board too wide to draw: %v", err)
	}
}

// A browser can send an action of an earlier screen, or any text from a field.
func TestAnyOrderOfActionsLeavesABoard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	control := regexp.MustCompile(`data-action="([^"]*)"`)
	for _, table := range newTables() {
		actions := control.FindAllStringSubmatch(table.controls().HTML, -1)
		for range 300 {
			action := actions[random.IntN(len(actions))][1] + []string{"", "", "", " 7", " -1", " <i>\xff"}[random.IntN(6)]
			verb, argument, _ := strings.Cut(action, " ")
			reply := sentence(table.press(verb, argument))
			if page := table.controls().HTML; !strings.Contains(page, ">Done<") || strings.Contains(page, "<i>") {
				t.Fatalf("after %q (%s): %s", action, reply, page)
			}
		}
	}
}

func TestAWordIsFoundFromEitherEnd(t *testing.T) {
	sit(t, testenv.Must(WordSearch(wordGame())), pipe.EventReady, func(p *person) {
		p.press("square 5 1", "square 3 3")
		p.sees("you found: den")
		p.press("square 5 1", "square 3 3")
		p.sees("den: You previously guessed")
	})
}

func TestAWordSearchEndsWhenOnlyCopiesAreLeft(t *testing.T) {
	g := wordsearch.NewGame(testenv.Must(wordsearch.ParseBoard("eye/xxx")), wordsearch.NewDictionary("one", "eye"))
	sit(t, testenv.Must(WordSearch(g)), pipe.EventReady, func(p *person) {
		p.press("square 0 0", "square 0 2")
		p.sees("another copy of a word that you found. Congratulations")
		p.press("done")
		p.leaves("✓ Found 1 of 2 words from one; the rest are copies")
	})
}

func TestUndoBringsBackAReplacedProblem(t *testing.T) {
	g := sumsGame()
	sit(t, testenv.Must(Chiffres(g)), pipe.EventReady, func(p *person) {
		p.press("mark 0", "mark 1", "apply +")
		before := g.Text()
		for _, action := range []string{"new-problem", "new-target", "retry", "tile 0:9", "target:200"} {
			p.press(action, "mark 0", "mark 1", "apply +", "undo", "undo")
			if g.Text() != before {
				t.Fatalf("Undo after %s gave %s, want %s", action, g.Text(), before)
			}
		}
	})
}

func TestAnalysisOnTheBoard(t *testing.T) {
	g := testenv.Must(pousse.ParseGame("3x3 L1 L2 L1"))
	sit(t, testenv.Must(Pousse(g, nil)), pipe.EventReady, func(p *person) {
		p.press("analyse")
		p.sees("Best line", "<b>loses in 2</b>")
		p.press("push L3")
		p.sees("O played L3.", "<b>wins in 1</b>")
		p.press("push L1", "review")
		p.sees("??", "Better", "Back to the game")
		p.press("move 1")
		p.sees("Move 1: X played L1")
		p.press("back", "undo")
		if g.Text() != "3x3 L1 L2 L1 L3" {
			t.Errorf("the review left %s", g.Text())
		}
	})
}
