package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"puzzlebook/internal/player"
	"puzzlebook/internal/player/playertest"
	"puzzlebook/internal/testenv"
)

// A shownPlayer is a player on a page.
type shownPlayer struct {
	page
	root string // a JavaScript expression
}

func (p page) player(root string) shownPlayer {
	p.t.Helper()
	v := shownPlayer{p, root}
	p.waitFor(v.part(".pb-controls") + ".offsetParent")
	return v
}

func (p page) playerIn(cell int) shownPlayer {
	p.t.Helper()
	return p.player(cellWidget(cell) + `.node.querySelector(".pb-player")`)
}

func (v shownPlayer) part(selector string) string {
	return fmt.Sprintf("%s.querySelector(%q)", v.root, selector)
}

func (v shownPlayer) clickOn(selector string) {
	v.t.Helper()
	v.do(chromedp.Click(chromedp.JSPath(v.part(selector))))
}

func (v shownPlayer) press(actions ...string) {
	v.t.Helper()
	for _, action := range actions {
		v.clickOn("[data-do=" + action + "]")
	}
}

// shows waits until a part of the player says something.
func (v shownPlayer) shows(selector, text string) {
	v.t.Helper()
	v.waitFor(fmt.Sprintf("%s.innerText.includes(%q)", v.part(selector), text))
}

func (v shownPlayer) isAt(frame int) {
	v.t.Helper()
	v.waitFor(fmt.Sprintf("%s.innerText.startsWith('%d /')", v.part(".pb-count"), frame))
}

const tracedCell = `%trace
board := []string{"c<b>", "eye$"}
for row := range board {
	fmt.Println(letter(board, row))
}`

const failedCheck = `import "puzzlebook/notebooks/check"
func search(words []string, word string) int {
	return -1
}
%%
check.Exercise("search", search)`

func stepThroughTrace(v shownPlayer) {
	v.t.Helper()
	v.shows(".pb-here", "board :=")
	v.press("next", "next", "next", "next")
	v.shows(".pb-caption", `letter(["c<b>" "eye$"], 0) is called`)
	v.shows(".pb-here", "return string(")
	v.do(chromedp.KeyEvent(kb.ArrowRight))
	v.shows(".pb-read", "<")
	v.press("out")
	v.shows(".pb-printed", "<")
	v.do(chromedp.KeyEvent(kb.Home))
	v.clickOn(`[data-place$=":4"]`)
	v.isAt(4)
	v.press("over")
	v.isAt(7)
	v.clickOn(`[data-place$=":4"]`)
	v.isAt(8)
	v.do(chromedp.KeyEvent(kb.End))
	v.shows(".pb-caption", "The cell has run to its end")
	v.shows(".pb-printed", "y")
	v.do(chromedp.KeyEvent(kb.ArrowLeft))
	v.shows(".pb-caption", `returns "y"`)
}

func stepThroughDemo(v shownPlayer) {
	v.t.Helper()
	v.press("next")
	v.shows(".pb-caption", "It was empty")
	v.press("last", "back")
	v.isAt(2)
	v.press("first", "play")
	v.shows(".pb-caption", "The push is over")
	v.clickOn("input") // in its middle
	v.isAt(2)
	v.do(chromedp.KeyEvent(kb.ArrowLeft))
	v.isAt(1)
}

// pressEditingKeys presses keys that would move, insert, cut and merge cells, and wants them to do nothing.
func (p page) pressEditingKeys() {
	p.t.Helper()
	const cells = panel + ".content.widgets.map(w => w.model.id + w.model.type).join()"
	before := p.eval(cells)
	p.do(chromedp.KeyEvent(kb.ArrowDown, chromedp.KeyModifiers(kb.ModifierCtrl, kb.ModifierShift)), chromedp.KeyEvent("bxmM"))
	if after := p.eval(cells); after != before {
		p.t.Fatalf("keys changed the cells from %s to %s", before, after)
	}
}

func TestPlayerFillsTheScreenAndFollowsAWalk(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const list = `<div class="pb-scroll" style="width:200px"><div style="width:2000px;height:40px">` +
		`<b class="pb-here" style="position:absolute;left:%dpx">box</b></div></div>`
	film := player.Film{Frames: []player.Frame{{HTML: fmt.Sprintf(list, 0)}, {HTML: fmt.Sprintf(list, 1500)}}}
	path := filepath.Join(t.TempDir(), "film.html")
	writeFile(t, path, film.HTML())
	p := newPage(t)
	p.do(chromedp.Navigate("file://" + path))
	v := p.player(`document.querySelector(".pb-player")`)
	box := func(selector string) string { return v.part(selector) + ".getBoundingClientRect()" }
	inView := fmt.Sprintf("%s.left >= %s.left && %[1]s.right <= %[2]s.right", box(".pb-here"), box(".pb-scroll"))
	v.press("next")
	v.isAt(2)
	p.waitFor(inView)
	v.press("screen")
	p.waitFor(fmt.Sprintf("%s.width > 0.9 * innerWidth && %[1]s.right <= innerWidth && %s", box(".pb-scroll"), inView))
	p.do(chromedp.KeyEvent("f"))
	p.waitFor(box(".pb-scroll") + ".width === 200 && " + inView)
}

