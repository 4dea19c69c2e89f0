package e2e

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/story"
	"puzzlebook/internal/testenv"
)

// Tests of the site are not parallel: each keeps a browser and a compiler busy.

func TestSiteHoldsNoAnswersAndNothingOfThisMachine(t *testing.T) {
	dir := ourSite(t)
	testenv.OK(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content := readFile(t, path)
		if strings.HasSuffix(path, ".bin") {
			content = gunzip(t, content)
		}
		if size := testenv.Must(entry.Info()).Size(); size > 25e6 {
			t.Errorf("%s has %d bytes", path, size)
		}
		if strings.Contains(content, checkout+"/") || strings.HasSuffix(path, ".ipynb") && strings.Contains(content, "BEGIN SOLUTION") {
			t.Errorf("%s holds a solution or the checkout's path", path)
		}
		return nil
	}))
}

func TestSiteRunsTheTour(t *testing.T) {
	p, h := newPage(t), serveSite(t, ourSite(t))
	p.visit(h.course(), "tour.ipynb")
	wantAll(t, p.eval(`document.getElementById("puzzlebook-notice").innerText`), "saved in this browser only", "Download")
	p.eval(panel + ".content.scrollToItem(4)")
	p.waitFor(cellWidget(4) + `.outputArea.node.querySelector(".pb-chart [role=status]")`) // as it is saved, it is whole and trusted
	p.waitIdle()
	p.command("notebook:clear-all-cell-outputs")
	p.runAll()
	saved := readNotebook(t, shipped("tour.ipynb"))
	for i, c := range saved.Cells {
		if c.Type == "code" {
			p.waitFor(cellWidget(i) + ".model.executionCount")
		}
	}
	p.waitIdle()
	path := p.downloadNotebook()
	tidy(t, path)
	ran := readNotebook(t, path)
	checkOutputs(t, ran)
	for i, c := range saved.Cells {
		if diff := cmp.Diff(c.text(), ran.Cells[i].text()); diff != "" && !c.varies() {
			t.Errorf("cell %d differs from lab's:\n%.2000s", i, diff)
		}
	}
	const elsewhere = `performance.getEntriesByType("resource").map(r => r.name).filter(url => !url.includes(location.host))`
	if urls := p.eval(elsewhere); urls != "" {
		t.Errorf("the page asked for %s", urls)
	}
}

func TestSiteChecksALessonAsGradeDoes(t *testing.T) {
	path := newNotebook(t, "func double(n int) int {\n\t// BEGIN SOLUTION\n\treturn 2 * n\n\t// END SOLUTION\n}")
	m := installed(t)
	refusal, err := m.command(t.Context(), checkout, "puzzlebook", "site", path, "--out", t.TempDir()).CombinedOutput()
	if wantAll(t, string(refusal), "worked copy", "puzzlebook assign"); err == nil {
		t.Error("a worked copy was published")
	}

	p, _ := openOnSite(t, shipped("lessons/wrap.ipynb"))
	const wordAt, allStrings, score = 5, 9, 12
	answer := func(index int, body string) {
		const edit = `(cell => cell.setSource((cell.given ??= cell.getSource()).replace("panic(check.ToDo())", %q)))(%s.model.sharedModel)`
		p.eval(fmt.Sprintf(edit, body, cellWidget(index)))
	}
	answer(wordAt, `word := ""; for i := range length { word += string(board[(row+i*rowStep[direction])%len(board)]`+
		`[(column+i*columnStep[direction])%len(board[0])]) }; return word`)
	p.runAll()
	wantAll(t, p.finishCell(score), "Score: 0 of 10")
	wantAll(t, p.finishCell(wordAt), "wordAt crashes, after getting 3 cases right", "In Go, -1 % 4 is -1")
	p.playerIn(wordAt).shows(".pb-caption", "wordAt(")

	for body, want := range map[string]string{
		"for {}": "still running after",
		"return wordAt(board, row, column, direction, length)": "a stack overflow",
		"select {}":               "waiting for something",
		"os.Exit(3); return \"\"": "the program exited",
	} {
		answer(wordAt, body)
		wantAll(t, p.runCell(wordAt), want)
	}

	answer(wordAt, `word := ""; wrap := func(i, n int) int { return (i%n + n) % n }; for i := range length { `+
		`word += string(board[wrap(row+i*rowStep[direction], len(board))][wrap(column+i*columnStep[direction], len(board[0]))]) }; `+
		`return word`)
	answer(allStrings, "for {}")
	p.runCell(wordAt)
	p.runCell(allStrings)
	seen := figure(t, p.runCell(score), `Score: (\d+) of 10`)
	handedIn := p.downloadNotebook()
	marks := m.run(t, checkout, "puzzlebook", "grade", handedIn, "--lesson", shipped("lessons/solutions/wrap.ipynb"), "--format", "json")
	if marked := figure(t, marks, `"total": *(\d+)`); marked != seen || seen == 0 {
		t.Errorf("the student saw %v, and is marked %v", seen, marked)
	}
}

