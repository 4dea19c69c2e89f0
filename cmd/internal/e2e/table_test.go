package e2e

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"puzzlebook/analysis/report"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/testenv"
)

// A shownTable is a table on a page.
type shownTable struct {
	page
	root string // a JavaScript expression
}

func (p page) table(within string) shownTable {
	p.t.Helper()
	v := shownTable{p, within + `.querySelector(".pb-table")`}
	p.waitFor(v.root + `.querySelector("input").offsetParent`)
	return v
}

func (v shownTable) clickOn(selector string) {
	v.t.Helper()
	v.do(chromedp.Click(chromedp.JSPath(fmt.Sprintf("%s.querySelector(%q)", v.root, selector))))
}

func (v shownTable) search(text string) {
	v.t.Helper()
	v.clickOn("input")
	v.eval(v.root + `.querySelector("input").select()`)
	v.do(chromedp.KeyEvent(kb.Backspace + text))
}

// wantRows checks the first cell of each row, and what stands beside the box.
func (v shownTable) wantRows(firsts, status string) {
	v.t.Helper()
	got := v.eval(`[...` + v.root + `.querySelectorAll("tbody tr")].map(row => row.cells[0].innerText).join(" ")`)
	if said := v.eval(v.root + `.querySelector("[role=status]").innerText`); got != firsts || said != status {
		v.t.Errorf("the table has the rows %q and says %q, want %q and %q", got, said, firsts, status)
	}
}

func firstCells(t *table.Table) string {
	var cells []string
	for _, row := range t.Rows {
		cells = append(cells, fmt.Sprint(row[0]))
	}
	return strings.Join(cells, " ")
}

// numbered returns a table of n rows, of which a screen shows three.
func numbered(n int) *table.Table {
	rows := table.New("n", "text")
	rows.MaxRows = 3
	for i := range n {
		rows.Add(i, fmt.Sprintf(`'"><img src=x>%d$`, i))
	}
	return rows
}

func TestTablesSortAndSearch(t *testing.T) {
	t.Parallel()
	p, dir := openPrinter(t), t.TempDir()
	day := func(n int) time.Time { return time.Date(2024, 1, n, 0, 0, 0, 0, time.UTC) }
	rows := table.New("id", "name", "count", "share", "mixed", "day").
		Add("a", "Zoe", table.Count(1200), table.Percent(0.09), "x", day(10)).
		Add("b", "Émile", table.Count(-5), table.Percent(0.50001), 10, day(9)).
		Add("c", "", nil, table.Percent(0.5), math.NaN(), day(40)).
		Add("d", "adam", table.Count(90), nil, 9.5, nil).
		Add("e", "Émile", table.Count(90), table.Percent(1), "10", day(-1))
	testenv.OK(t, rows.Save(filepath.Join(dir, "rows.html")))
	testenv.OK(t, report.New("Rows", report.Section{Table: rows}).Save(dir))
	for _, name := range []string{"rows.html", "index.html"} {
		p.do(chromedp.Navigate("file://" + filepath.Join(dir, name)))
		v := p.table("document")
		for i, column := range rows.Columns {
			v.clickOn(fmt.Sprintf("th:nth-child(%d) button", i+1))
			v.wantRows(firstCells(rows.SortBy(column)), "")
			v.do(chromedp.KeyEvent(kb.Enter))
			v.wantRows(firstCells(rows.SortBy("-"+column)), "")
		}
		v.do(chromedp.KeyEvent(" "))
		v.wantRows("a b c d e", "")
		v.search("EMI")
		v.wantRows("b e", "Found 2 of 5 rows.")
		v.search("1200 zoe")
		v.wantRows("a", "Found 1 of 5 rows.")
	}

	const charset = `<meta charset="utf-8">`
	p.openHTML(charset + numbered(500).HTML())
	v := p.table("document")
	v.wantRows("0 1 … 499", "Showing 3 of 500 rows.")
	v.clickOn("th")
	v.clickOn("th")
	v.wantRows("499 498 … 0", "Showing 3 of 500 rows.")
	v.search("<img 50$")
	v.wantRows("450 350 … 50", "Found 5 of 500 rows. Showing 3.")
	v.clickOn(".pb-search button")
	v.wantRows("450 350 250 150 50", "Found 5 of 500 rows.")

	p.openHTML(charset + numbered(20_000).HTML())
	v = p.table("document")
	v.clickOn("th")
	v.clickOn("th")
	v.wantRows("19999 1 0", "Sorting and searching cover only the 3 rows on this page, of 20,000.")
}

func TestTablesInLab(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	p := installed(t).openInLab(t, newNotebook(t, `table.New("name").Add("Zoe").Add("Max").Add("Émile")`, "1"))
	p.runCell(0)
	notebook := panel + ".content.model.cells.length + " + cellWidget(0) + ".model.type + " + cellWidget(0) + ".model.sharedModel.source"
	before := p.eval(notebook)

	v := p.table(cellWidget(0) + ".node")
	v.search("max")
	v.wantRows("Max", "Found 1 of 3 rows.")
	v.search("")
	v.do(chromedp.KeyEvent(kb.Tab + kb.Enter + "xbm"))
	v.wantRows("Émile Max Zoe", "")
	v.clickOn("th")
	v.do(chromedp.KeyEvent("x "))
	v.clickOn("td")
	v.do(chromedp.KeyEvent("ddxa"))
	if after := p.eval(notebook); after != before {
		t.Errorf("keys changed the notebook from %q to %q", before, after)
	}

	p.eval(cellWidget(0) + ".model.trusted = false")
	p.waitFor("!" + v.root + `.querySelector("input")`)
	if got := strings.Join(strings.Fields(p.eval(v.root+".innerText")), " "); got != "name Zoe Max Émile" {
		t.Errorf("untrusted, the table reads %q", got)
	}
}
