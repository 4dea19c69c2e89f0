package e2e

import (
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/cmd/internal/jupyter"
)

// onStockGoNB returns a machine on which the gonb on PATH runs our notebooks. GoNB
// cannot be installed from here, so its tests are the only ones that may skip in CI.
func onStockGoNB(t *testing.T) machine {
	t.Helper()
	gonb, err := exec.LookPath("gonb")
	if err == nil {
		_, err = exec.LookPath("goimports")
	}
	if err != nil {
		t.Skipf("needs stock GoNB: %v", err)
	}
	m, _ := installed(t).asNewUser(t)
	if _, err := (jupyter.Kernel{Binary: m.binary, Checkout: checkout, GoNB: gonb}).Register(m.dataDir); err != nil {
		t.Fatal(err)
	}
	return m.with("GOPROXY=off")
}

func TestStockGoNB(t *testing.T) {
	t.Parallel()
	m := onStockGoNB(t)
	for _, name := range shippedNames(t) {
		if name == "extras.ipynb" || name == "tour.ipynb" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ours, theirs := runShipped(t, name), m.execute(t, shipped(name))
			if got := theirs.Metadata.LanguageInfo; got == ours.Metadata.LanguageInfo {
				t.Fatalf("both runs were on the same kernel: %s", got)
			}
			checkOutputs(t, theirs)
			for i, c := range ours.Cells {
				if diff := cmp.Diff(inAnyOrder(c), inAnyOrder(theirs.Cells[i])); diff != "" {
					t.Errorf("cell %d (-ours +GoNB):\n%.3000s", i, diff)
				}
			}
		})
	}
	t.Run("typed play and progress", func(t *testing.T) {
		t.Parallel()
		typeOnGoNB(t, m)
	})
}

// inAnyOrder describes a cell's displays, and then what it printed: GoNB does not keep the two in order.
func inAnyOrder(c cell) (parts []string) {
	var printed strings.Builder
	for _, o := range c.Outputs {
		if plain, ok := o.Data["text/plain"]; ok && plain == "" { // our kernel's note under a chart
			continue
		}
		printed.WriteString(string(o.Text))
		for _, mime := range slices.Sorted(maps.Keys(o.Data)) {
			parts = append(parts, mime)
			if !c.varies() {
				parts = append(parts, strings.TrimSpace(string(o.Data[mime])))
			}
		}
	}
	if c.varies() {
		return append(parts, fmt.Sprint(printed.Len() > 0))
	}
	return append(parts, printed.String())
}

func typeOnGoNB(t *testing.T, m machine) {
	p := m.openInLab(t, newNotebook(t, `!*puzzlebook link
import (
	"puzzlebook/analysis/sweep"
	"puzzlebook/kernel/nb"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)`, `%version`, `%%
game := pousse.NewGame(3)
nb.Play(game)
fmt.Println("winner:", game.Winner())`, `%%
game, _ := chiffres.NewGame(chiffres.NewPuzzle(106, 3, 5, 6, 6, 7, 100))
nb.Play(game)`, `%%
nb.Play(wordsearch.NewGame(wordsearch.NewBoard(63), wordsearch.English()))`, `%%
sweep.Share(100_000, func(int) bool {
	_, err := os.Stat("enough")
	if err != nil {
		time.Sleep(10 * time.Millisecond)
	}
	return true
})
fmt.Println("swept")`), "--gonb")
	p.runCell(0)
	wantAll(t, p.runCell(1), "GoNB")
	for i, game := range []struct{ typed, replies []string }{
		{[]string{"L1", "L3", "L9", "L1", "L3", "L1"}, []string{"L9", "winner: X"}},
		{[]string{"100 + 6", "q"}, []string{"You made 106"}},
		{[]string{"d 3 den", "l", "x"}, []string{"\nden", "Exiting"}},
	} {
		p.startCell(2 + i)
		for _, line := range game.typed {
			p.answer(line)
		}
		wantAll(t, p.finishCell(2+i), game.replies...)
		p.waitFor(cellWidget(2+i) + `.outputArea.node.querySelector(".jp-RenderedHTML table")`)
	}

	p.startCell(5)
	p.waitFor(cellWidget(5) + `.outputArea.node.innerText.includes(" left")`)
	p.eval(`jupyterapp.serviceManager.contents.save("enough", {type: "file", format: "text", content: ""})`)
	if got := strings.TrimSpace(p.finishCell(5)); got != "swept" {
		t.Errorf("the progress bar left %q", got)
	}
}