func TestSitePlaysInterruptsAndRemembers(t *testing.T) {
	profile := chromedp.UserDataDir(testenv.Must(os.MkdirTemp(scratch, "profile"))) //nolint:usetesting // Chromium writes here as it ends
	p, h := openOnSite(t, newNotebook(t,
		"kept := 41",
		"nb.Interact(func(n int) int { for n == 2 {}; return kept + n }, nb.Slider(\"n\", 0, 9))",
		"game := pousse.NewGame(4)\nnb.Play(game)",
		"kept = 0; fmt.Println(\"looping\"); for {}",
		"var age int; fmt.Scan(&age); name, _ := nb.Input(\"Name?\"); fmt.Println(name, age+kept, game.Text())",
		"%trace\nfor i := range 3 {\n\tkept += i\n}",
		"game.",
		"strings.Repeat(",
	), profile)
	p.runCell(0)
	p.runCell(1)
	p.press(control("n"), kb.ArrowRight)
	p.outputSays(1, "42")
	p.press(control("n"), kb.ArrowRight)
	p.outputSays(1, "Still working")
	p.press(control("n"), kb.ArrowRight)
	p.outputSays(1, "44")
	p.eval(cellWidget(1) + ".model.clearExecution()")
	p.waitFor("!" + liveBoard)

	p.startGame(2)
	p.click("push L1", "push T2")
	p.boardSays("Moves: L1 T2")
	p.command("notebook:interrupt-kernel")
	wantAll(t, p.finishCell(2), "its moves are kept")
	p.startCell(3)
	p.outputSays(3, "looping")
	p.command("notebook:interrupt-kernel")
	wantAll(t, p.finishCell(3), "was interrupted")
	p.startCell(4)
	p.answer("9")
	p.answer("Ada")
	wantAll(t, p.finishCell(4), "Ada 50 4x4 L1 T2")
	p.runCell(5)
	p.playerIn(5).shows(".pb-caption", "2")
	p.pressAtEnd(6, chromedp.KeyEvent(kb.Tab), ".jp-Completer", "LegalMoves")
	p.pressAtEnd(7, chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift)), ".jp-Tooltip", "Repeat returns a new string")

	// Nobody has pressed Save. The browser is closed, and another site on the host is not this one.
	p.waitFor("!" + panel + ".context.model.dirty")
	testenv.OK(t, chromedp.Cancel(p.ctx))
	p = newPage(t, profile)
	p.visit(h.URL+"/school/other", "")
	if found := p.eval(`jupyterapp.serviceManager.contents.get("test.ipynb").then(() => true, () => false)`); found != "false" {
		t.Error("two sites share their files")
	}
	p.visit(h.course(), "test.ipynb")
	p.outputSays(4, "Ada 50")
	p.waitIdle()
	p.startGame(2)
	p.click("resume")
	p.boardSays("Moves: L1 T2")
}

