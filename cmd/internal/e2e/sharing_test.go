package e2e

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

const hostileCell = "nb.HTML(`<b>kept</b><script>stolen(1)</script><img src=x onerror=stolen(2)>" +
	`<a href="javascript:stolen(3)">a</a><a href=" Data:text/html,stolen(4)">b</a><iframe srcdoc="stolen(5)"></iframe>` + "`)"

// inFrame is a function that lays out a page at a phone's width, and returns what cannot be read there.
const inFrame = `async html => {
	const frame = Object.assign(document.createElement("iframe"), {srcdoc: html, style: "width:390px;height:9999px;position:fixed"});
	await new Promise(loaded => { frame.onload = loaded; document.body.append(frame); });
	const all = selector => [...frame.contentDocument.querySelectorAll(selector)];
	all("details").forEach(fold => fold.open = true);
	const texts = all("svg text").filter(text => text.getBoundingClientRect().width > 0);
	const pixels = text => parseFloat(getComputedStyle(text).fontSize) * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b);
	return [
		...all("html, div, figure, td").filter(box => box.clientWidth && box.scrollWidth > box.clientWidth + 1).map(box => box.outerHTML),
		...texts.filter(text => pixels(text) < 10).map(text => text.outerHTML),
		...texts.length ? [] : ["no chart"],
	].map(fault => fault.slice(0, 200)).join("\n");
}`

func TestSharingFromLab(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	path := newNotebook(t,
		"study := nb.Must(wordcounts.BySeed(wordcounts.Seeds(0, 999)))\nstudy",
		`nb.Show(wordsearch.NewBoard(63), nb.Markdown("# A heading"))`,
		hostileCell,
		`chapter := nb.Must(wordcounts.Chapter(wordcounts.Seeds(0, 99), 63))
		nb.Show((&report.Report{Chapters: []report.Chapter{chapter}}).Save("report"))`,
		"rows := study.Table().GroupBy(`words`).Count()\nc := chart.Of(rows, `words`, `count`).Bars()\nlost := rows.SortBy(`age`)",
		"fmt.Println(lost.Err(), len(rows.Rows) > 0)\nc",
	)
	p := installed(t).openInLab(t, path)
	p.runCell(0)
	const chart, tip = `document.querySelector(".pb-chart")`, `document.querySelector(".pb-chart [role=status]")`
	p.waitFor(tip)
	p.eval(`(label => ` + chart + `.dispatchEvent(new PointerEvent("pointerdown", {clientX: label.x - 2, clientY: label.y + 7})))(` +
		`[...` + chart + `.querySelectorAll("text")].find(text => text.textContent.startsWith("seed 242")).getBoundingClientRect()) + ""`)
	wantAll(t, p.eval(tip+".textContent"), "Seed: 242\nWords: 58")
	p.eval(chart + `.dispatchEvent(new KeyboardEvent("keydown", {key: "End", bubbles: true})) + ""`)
	wantAll(t, p.eval(tip+".textContent"), "Seed: 999\n")
	ground := `getComputedStyle(` + chart + `.querySelector("path")).fill`
	wantAll(t, p.eval(ground), "rgb(255, 255, 255)")
	p.eval(`jupyterapp.commands.execute("apputils:change-theme", {theme: "JupyterLab Dark"}).then(String)`)
	p.waitFor(ground + ` === "rgb(17, 17, 17)"`)

	for cell := 1; cell < 5; cell++ {
		p.runCell(cell)
	}
	wantAll(t, p.runCell(5), `no column "age", only ["words" "count"] true`)
	p.command("docmanager:save")
	const export = `"/nbconvert/html/test.ipynb?sanitize_html=true&_xsrf=" + document.cookie.match(/_xsrf=([^;]*)/)[1]`
	page := p.eval("fetch(" + export + ").then(reply => reply.text())")
	shown := func(selector string) string {
		return p.eval(`[...new DOMParser().parseFromString(` + quoteJS(page) + `, "text/html").querySelectorAll("` + selector + `")]` +
			`.map(node => node.outerHTML).join("")`)
	}
	outputs := shown(".jp-OutputArea-output")
	wantAll(t, outputs, "<details", "<th ", "<h1", "<b>kept</b>", "background-image", `src="data:image/png`,
		`width="720"`, `<img alt="Bar chart`)
	if strings.Contains(outputs, "stolen") || strings.Contains(outputs, "&lt;") {
		t.Errorf("the export holds a script or a raw tag:\n%.3000s", shown(".jp-RenderedHTMLCommon"))
	}

	report := readFile(t, filepath.Join(filepath.Dir(path), "report", "index.html"))
	if faults := p.eval("(" + inFrame + ")(" + quoteJS(report) + ")"); faults != "" {
		t.Errorf("on a phone, these are cut off or too small:\n%s", faults)
	}
}

func quoteJS(text string) string { return string(testenv.Must(json.Marshal(text))) }

// This is with nbconvert's own settings, as under any other Jupyter.
func TestChartsSurviveAnyExport(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	m, dir := installed(t), t.TempDir()
	const name = "questions.ipynb"
	n := readNotebook(t, shipped(name))
	writeFile(t, filepath.Join(dir, name), n.source)
	m.run(t, dir, "jupyter-nbconvert", "--to=html", "--sanitize-html", name)
	page, charts := readFile(t, filepath.Join(dir, "questions.html")), len(n.shown("image/png"))
	if got := strings.Count(page, `src="data:image/png`); got != charts || charts < 6 || strings.Contains(page, "pb-tips") {
		t.Errorf("the page has %d of %d charts, or runs their scripts", got, charts)
	}
	if svgs := len(n.shown("image/svg+xml")); svgs > 0 {
		t.Errorf("a PDF would need Inkscape for %d outputs", svgs)
	}
}

func TestEachQuestionTakesAtMostFiveLines(t *testing.T) {
	for i, c := range readNotebook(t, shipped("questions.ipynb")).Cells {
		if code, isAnswer := strings.CutPrefix(string(c.Source), "%%\n"); isAnswer && strings.Count(code, "\n") >= 5 {
			t.Errorf("cell %d is longer:\n%s", i, code)
		}
	}
}
