package nb

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

type forms map[string][]byte

func (f forms) MIMEBundle() (map[string][]byte, error) { return f, nil }

type panicky struct{}

func (panicky) MIMEBundle() (map[string][]byte, error) { panic("oops") }

var cells = map[string]func(){
	"show": func() {
		Show(pousse.NewGame(3), HTML("<p>a &amp; b</p><style>p{}</style>"), Markdown("*c*"), []int{1, 2}, nil)
		Show(image.NewGray(image.Rect(0, 0, 3, 2)), forms{"image/svg+xml": []byte("<svg/>"), "text/plain": []byte("chart")})
	},
	"errors": func() {
		Show(chiffres.NewPuzzle(0, 1).Solve())
		Show(panicky{}, image.Black)
		Play((*pousse.Game)(nil))
		Play(&chiffres.Game{})
		Play(&wordsearch.Game{})
		Play(&wordsearch.Game{}, pousse.Greedy{})
		Play(pousse.NewGame(3), pousse.Greedy{}, pousse.Greedy{})
	},
	"interact": func() {
		Interact(func(size int, _ pousse.Player) *pousse.Game { return pousse.NewGame(size) },
			Slider("size", 3, 6).Start(5), Choice[pousse.Player]("player", pousse.Random{}, pousse.Greedy{}))
		Interact(func() (int, error) { Show("shown"); return 0, errors.New("no <b>luck") })
		Interact(func(string) {}, TextBox("word").Step(1))
	},
	"fail": func() { Show(0, errors.New("no luck")) },
	"input": func() {
		for range 2 {
			fmt.Println(Input("Name? "))
		}
	},
	"pousse": func() {
		game := pousse.NewGame(4)
		Play(game, pousse.PlayerFunc(func(*pousse.Game) pousse.Move { return pousse.Move{Side: pousse.Top, Index: 4} }))
		fmt.Println("after:", game.Text())
	},
	"chiffres": func() {
		game := testenv.Must(chiffres.NewGame(chiffres.NewPuzzle(12, 3, 4)))
		Play(game)
		fmt.Println("after:", game.Steps())
	},
	"wordsearch": func() {
		game := wordsearch.NewGame(wordsearch.NewBoard(63), wordsearch.NewDictionary("two", "den", "mead"))
		Play(game)
		fmt.Println("after:", game.Found())
	},
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestShowSendsEachValueWithItsText(t *testing.T) {
	got := runCell(t, "show", nil)
	want := []struct{ mime, holds, text string }{
		{"text/html", "pb-pousse", "X to move."},
		{"text/html", "<p>a &amp; b</p>", "a & b"},
		{"text/markdown", "*c*", "*c*"},
		{"text/plain", "", "[]int{1, 2}"},
		{"image/png", "PNG", "image of 3×2 pixels"},
		{"image/svg+xml", "<svg/>", "chart"},
	}
	if len(got.displays) != len(want) || got.values != nil || got.stdout+got.stderr != "" {
		t.Fatalf("got %+v", got)
	}
	for i, w := range want {
		wantAll(t, fmt.Sprintf("%s", got.displays[i][w.mime]), w.holds)
		if text := got.displays[i]["text/plain"].(string); !strings.HasSuffix(text, w.text) {
			t.Errorf("display %d has the text %q, want %q", i, text, w.text)
		}
	}
	if picture, err := png.Decode(bytes.NewReader(got.displays[4]["image/png"].([]byte))); err != nil || picture.Bounds().Dx() != 3 {
		t.Errorf("the image does not decode: %v", err)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	got := runCell(t, "errors", nil)
	wantAll(t, got.stderr, "target 0 is outside", "panicked: oops", "too large to show",
		"NewGame", "has no puzzle", "has no board", "Pousse only", "one opponent")
	if got.displays != nil || got.values != nil {
		t.Errorf("GoNB was sent %v and %v", got.displays, got.values)
	}
}

func TestAnErrorFailsTheCellOnOurKernel(t *testing.T) {
	got := runCell(t, "fail", []string{"PUZZLEBOOK_KERNEL=1"})
	if !slices.Equal(got.values, []commValue{{"#puzzlebook/error", "no luck"}}) || got.displays != nil {
		t.Errorf("got %+v", got)
	}
}

func TestInteractDrawsAStillPictureOnGoNB(t *testing.T) {
	got := runCell(t, "interact", nil)
	if len(got.displays) != 3 || got.values != nil {
		t.Fatalf("got %+v", got)
	}
	wantAll(t, got.displays[0]["text/plain"].(string), "size = 5, player = pousse.Random")
	wantAll(t, got.displays[1]["text/html"].(string), "pb-pousse", "T5")
	wantAll(t, got.displays[2]["text/html"].(string), "shown", "no &lt;b&gt;luck")
	wantAll(t, got.stderr, `control 1 ("word"): only a slider has a step`)
}

func TestInput(t *testing.T) {
	got := runCell(t, "input", nil, "Zoë")
	if got.stdout != "Zoë <nil>\n EOF\n" || !slices.Equal(got.prompts, []string{"Name? ", "Name? "}) {
		t.Errorf("got %+v", got)
	}
}

func TestPlayIsTypedOnGoNBAndKeepsItsMoves(t *testing.T) {
	for _, c := range []struct{ cell, move, exit, want string }{
		{"pousse", "L1", "x", "after: 4x4 L1 T4\n"},
		{"chiffres", "3*4", "q", "after: [4 × 3 = 12]\n"},
		{"wordsearch", "d3 den", "x", "after: [den D3 SW]\n"},
	} {
		for _, answers := range [][]string{{c.move, c.exit}, {c.move, interrupt}, {c.move}} {
			got := runCell(t, c.cell, nil, answers...)
			if !strings.HasSuffix(got.stdout, c.want) || got.stderr != "" || got.values != nil || len(got.displays) < 2 {
				t.Fatalf("%s with %q: got %+v", c.cell, answers, got)
			}
			wantAll(t, got.displays[1]["text/html"].(string), "pb-"+c.cell)
		}
	}
}

func TestPlayOnlyDrawsWhereNobodyCanAnswer(t *testing.T) {
	got := runCell(t, "pousse", []string{"PUZZLEBOOK_KERNEL=1", "PUZZLEBOOK_NO_INPUT=1"})
	if len(got.displays) != 1 || got.prompts != nil || got.values != nil || got.stdout != "after: 4x4\n" {
		t.Errorf("got %+v", got)
	}
}

func TestPlayIsTypedInATerminal(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env, cmd.Stdin = append(os.Environ(), cellVariable+"=pousse"), strings.NewReader("L1\n")
	wantAll(t, string(testenv.Must(cmd.Output())), "X's move: ", "Move 2: O played T4.", "after: 4x4 L1 T4\n")
}

// Each of these would slow the build of every cell that shows a board.
func TestShowingLinksNothingHeavy(t *testing.T) {
	packages := strings.Fields(string(testenv.Must(exec.CommandContext(t.Context(), "go", "list", "-deps", ".", "../board").Output())))
	if !slices.Contains(packages, "puzzlebook/kernel/internal/incell/draw") {
		t.Fatalf("go list gave %q", packages)
	}
	for _, path := range packages {
		for _, heavy := range []string{"gonum.org", "github.com/olekukonko", "crypto", "net", "text/template", "puzzlebook/analysis"} {
			if strings.HasPrefix(path, heavy) {
				t.Errorf("%s is linked", path)
			}
		}
	}
}
