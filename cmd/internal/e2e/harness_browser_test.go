package e2e

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"puzzlebook/internal/testenv"
)

// A labServer is a running `puzzlebook lab`.
type labServer struct {
	URL, Token, Hostname string
	Root                 string `json:"root_dir"`

	log     string // the path of all that it has printed
	process *os.Process
	exited  chan struct{}
	err     error // set once it has exited
}

// startLab runs `puzzlebook lab` with the given options in dir, offline, until the test ends.
func (m machine) startLab(t *testing.T, dir string, options ...string) *labServer {
	t.Helper()
	home := t.TempDir()
	m = m.withJupyterFolders(home).with("GOPROXY=off")
	// Without windowing every cell is on the page, however far down.
	writeFile(t, filepath.Join(home, "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"), `{"windowingMode": "none"}`)
	// On a slow machine an autosave would cross a test's own, and JupyterLab would ask which to keep.
	writeFile(t, filepath.Join(home, "settings/@jupyterlab/docmanager-extension/plugin.jupyterlab-settings"), `{"autosave": false}`)
	s := &labServer{log: filepath.Join(home, "log"), exited: make(chan struct{})}
	log, err := os.Create(s.log)
	if err != nil {
		t.Fatal(err)
	}
	cmd := m.command(t.Context(), dir, slices.Concat([]string{"puzzlebook", "lab"}, options, []string{
		"--", "--no-browser", "--port=0", "--expose-app-in-browser", "--LabApp.news_url=None",
		"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.extension_manager=readonly",
	})...)
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmp.Or(cmd.Start(), log.Close()); err != nil {
		t.Fatal(err)
	}
	s.process = cmd.Process
	go func() {
		s.err = cmd.Wait()
		close(s.exited)
	}()
	t.Cleanup(func() {
		<-s.exited
		if t.Failed() {
			t.Logf("puzzlebook lab printed:\n%s", readFile(t, s.log))
		}
	})
	if !eventually(func() bool {
		select {
		case <-s.exited:
			t.Fatalf("lab ended at once: %v", s.err)
		default:
		}
		files, _ := filepath.Glob(filepath.Join(home, "runtime", "jpserver-*.json"))
		return len(files) == 1 && json.Unmarshal([]byte(readFile(t, files[0])), s) == nil
	}) {
		t.Fatal("JupyterLab did not start")
	}
	return s
}

// A page is a notebook open in JupyterLab, in headless Chromium. Cells count from 0. Methods fail the test.
type page struct {
	t   testing.TB
	ctx context.Context // for chromedp
}

// panel is a JavaScript expression for the open notebook, a NotebookPanel.
// A headless page may lack the focus, and so have no current widget.
const panel = `[...jupyterapp.shell.widgets("main")].find(w => w.sessionContext)`

// openInLab opens the notebook at path, which should be a copy, and waits for its kernel.
func (m machine) openInLab(t *testing.T, path string, labOptions ...string) page {
	t.Helper()
	findChromium(t)
	server := m.startLab(t, checkout, append([]string{"--dir", filepath.Dir(path)}, labOptions...)...)
	p := newPage(t)
	p.do(chromedp.Navigate(server.URL + "lab/tree/" + filepath.Base(path) + "?token=" + server.Token))
	p.waitIdle()
	p.eval(panel + ".sessionContext.session.kernel.info")
	p.waitFor(`!document.getElementById("jupyterlab-splash")`)
	return p
}

// newPage starts a browser that can reach only this machine.
func newPage(t testing.TB, more ...chromedp.ExecAllocatorOption) page {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findChromium(t)), chromedp.WindowSize(1280, 1600), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, quit := chromedp.NewExecAllocator(t.Context(), append(options, more...)...)
	t.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil { // the browser lives as long as the context of the first call
		t.Fatalf("start Chromium: %v", err)
	}
	return page{t, ctx}
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{
		os.Getenv("PUZZLEBOOK_CHROMIUM"), "chromium", "chromium-browser", "google-chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testenv.Missing(t, "Chromium or Chrome, on PATH or in PUZZLEBOOK_CHROMIUM")
	return ""
}

// do carries out chromedp actions, such as chromedp.KeyEvent.
func (p page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		p.fail("the browser failed: %v", err)
	}
}

func (p page) fail(format string, args ...any) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 5*time.Second)
	defer cancel()
	text, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`(document.querySelector(".jp-Dialog") ?? document.body).innerText`))
	p.t.Fatalf("%s\nThe page says:\n%.6000s", fmt.Sprintf(format, args...), text)
}

// eval returns the value of a JavaScript expression, awaited, as a string.
func (p page) eval(expression string) (value string) {
	p.t.Helper()
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) (err error) {
		value, err = chromedp.Evaluate[string]("(async () => String(await ("+expression+")))()", chromedp.EvalAwaitPromise)(ctx, target)
		return err
	}))
	return value
}

// waitFor waits until a JavaScript expression is truthy. One that throws is not yet.
func (p page) waitFor(expression string) {
	p.t.Helper()
	var err error
	if !eventually(func() (ok bool) {
		ctx, cancel := context.WithTimeout(p.ctx, patience)
		defer cancel()
		ok, err = chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		return ok
	}) {
		p.fail("never true: %s (last error: %v)", expression, err)
	}
}

func (p page) waitIdle() {
	p.t.Helper()
	const kernel = panel + ".sessionContext.session.kernel"
	// The status is "unknown" when the page missed the kernel's first message.
	p.waitFor(kernel + `.connectionStatus === "connected" && ["idle", "unknown"].includes(` + kernel + ".status)")
}

// cellWidget returns a JavaScript expression for a cell, a CodeCell.
func cellWidget(index int) string { return fmt.Sprintf("%s.content.widgets[%d]", panel, index) }

// startCell selects a cell and presses Shift-Enter. It does not wait for the cell to end.
func (p page) startCell(index int) {
	p.t.Helper()
	const script = "%s.content.activeCellIndex = %d, %s.model.executionCount = null, %[3]s.node.focus()"
	p.eval(fmt.Sprintf(script, panel, index, cellWidget(index)))
	p.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierShift)))
}

// finishCell waits for a started cell to end, and returns the text of its output.
func (p page) finishCell(index int) string {
	p.t.Helper()
	p.waitFor(cellWidget(index) + ".model.executionCount")
	p.waitIdle()
	p.eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
	return p.eval(cellWidget(index) + ".outputArea.node.innerText")
}

func (p page) runCell(index int) string {
	p.t.Helper()
	p.startCell(index)
	return p.finishCell(index)
}

// answer waits for the notebook's input box, and types a line into it.
func (p page) answer(line string) {
	p.t.Helper()
	const box = `document.querySelector(".jp-Stdin-input:not(.answered)")`
	p.waitFor(box)
	p.eval(box + ".focus(), " + box + `.classList.add("answered")`)
	p.do(chromedp.KeyEvent(line + kb.Enter))
}

// command carries out one of JupyterLab's commands, such as "docmanager:save" or "notebook:interrupt-kernel".
func (p page) command(name string) {
	p.t.Helper()
	p.eval(fmt.Sprintf("jupyterapp.commands.execute(%q).then(() => true)", name))
}