func TestPlayer(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	path := newNotebook(t,
		"func letter(board []string, row int) string {\n\treturn string(board[row][1])\n}",
		tracedCell,
		"import \"puzzlebook/notebooks/check/picture\"\npicture.PushDemo([]string{\".X\"}, \"L1\", 'O')",
		"game := pousse.NewGame(3)\ngame.Play(\"L1\", \"T2\");\n"+
			"report.New(\"Games\", report.Section{Title: \"One\", Picture: nb.FilmOf(game)}).Save(\"report\")",
		failedCheck,
	)
	m := installed(t)
	p := m.openInLab(t, path)
	for cell := range 5 {
		p.runCell(cell)
	}
	trace, demo := p.playerIn(1), p.playerIn(2)
	if p.eval(`Boolean(document.activeElement.closest(".pb-player"))`) != "false" {
		t.Error("a player took the keyboard")
	}
	stepThroughTrace(trace)
	stepThroughDemo(demo)

	replay := p.playerIn(4)
	replay.press("next")
	replay.shows(".pb-caption", "returns -1")
	demo.press("next")

	// No other key reaches the notebook.
	p.pressEditingKeys()
	demo.isAt(2)

	// Shift-Enter in a player still runs its cell.
	p.eval(cellWidget(2) + ".model.executionCount = null")
	p.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierShift)))
	p.finishCell(2)

	// Reopened, with no kernel.
	p.command("docmanager:save")
	p.eval(panel + ".sessionContext.shutdown()")
	p.eval(panel + ".context.model.dirty = false")
	p.do(chromedp.Reload())
	p.waitFor(panel + ` && !document.getElementById("jupyterlab-splash")`)
	stepThroughTrace(p.playerIn(1))
	stepThroughDemo(p.playerIn(2))

	// Untrusted, it shows stills and none of its script.
	p.eval(cellWidget(1) + ".model.trusted = false")
	p.waitFor(cellWidget(1) + `.node.querySelector(".pb-stills .pb-here")`)
	stills := p.eval(cellWidget(1) + ".outputArea.node.innerText")
	wantAll(t, stills, "1 of 11", `11 of 11: letter returned "y". It printed "y". The cell has run to its end`, "trust the notebook")

	dir := filepath.Dir(path)
	m.run(t, dir, "jupyter-nbconvert", "--to=html", "--output=export", path)
	p.eval(panel + ".context.model.dirty = false")
	p.do(chromedp.Navigate("file://" + filepath.Join(dir, "export.html")))
	stepThroughTrace(p.player(`document.querySelector(".pb-player")`))

	m.run(t, dir, "jupyter-nbconvert", "--to=html", "--sanitize-html", "--output=clean", path)
	p.do(chromedp.Navigate("file://" + filepath.Join(dir, "clean.html")))
	clean := p.eval("document.body.innerText")
	wantAll(t, clean, "1 of 11", "3 of 3: The push is over")
	if strings.Contains(stills+clean, "class Player") {
		t.Error("a sanitiser has left the script to be read")
	}

	p.do(chromedp.Navigate("file://" + filepath.Join(dir, "report", "index.html")))
	inReport := p.player(`document.querySelector(".pb-player")`)
	inReport.press("last")
	inReport.shows(".pb-caption", "Move 2: O plays T2")
}

func TestPlayerOnStockGoNB(t *testing.T) {
	t.Parallel()
	ran := onStockGoNB(t).execute(t, newNotebook(t, "!*puzzlebook link", failedCheck, `import "puzzlebook/kernel/nb"
%%
nb.Replay([]string{"one", "two"})`))
	shown := ran.shown("text/html")
	shown = slices.DeleteFunc(shown, func(page string) bool { return !strings.Contains(page, "pb-") })
	if len(shown) != 2 || !strings.Contains(shown[0], "gives a wrong answer") || len(playertest.Frames(t, shown[1])) != 2 {
		t.Errorf("want a card alone, and a film of two frames, got %.300q", shown)
	}
}
