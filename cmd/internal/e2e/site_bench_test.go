package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"puzzlebook/internal/testenv"
)

// BenchmarkSiteBytes gives the bytes sent and the wait to open and run the Compare lesson, on a first visit and a second.
func BenchmarkSiteBytes(b *testing.B) {
	h := serveSite(b, ourSite(b))
	const name = "lessons/compare.ipynb"
	cells := readNotebook(b, shipped(name)).Cells
	for b.Loop() {
		p := newPage(b)
		for _, visit := range []string{"first", "second"} {
			start := time.Now()
			h.sent.Store(0)
			p.visit(h.course(), name)
			p.waitIdle()
			p.command("notebook:clear-all-cell-outputs")
			p.runAll()
			for i, c := range cells {
				if c.Type == "code" {
					p.waitFor(cellWidget(i) + ".model.executionCount")
				}
			}
			p.eval(panel + ".context.save()")
			b.ReportMetric(float64(h.sent.Load())/1e6, "MB-"+visit)
			b.ReportMetric(time.Since(start).Seconds(), "s-"+visit)
		}
	}
}

// BenchmarkSiteCell gives the median wait for a changed cell, as a multiple of that for the same
// program built and run with no kernel, and the wait for a cell that has run before, as a share of it.
func BenchmarkSiteCell(b *testing.B) {
	h := serveSite(b, ourSite(b))
	for _, c := range []struct{ name, imports, code, want string }{
		{"print", `import "fmt"`, `fmt.Println("hello", %d)`, "hello"},
		{"board", "import \"puzzlebook/kernel/nb\"\nimport \"puzzlebook/puzzles/wordsearch\"",
			`nb.Show(wordsearch.NewBoard(%d).Solve(nil))`, "words"},
	} {
		b.Run(c.name, func(b *testing.B) {
			p := newPage(b)
			p.visit(h.course(), "")
			p.newKernel()
			p.eval("(() => {" + readFile(b, "testdata/bare.js") + "})()")
			waits := map[string][]float64{}
			timed := func(kind string, run func() string) {
				time.Sleep(time.Second) // so that no run pays for what the last has left to do
				start := time.Now()
				wantAll(b, run(), c.want)
				waits[kind] = append(waits[kind], time.Since(start).Seconds())
			}
			rounds := 0
			for ; b.Loop(); rounds++ {
				code := fmt.Sprintf(c.code, rounds)
				timed("changed", func() string { return p.execute(code).text() })
				timed("again", func() string { return p.execute(code).text() })
				timed("bare", func() string {
					return p.eval("bare(" + asJSON("package main\n"+c.imports+"\nfunc main() {"+code+"}") + ")")
				})
			}
			p.visit(h.course(), "")
			p.newKernel()
			for round := range rounds {
				timed("reloaded", func() string { return p.execute(fmt.Sprintf(c.code, round)).text() })
			}
			median := func(kind string) float64 { return slices.Sorted(slices.Values(waits[kind]))[rounds/2] }
			b.ReportMetric(1000*median("changed"), "ms-changed")
			b.ReportMetric(median("changed")/median("bare"), "×bare")
			b.ReportMetric(median("again")/median("changed"), "again/changed")
			b.ReportMetric(median("reloaded")/median("changed"), "reloaded/changed")
			b.ReportMetric(1000*waits["reloaded"][0], "ms-first-after-reload")
		})
	}
}

// BenchmarkSiteMemory gives the tab's highest resident size in each fifty of 200 changed cells, prints and boards by turns.
func BenchmarkSiteMemory(b *testing.B) {
	h := serveSite(b, ourSite(b))
	for b.Loop() {
		profile := testenv.Must(os.MkdirTemp(scratch, "profile")) //nolint:usetesting // Chromium writes here as it ends
		p := newPage(b, chromedp.UserDataDir(profile))
		p.visit(h.course(), "")
		p.newKernel()
		highest := 0
		for i := 1; i <= 200; i++ {
			wantAll(b, p.execute(fmt.Sprintf([]string{`"words %d"`, "wordsearch.NewBoard(%d).Solve(nil)"}[i%2], i)).text(), "words")
			for line := range strings.Lines(string(testenv.Must(exec.Command("ps", "-axww", "-o", "rss=,args=").Output()))) {
				if strings.Contains(line, profile) && strings.Contains(line, "--type=renderer") {
					highest = max(highest, testenv.Must(strconv.Atoi(strings.Fields(line)[0])))
				}
			}
			if i%50 == 0 {
				b.ReportMetric(float64(highest)*1024/1e6, fmt.Sprintf("MB-to-%03d", i))
				highest = 0
			}
		}
	}
}
