package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/board"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/wordsearch"
)

// openPrinter starts Chromium with nothing open.
func openPrinter(t *testing.T) page {
	t.Helper()
	if testing.Short() {
		t.Skip("needs Chromium, and -short is set")
	}
	ctx, quit := chromedp.NewExecAllocator(t.Context(), append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))...)
	t.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	testenv.OK(t, chromedp.Do(ctx))
	return page{t, ctx}
}

func (p page) openHTML(html string) {
	path := filepath.Join(p.t.TempDir(), "sheet.html")
	writeFile(p.t, path, html)
	p.do(chromedp.Navigate("file://" + path))
}

// printedPages returns how many pages the open document takes on A4, and on Letter.
func (p page) printedPages() (pages [2]int) {
	for i, paper := range []chromedp.PaperSize{chromedp.PaperA4, chromedp.PaperLetter} {
		pdf, err := chromedp.Run(p.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(paper)))
		testenv.OK(p.t, err)
		pages[i] = len(regexp.MustCompile(`/Type\s*/Page\b`).FindAll(pdf, -1))
	}
	return pages
}

// cramped lists what runs out of its page or into the list, and any letters too small to read.
const cramped = `[...document.querySelectorAll(".page")].flatMap(page => {
	const box = e => e.getBoundingClientRect(), grid = page.querySelector(".pb-grid"), faults = [];
	if (page.scrollHeight > page.clientHeight + 1 || page.scrollWidth > page.clientWidth + 1) faults.push("overflows its page");
	if (grid && box(grid).bottom > box(page.lastElementChild).top + 1) faults.push("the board covers the list");
	if (grid && parseFloat(getComputedStyle(grid).fontSize) < 10) faults.push("the letters are too small");
	return faults;
}).join()`

// spreadWords returns words from all over the dictionary, of the given lengths.
func spreadWords(count, shortest, longest int, format string) []string {
	fitting := slices.DeleteFunc(wordsearch.English().Words(),
		func(word string) bool { return len(word) < shortest || len(word) > longest })
	words := make([]string, count)
	for i := range words {
		words[i] = fmt.Sprintf(format, fitting[i*len(fitting)/count])
	}
	return words
}

func TestSheetsPrintOnOnePageEach(t *testing.T) {
	testenv.Long(t)
	p := openPrinter(t)
	title := strings.Repeat("Spelling and vocabulary for the spring term, ", 4)
	long := wordsearch.Title(title)
	made := func(count int, words []string, options ...wordsearch.Option) [2]board.Sheet {
		set := testenv.Must(testenv.Must(wordsearch.ParseList(strings.Join(words, "\n"))).MakeSet(count, options...))
		return [2]board.Sheet{board.Worksheets(set...).WithClues(), board.AnswerKeys(set...).WithClues()}
	}
	dealt := func(count int, rules chiffres.Rules) [2]board.Sheet {
		var deals []chiffres.Puzzle
		for seed := range count {
			deals = append(deals, testenv.Must(rules.Deal(seed)))
		}
		wording := board.Wording{Title: title}
		return [2]board.Sheet{board.Worksheets(deals...).WithWording(wording), board.AnswerKeys(deals...).WithWording(wording)}
	}
	for _, c := range []struct {
		name   string
		sheets [2]board.Sheet
		pages  int
	}{
		{"a class set of 30 words", made(3, spreadWords(30, 3, 12, "%s"), long), 3},
		{"60 words", made(1, spreadWords(60, 3, 12, "%s"), long), 1},
		{"60 long words", made(1, strings.Fields(strings.ToUpper(strings.Join(spreadWords(60, 13, 16, "%s"), " "))), long), 1},
		{"60 clues", made(1, spreadWords(60, 3, 9, "%s: a thing that you may find by a river")), 1},
		{"a tall board", made(1, spreadWords(12, 3, 8, "%s"), long, wordsearch.Size(45, 10)), 1},
		{"13 deals", dealt(13, chiffres.Standard), 3},
		{"eight large tiles", dealt(4, chiffres.Rules{Tiles: 8, Pool: []int{9973, 8009, 7001, 6007, 5003, 4001, 3001, 2003}}), 1},
	} {
		for i, sheet := range c.sheets {
			p.openHTML(sheet.HTML())
			pages, faults := p.printedPages(), p.eval(cramped)
			if pages != [2]int{c.pages, c.pages} || faults != "" || sheet.CheckFit() != nil {
				t.Errorf("%s, sheet %d: %v pages, want %d; %s; %v", c.name, i, pages, c.pages, faults, sheet.CheckFit())
			}
		}
	}

	// A computer without Arial has wider letters than the layout expects.
	wide := made(1, spreadWords(60, 8, 14, "%s"), long)[1].HTML()
	p.openHTML(strings.Replace(wide, "</style>", ".page { letter-spacing: .12em }</style>", 1))
	if pages, faults := p.printedPages(), p.eval(cramped); pages != [2]int{1, 1} || faults != "" {
		t.Errorf("with a wide font: %v pages; %s", pages, faults)
	}

	tooMany := made(1, spreadWords(160, 5, 9, "%s"))[0]
	p.openHTML(tooMany.HTML())
	if pages := p.printedPages(); pages[1] < 2 || tooMany.CheckFit() == nil {
		t.Errorf("160 words take %v pages, and the check says %v", pages, tooMany.CheckFit())
	}
}

func TestThirtyWordsPrintOnOnePage(t *testing.T) {
	p := openPrinter(t)
	p.openHTML(board.Worksheet(testenv.Must(wordsearch.Make(spreadWords(30, 3, 12, "%s")))).HTML())
	if pages, faults := p.printedPages(), p.eval(cramped); pages != [2]int{1, 1} || faults != "" {
		t.Errorf("%v pages; %s", pages, faults)
	}
}

func TestAHebrewWordIsPrintedFromRightToLeft(t *testing.T) {
	p := openPrinter(t)
	for _, direction := range []wordsearch.Direction{wordsearch.E, wordsearch.W} {
		p.openHTML(board.AnswerKey(testenv.Must(wordsearch.Make([]string{"שלום"}, wordsearch.Directions(direction)))).HTML())
		got := p.eval(`[...document.querySelectorAll(".pb-grid b")].
			sort((a, b) => b.getBoundingClientRect().left - a.getBoundingClientRect().left).map(e => e.textContent).join("")`)
		if got != "שלום" {
			t.Errorf("running %v, the word reads %q from the right", direction, got)
		}
	}
}
