package e2e

import (
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestRunAllLeavesNoFalseSignsWhenItStops(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	p := installed(t).openInLab(t, newNotebook(t,
		"[]*chart.Chart{chart.HistogramOf([]int{1, 2, 2}), chart.HistogramOf([]int{3})}",
		`for range nb.Progress("Waiting", 1_000_000) { time.Sleep(50 * time.Millisecond) }`,
		"1 + 1"))
	p.eval(`void jupyterapp.commands.execute("notebook:run-all-cells")`)
	p.waitFor(cellWidget(1) + `.outputArea.node.innerText.includes(" left")`)
	p.command("notebook:interrupt-kernel")
	stopped := p.finishCell(1)
	if !strings.Contains(stopped, "Waiting: stopped at") || strings.Contains(stopped, " left") {
		t.Errorf("the interrupted cell shows:\n%s", stopped)
	}
	prompt := cellWidget(2) + ".promptNode.textContent"
	p.waitFor(prompt + ` !== "[*]:"`)
	if got := p.eval(prompt); got != "[ ]:" {
		t.Errorf("the skipped cell's prompt is %q", got)
	}
	// The note for a page without scripts, which follows each chart, has no text.
	if got := p.eval(cellWidget(0) + `.model.outputs.toJSON().filter(o => o.data?.["text/plain"] !== "").length`); got != "2" {
		t.Errorf("two charts made %s outputs", got)
	}
}
