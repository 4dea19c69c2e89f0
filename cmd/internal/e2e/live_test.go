package e2e

import (
	"fmt"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (p page) outputSays(index int, text string) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf("%s.outputArea.node.innerText.includes(%q)", cellWidget(index), text))
}

// control returns a JavaScript expression for a control of the view in the second cell.
func control(label string) string {
	return fmt.Sprintf(`%s.node.querySelector('.pb-live [aria-label="%s"]')`, cellWidget(1), label)
}

// press sends keys to a control.
func (p page) press(control, keys string) {
	p.t.Helper()
	p.waitFor(control)
	p.eval(control + ".focus()")
	p.do(chromedp.KeyEvent(keys))
}

// runAll does not wait for the cells.
func (p page) runAll() {
	p.t.Helper()
	p.eval(`jupyterapp.commands.execute("notebook:run-all-cells"), true`)
}

func (p page) restartKernel() {
	p.t.Helper()
	p.eval(panel + ".sessionContext.restartKernel()")
	p.waitFor("!" + liveBoard)
	p.waitIdle()
}

// saved saves the notebook, and returns the text of the file's outputs.
func (p page) saved(path string) string {
	p.t.Helper()
	p.command("docmanager:save")
	file := readNotebook(p.t, path)
	if strings.Contains(file.source, "widget-view") || strings.Contains(file.source, "data-action") {
		p.t.Error("the saved notebook holds a widget or its controls")
	}
	return file.text()
}

func TestSlidersInLab(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	path := newNotebook(t,
		"offset := 100",
		`nb.Interact(func(n int, loud bool, name string, unit float64) any {
	fmt.Println("printed", n)
	for n == 7 {
	}
	text := fmt.Sprint(name, " has ", unit*float64(offset+60/(5-n)))
	if loud {
		return strings.ToUpper(text)
	}
	return text
}, nb.Slider("n", 0, 9), nb.Switch("loud"), nb.TextBox("name").Start("ada"), nb.Choice("unit", 1, 0.5))`,
		`offset = 0; fmt.Println("passed")`,
		"wordsearch.NewBoard(63).Solve(nil)",
	)
	p := installed(t).openInLab(t, path)
	// As on a busy machine, anywidget gives up waiting for the view's script. The reload ends this.
	p.eval("(timeout => AbortSignal.timeout = time => timeout(time === 2000 ? 0 : time))(AbortSignal.timeout.bind(AbortSignal))")
	p.runAll()
	p.outputSays(2, "passed")
	p.outputSays(1, "ada has 112")
	p.finishCell(3) // or the save would miss its picture, and the reload lose it

	p.press(control("n"), kb.ArrowRight+kb.ArrowRight)
	p.outputSays(1, "ada has 120")
	p.outputSays(1, "printed 2")
	p.press(control("loud"), " ")
	p.press(control("name"), kb.End+"m x") // JupyterLab has uses for both letters
	p.press(control("unit"), kb.ArrowDown)
	p.outputSays(1, "ADAM X HAS 60")
	wantAll(t, p.saved(path), `n = 2, loud = true, name = "adam x", unit = 0.5`, "ADAM X HAS 60")

	p.press(control("n, exactly"), "5"+kb.Enter)
	p.outputSays(1, "divide by zero (Cell [2], line 5)")
	p.press(control("n, exactly"), "7"+kb.Enter)
	p.outputSays(1, "Still working")
	p.reload()
	p.press(control("n"), kb.ArrowRight)
	p.outputSays(1, "ADAM X HAS 40")

	// Pointing at a word leaves only its ring, and only its letters unfaded.
	p.waitFor(cellWidget(3) + `.node.querySelector(".pb-words td")`)
	p.do(chromedp.Click(chromedp.JSPath(cellWidget(3) + `.node.querySelector(".pb-words td")`)))
	grid := cellWidget(3) + `.node.querySelector(".pb-grid")`
	p.waitFor(`[...` + grid + `.querySelectorAll("[data-words]")].filter(td => !td.style.filter).length === 3`)
	wantAll(t, p.eval(`atob(`+grid+`.style.backgroundImage.match(/,([^"]*)/)[1])`), ".w1{display:inline", `class="w1"`)

	p.eval(cellWidget(1) + ".model.clearExecution()")
	p.waitFor(panel + `.sessionContext.session.kernel.requestCommInfo({}).then(reply => window.comms = reply.content.comms),
		Object.keys(window.comms).length === 0`)
	p.startCell(1)
	p.outputSays(1, "ada has 12")
	p.waitFor(control("n"))
	p.restartKernel()
	p.outputSays(1, "n = 0, loud = false")
}

func TestGamesAreNeverLost(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	path := newNotebook(t,
		"game := pousse.NewGame(4)\nnb.Play(game)",
		`fmt.Println("after", game.Text())`,
		"sums := nb.Must(chiffres.NewGame(chiffres.NewPuzzle(179, 3, 5, 6, 6, 7, 100)))\nnb.Play(sums)\npanic(\"a later line\")",
	)
	p := installed(t).openInLab(t, path)

	// A notebook that is saved during play holds the position, and the Go for it.
	p.startGame(0)
	p.click("push L1", "push T2", "push R3")
	p.boardSays("Moves: L1 T2 R3")
	wantAll(t, p.saved(path), "Move 3: X played R3.", `pousse.ParseGame("4x4 L1 T2 R3")`)
	p.restartKernel()
	p.eval(panel + ".context.revert()")
	p.outputSays(0, "Moves: L1 T2 R3")

	// A new kernel offers the game. An interrupt keeps its moves, and stops the run.
	p.runAll()
	p.boardSays("an earlier game: 3 moves")
	p.click("resume", "push B4")
	p.boardSays("Moves: L1 T2 R3 B4")
	p.command("notebook:interrupt-kernel")
	p.outputSays(0, "its moves are kept")
	p.waitIdle()
	if ran := p.eval(cellWidget(1) + ".model.outputs.length + " + cellWidget(2) + ".model.outputs.length"); ran != "0" {
		t.Error("Run All went on after the interrupt")
	}
	wantAll(t, p.runCell(1), "after 4x4 L1 T2 R3 B4")

	// Shift-Enter in the last cell opens an editor, which keeps the keyboard.
	p.startGame(2)
	p.eval("new Promise(done => setTimeout(done, 300))") // a board that took the keyboard would do so as it appears
	p.do(chromedp.KeyEvent("nut"))
	p.waitFor(cellWidget(3) + `.model.sharedModel.getSource() === "nut"`)
	p.click("mark 0", "mark 1", "apply *", "new-problem", "undo")
	p.boardSays("Back to [3] [5] [6] [6] [7] [100] → 179")

	// A later line fails, and the moves can be had back.
	p.click("done")
	p.outputSays(2, "The cell failed")
	p.waitIdle()
	p.startGame(2)
	p.click("resume")
	p.boardSays("with 1 step")

	// No dead controls are left behind.
	p.eval(panel + ".sessionContext.shutdown()")
	p.waitFor("!" + liveBoard)
	p.outputSays(2, "5 * 3 = 15")
}
