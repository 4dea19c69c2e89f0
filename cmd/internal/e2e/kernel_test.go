package e2e

import (
	"fmt"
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
	output := installed(t).run(t, t.TempDir(), "python", filepath.Join(checkout, "cmd/internal/e2e/testdata/kernel_spec.py"))
	wantAll(t, output, "\nOK (skipped=2)") // the pager and clear_output, which no cell can ask for
}

func TestJupyterConsole(t *testing.T) {
	t.Parallel()
	output := installed(t).run(t, t.TempDir(), "python", filepath.Join(checkout, "cmd/internal/e2e/testdata/console.py"))
	wantAll(t, output, "Puzzlebook: Go in a notebook", "Ada42")
}

func TestFloodsAndEditorHelpInLab(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	if _, err := exec.LookPath("gopls"); err != nil {
		testenv.Missing(t, "gopls")
	}
	p := installed(t).openInLab(t, newNotebook(t,
		"x := strings.Rep",
		"for range 1_000_000 {\n\tfmt.Println(strings.Repeat(\"é\", 50))\n}\nfmt.Println(\"the last line\")",
		"for i := range 5000 {\n\tnb.Show(i)\n}",
		"x := strings.Repeat(",
	))
	p.pressAtEnd(0, chromedp.KeyEvent(kb.Tab), ".jp-Completer", "ReplaceAll")
	p.pressAtEnd(3, chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift)), ".jp-Tooltip", "Repeat returns a new string")

	for index, end := range map[int]string{1: "the last line", 2: "4999"} {
		p.runCell(index)
		outputs := p.eval("JSON.stringify(" + cellWidget(index) + ".model.outputs.toJSON())")
		wantAll(t, outputs, "Left out", end)
		if strings.Contains(outputs, "rate exceeded") {
			t.Errorf("Jupyter's server dropped output of cell %d", index)
		}
	}
}

// pressAtEnd presses a key at the end of a one-line cell until a pop-up holds text.
// JupyterLab drops an answer that comes late, as the first may on a busy machine.
func (p page) pressAtEnd(index int, key chromedp.Action[chromedp.Void], popUp, text string) {
	p.t.Helper()
	if !eventually(func() bool {
		p.eval(fmt.Sprintf("%s.content.activeCellIndex = %d, %s.editor.focus()", panel, index, cellWidget(index)))
		p.do(chromedp.KeyEvent(kb.End), key)
		time.Sleep(3 * time.Second)
		defer p.do(chromedp.KeyEvent(kb.Escape))
		return strings.Contains(p.eval(fmt.Sprintf("document.querySelector(%q)?.innerText", popUp)), text)
	}) {
		p.fail("%s never held %q", popUp, text)
	}
}