// Ctrl-S and the Download button may come during an autosave.
func TestSiteTakesSavesThatCrossForNoConflict(t *testing.T) {
	p, h := newPage(t), serveSite(t, ourSite(t))
	p.visit(h.course(), "tour.ipynb")
	// The second starts when the first has written the file, but has not yet noted its time.
	p.eval(`(({context}, {fileChanged}) => {
		const again = () => { fileChanged.disconnect(again); context.save().then(() => window.saved = true) };
		fileChanged.connect(again);
		context.save();
	})(` + panel + `, jupyterapp.serviceManager.contents)`)
	p.waitFor(`window.saved || document.querySelector(".jp-Dialog")`)
	if dialog := p.eval(`document.querySelector(".jp-Dialog")?.innerText ?? ""`); dialog != "" {
		t.Errorf("the page asks:\n%s", dialog)
	}
}

func TestSiteLeavesRoomForWorkInASmallQuota(t *testing.T) {
	h, p := serveSite(t, ourSite(t)), newPage(t)
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		return target.Call(ctx, "Storage.overrideQuotaForOrigin", map[string]any{"origin": h.URL, "quotaSize": 100 << 20}, nil)
	}))
	p.visit(h.course(), "")
	p.newKernel()
	for seed := range 6 { // each program takes 8 MB, and all of them fit
		wantAll(t, p.execute(fmt.Sprintf("wordsearch.NewBoard(%d).Solve(nil)", seed)).text(), "words")
	}
	const work = "data := make([]byte, 20<<20); rand.NewChaCha8([32]byte{}).Read(data); " +
		`fmt.Println("saved:", os.WriteFile("work.bin", data, 0o600))`
	wantAll(t, p.execute("import \"math/rand/v2\"\n"+work).text(), "saved: <nil>")
}

func TestSiteSharesFilesAndNamesWhatItLacks(t *testing.T) {
	p, h := newPage(t), serveSite(t, ourSite(t))
	h.failing.Store(true)
	p.visit(h.course(), "tour.ipynb")
	const retry = `[...document.querySelectorAll("#puzzlebook-notice button")].find(b => b.innerText === "Try again")`
	p.waitFor(retry)
	h.failing.Store(false)
	p.eval(retry + ".click()")
	p.newKernel()

	p.upload("scores.csv", []byte("\xff\xfen\x00\n\x002\x00\n\x003\x00\n\x00"))
	const load = `scores := table.Load("../scores.csv"); fmt.Println(scores.Rows); scores.Save("../again é.csv")`
	wantAll(t, p.execute("1 + 1").text(), "2")
	h.failing.Store(true)
	wantAll(t, p.execute(load).text(), "a download from this site failed", "try again")
	h.failing.Store(false)
	wantAll(t, p.execute(load).text(), "[[2] [3]]")
	wantAll(t, p.download("again é.csv"), "n\n2\n3\n")
	p.upload("tour.ipynb", []byte(`{"cells": [{"cell_type": "code", "source": "own", "metadata": {"trusted": true}}]}`))
	wantAll(t, p.execute(`fmt.Println(os.Remove("../tour.ipynb"), os.Rename("../tour.ipynb", "moved"))`).text(), "Read-only", "rename")
	if edited := p.download("tour.ipynb"); !strings.Contains(edited, `"own"`) || strings.Contains(edited, "trusted") {
		t.Errorf("a refused removal lost the reader's upload, or that is trusted: %.200s", edited)
	}
	p.execute(`open := nb.Must(os.Create("../open.txt")); open.WriteString("held"); nb.Interact(func(bool) {}, nb.Switch("on"))`)
	if !eventually(func() bool { return p.download("open.txt") == "held" }) {
		t.Error("a file that stays open is not saved")
	}
	for _, c := range [][2]string{
		{`os.MkdirAll("a/b", 0o777); os.WriteFile("a/b/c", nil, 0o666); os.Rename("a", "z"); filepath.Glob("*/*/*")`, "z/b/c"},
		{`os.Chdir("nowhere"); fmt.Println("went on")`, "no such folder"},
		{"func depth(n int) int { if n == 0 { return 0 }; return 1 + depth(n-1) }\ndepth(300000)", "300000"},
		{"ctx, cancel := context.WithTimeout(context.TODO(), 1e6)\nfor ctx.Err() == nil {}\ncancel()\nctx.Err()", "deadline"},
		{"<-make(chan int)", "deadlock"},
		{"!ls", "no shell"},
		{"import \"C\"\nC.int(1)", "no C compiler"},
		{"import \"example.test/absent\"\nabsent.F()", "this site has only"},
		{"_, failed := http.Get(\"" + h.URL + "\"); failed", "has no network"},
	} {
		code, want := c[0], c[1]
		if got := p.execute(code).text(); !strings.Contains(got, want) || strings.Contains(got, "went on") {
			t.Errorf("%s\ngives %q, want %q in it", code, got, want)
		}
	}
}

