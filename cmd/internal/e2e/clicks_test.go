package e2e

import (
	"fmt"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const liveBoard = `document.querySelector(".pb-live")`

// click uses the mouse on controls of the board that is being played.
func (p page) click(actions ...string) {
	p.t.Helper()
	for _, action := range actions {
		control := fmt.Sprintf(`%s.querySelector('[data-action="%s"]:not([aria-disabled])')`, liveBoard, action)
		p.waitFor(control + ".offsetParent")
		p.do(chromedp.Click(chromedp.JSPath(control)))
	}
}

func (p page) boardSays(text string) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf("%s.innerText.includes(%q)", liveBoard, text))
}

// startGame runs a cell, and waits for its board.
func (p page) startGame(index int) {
	p.t.Helper()
	p.startCell(index)
	p.waitFor(cellWidget(index) + `.node.querySelector(".pb-live")`)
}

// reload drops all that is not saved.
func (p page) reload() {
	p.t.Helper()
	p.eval(panel + ".context.model.dirty = false") // or the browser asks first
	p.do(chromedp.Reload())
	p.waitFor(liveBoard + ` && !document.getElementById("jupyterlab-splash")`)
}

func TestPlayByClicks(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	path := newNotebook(t,
		"search := wordsearch.NewGame(wordsearch.NewBoard(63), nil)\nnb.Play(search)",
		"fmt.Println(search.Found())",
		"sums, _ := chiffres.NewGame(chiffres.NewPuzzle(179, 3, 5, 6, 6, 7, 100))\nnb.Play(sums)",
		"fmt.Println(sums.Won(), sums.Steps())",
		"game := pousse.NewGame(3)\nnb.Play(game, pousse.PlayerFunc(func(*pousse.Game) pousse.Move {\n"+
			"\treturn pousse.Move{Side: pousse.Left, Index: 3}\n}))",
		"fmt.Println(game.Text(), game.Status())",
	)
	p := installed(t).openInLab(t, path)

	// Word search, by mouse and by arrow keys. Shift-Enter ends it, and moves on.
	p.startGame(0)
	p.click("square 3 3", "square 5 1")
	p.boardSays("you found: den")
	p.do(chromedp.KeyEvent(kb.ArrowUp + kb.ArrowUp + kb.Enter + strings.Repeat(kb.ArrowDown+kb.ArrowRight, 3) + kb.Enter))
	p.boardSays("you found: mead")
	p.pressEditingKeys()
	p.do(chromedp.KeyEvent("s"))
	p.boardSays("spot")
	shiftEnter := chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierShift))
	p.do(shiftEnter)
	wantAll(t, p.finishCell(0), "Found 2 of")
	p.do(shiftEnter)
	wantAll(t, p.finishCell(1), "[den D3 SW mead D1 SE]")

	// The rings round the words outlast JupyterLab's cleaning of untrusted output.
	p.eval(cellWidget(0) + ".model.trusted = false")
	grid := cellWidget(0) + `.node.querySelector(".pb-grid")`
	p.waitFor(cellWidget(0) + ".model.outputs.get(0).trusted === false && getComputedStyle(" + grid + `).backgroundImage.includes("svg")`)

	// Chiffres, with a refused and a corrected tile, and by number keys. An interrupt ends it.
	p.startGame(2)
	p.click("solve")
	p.boardSays("Exact, with 5 tiles")
	p.click("tile 0")
	p.do(chromedp.KeyEvent("0" + kb.Enter))
	p.boardSays("outside the limits")
	p.do(chromedp.KeyEvent("74" + kb.Enter))
	p.boardSays("74")
	p.click("mark 0", "mark 1", "apply *")
	p.boardSays("370")
	p.click("undo", "mark 0", "mark 5", "apply +")
	p.boardSays("174")
	p.do(chromedp.KeyEvent("15+"))
	p.boardSays("Le compte est bon")
	p.command("notebook:interrupt-kernel")
	wantAll(t, p.finishCell(2), "You made 179", "its moves are kept")
	wantAll(t, p.runCell(3), "true [100 + 74 = 174 174 + 5 = 179]")

	// Pousse against the computer, across a reload that loses the board's output.
	p.command("docmanager:save")
	p.startGame(4)
	p.click("push L1")
	p.boardSays("Moves: L1 L3")
	p.reload()
	p.click("push T2")
	p.boardSays("Moves: L1 L3 T2 L3")
	p.click("undo")
	p.waitFor("!" + liveBoard + `.innerText.includes("L3 T2 L3")`)
	p.click("push L1")
	p.boardSays("Moves: L1 L3 L1 L3")
	p.click("push L1")
	p.boardSays("X wins with row 1")
	p.click("done")
	p.waitFor("!" + liveBoard)
	wantAll(t, p.runCell(5), "3x3 L1 L3 L1 L3 L1 X wins with row 1.")

	p.command("docmanager:save")
	saved := readNotebook(t, path)
	wantAll(t, strings.Join(saved.shown("text/html"), ""), "Found 2 of", "You made 179", "Winning straight")
	if strings.Contains(saved.source, "widget-view") || strings.Contains(saved.source, "<button") {
		t.Error("the saved notebook still holds a widget")
	}
}

// A client that never answers a widget, as a console does, gets the typed game.
func TestPlayIsTypedWithoutWidgets(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const client = `
from jupyter_client.manager import start_new_kernel
manager, client = start_new_kernel(kernel_name="puzzlebook", startup_timeout=180)
answers = iter([lambda: client.input("L1"), manager.interrupt_kernel])
try:
    for code in ["game := pousse.NewGame(3)\nnb.Play(game)", 'fmt.Println("kept", game.Text())']:
        client.execute_interactive(code, allow_stdin=True, stdin_hook=lambda _: next(answers)())
finally:
    manager.shutdown_kernel()
`
	wantAll(t, installed(t).run(t, t.TempDir(), "python", "-c", client), "Move 1: X played L1.", "kept 3x3 L1\n")
}

func TestPlayOnlyDrawsUnderNbconvert(t *testing.T) {
	t.Parallel()
	ran := installed(t).execute(t, newNotebook(t, "%%\nnb.Play(pousse.NewGame(3))\nfmt.Println(\"ended\")"))
	wantAll(t, ran.text(), "X to move.", "ended")
	if boards := ran.shown("text/html"); len(boards) != 1 || strings.Contains(ran.source, "widget-view") {
		t.Errorf("want one still board, got %.300q", boards)
	}
}
