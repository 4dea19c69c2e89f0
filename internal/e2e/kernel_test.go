package e2e

import (
	"os/exec"
	"path/filepath"
	"puzzlebook/internal/testenv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestMessagingSpec(t *testing.T) {
	t.Parallel()
	output := installed(t).run(t, t.TempDir(), "python", filepath.Join(checkout, "internal/e2e/testdata/kernel_spec.py"))
	wantAll(t, output, "\nOK (skipped=2)") // the pager and clear_output, which no cell can ask for
}

func TestJupyterConsole(t *testing.T) {
	t.Parallel()
	output := installed(t).run(t, t.TempDir(), "python", filepath.Join(checkout, "internal/e2e/testdata/console.py"))
	wantAll(t, output, "Puzzlebook: Go in a notebook", "Ada42")
}

func TestFloodsAndEditorHelpInLab(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	if _, err := exec.LookPath("gopls"); err != nil {
		testenv.Missing(t, "gopls")
	}
	p := installed(t).openInLab(t, newNotebook(t,
		"",
		"for range 1_000_000 {\n\tfmt.Println(strings.Repeat(\"é\", 50))\n}\nfmt.Println(\"the last line\")",
		"for i := range 5000 {\n\tnb.Show(i)\n}",
	))
	p.eval(cellWidget(0) + ".editor.focus()")
	p.do(chromedp.KeyEvent("x := strings.Rep"))
	if !eventually(func() bool { // JupyterLab drops an answer that comes late, as the first may on a busy machine
		p.do(chromedp.KeyEvent(kb.Tab))
		time.Sleep(2 * time.Second)
		return p.eval(`document.querySelector(".jp-Completer:not(.lm-mod-hidden)")?.innerText.includes("Repeat")`) == "true"
	}) {
		p.fail("Tab offers nothing")
	}
	p.do(chromedp.KeyEvent(kb.Enter + "("))
	p.do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift)))
	p.waitFor(`document.querySelector(".jp-Tooltip")?.innerText.includes("Repeat returns a new string")`)
	p.do(chromedp.KeyEvent(kb.Escape))

	for index, end := range map[int]string{1: "the last line", 2: "4999"} {
		p.runCell(index)
		outputs := p.eval("JSON.stringify(" + cellWidget(index) + ".model.outputs.toJSON())")
		wantAll(t, outputs, "Left out", end)
		if strings.Contains(outputs, "rate exceeded") {
			t.Errorf("Jupyter's server dropped output of cell %d", index)
		}
	}
}