func TestSitePublishedAgainKeepsEditsAndBringsModules(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "public")
	testenv.OK(t, os.CopyFS(dir, os.DirFS(ourSite(t))))
	p, h := newPage(t), serveSite(t, dir)
	p.visit(h.course(), "tour.ipynb")
	p.eval(cellWidget(0) + `.model.sharedModel.setSource("my own notes")`)
	p.waitFor("!" + panel + ".context.model.dirty")

	const code = "import \"github.com/google/go-cmp/cmp\"\ncmp.Equal(nb.Must(os.ReadFile(\"../words.txt\")), []byte(\"otter\"))"
	own := t.TempDir()
	writeFile(t, filepath.Join(own, "tour.ipynb"), readFile(t, newNotebook(t, code)))
	writeFile(t, filepath.Join(own, "words.txt"), "otter")
	wantAll(t, installed(t).run(t, own, "puzzlebook", "site", "tour.ipynb", "words.txt", "--out", dir), "lab/index.html?path=tour.ipynb")
	p.visit(h.course(), "tour.ipynb")
	wantAll(t, p.eval(cellWidget(0)+".model.sharedModel.getSource()"), "my own notes")
	p.newKernel()
	wantAll(t, p.execute(code).text(), "true")
}

// notInBrowser are the kernel's cases that cannot apply on a site, by what they need.
var notInBrowser = map[string][]string{
	"GOROOT":     {"knows_its_goroot"},
	"go command": {"closures_beside_other_instruments", "a_test_keeps_its_changes"},
	"processes":  {"a_file_that_is_gone", "environment", "a_librarys_goroutine_that_copies_output", "a_process_that_still_runs"},
	"pipes":      {"standard_output_is_put_back"},
	"signals":    {"setters_whose_names_do_not_say_so"},
	"network":    {"a_librarys_goroutine"},
}

func TestSiteRunsTheKernelsCases(t *testing.T) {
	p, h := newPage(t), serveSite(t, ourSite(t))
	p.visit(h.course(), "")
	for _, path := range testenv.Must(filepath.Glob(filepath.Join(checkout, "kernel/internal/host/session/testdata/cases/*.txt"))) {
		for _, s := range story.Read(path) {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txt")+"/"+s.Name, func(t *testing.T) {
				for need, names := range notInBrowser {
					if slices.Contains(names, s.Name) {
						t.Skip("a browser has no ", need)
					}
				}
				s.Check(t, page{t, p.ctx}.play)
			})
		}
	}
}

func (p page) play(cells []string) (printed string, told []string) {
	p.newKernel()
	notes := ""
	for _, code := range cells {
		for _, o := range p.execute(code).Outputs {
			switch {
			case o.Type == "error":
				notes += story.FailurePrefix + o.Ename + ": " + strings.ReplaceAll(o.Evalue, "\n", " ") + "\n"
			case o.Name == "stderr":
				notes += string(o.Text)
			default:
				printed += cell{Outputs: []output{o}}.text()
			}
		}
	}
	printed = strings.ReplaceAll(printed, "No such file", "no such file") // as Go's wasm port words it
	return printed, slices.Collect(strings.Lines(notes))
}

func gunzip(t *testing.T, packed string) string {
	reader, err := gzip.NewReader(strings.NewReader(packed))
	testenv.OK(t, err)
	return string(testenv.Must(io.ReadAll(reader)))
}
